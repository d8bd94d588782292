// dsh-conversation-link's state.json, in both versions, with the defaults that it gave to missing and invalid values.
import { createHash } from 'node:crypto'
import * as z from 'zod'
import { selectorOf } from '../rules/rule.ts'
import { refuseVersion, shaped } from './files.ts'
import { firstFree } from './first-free.ts'
import type { Holdings, Reading } from './holdings.ts'

const text = z.string().catch('')
const id = z.string().trim().catch('')
const createdAt = z.number().transform(Math.round).pipe(z.int().min(0)).catch(0)
const entries = z.array(z.unknown()).nullish()

const FILE = z.object({
  version: z.unknown().optional(),
  handles: z.record(z.string(), id).nullish(),
  links: entries,
  rules: entries,
  bindings: entries,
  guards: entries,
})

/** Version 1 has `target` for a link's `peer`, and for a rule's `owner`. */
const LINK = z.object({ owner: id, peer: id, target: id, name: text, note: text, createdAt })
const RULE = z.object({
  id,
  owner: id,
  target: id,
  stage: z.enum(['before', 'after', 'input']).catch('before'),
  tool: id,
  match: text,
  matchResult: text,
  text,
  once: z.enum(['turn', 'session']).catch('turn'),
  reason: text,
  notify: z.enum(['self', 'off']).catch('self'),
  createdAt,
})

type OldLink = z.output<typeof LINK>
type OldRule = z.output<typeof RULE>

const objectsIn = <Schema extends z.ZodType>(schema: Schema, list?: unknown[] | null) =>
  (list ?? []).flatMap((entry) => schema.safeParse(entry).data ?? []) as z.output<Schema>[]

export function readLinkState(json: unknown): Reading {
  const file = shaped(FILE, json)
  const version = Number(file.version)
  if (version !== 1 && version !== 2) refuseVersion(file.version, '1 and 2')
  const handles = new Map(Object.entries(file.handles ?? {}).filter(([session, handle]) => session.trim() && handle))
  const links =
    version === 1
      ? upgradeBindings(objectsIn(LINK, file.bindings), handles)
      : objectsIn(LINK, file.links).filter(({ owner, peer }) => owner && peer)
  const rules =
    version === 1
      ? objectsIn(RULE, file.guards).map((guard) => upgradeGuard(guard, links.length))
      : objectsIn(RULE, file.rules)
  const [owned, ownerless] = [rules.filter(({ owner }) => owner), rules.filter(({ owner }) => !owner)]
  return {
    source: 'predecessor',
    handles: [...handles].map(([session, handle]) => ({ id: session.trim(), handle })),
    links: links.map(({ target: _target, ...link }) => ({ ...link, name: link.name || link.peer, consent: true })),
    rules: numbered(owned.map(toRule), 'id'),
    problems: ownerless
      .map(toRule)
      .map((rule) => `Rule ${rule.id} (${selectorOf(rule)}) was not carried over: it names no conversation.`),
  }
}

function upgradeBindings(bindings: OldLink[], handles: Map<string, string>): OldLink[] {
  const byAge = (one: OldLink, other: OldLink) =>
    one.createdAt - other.createdAt || one.owner.localeCompare(other.owner)
  const usable = bindings.filter(({ owner, target }) => owner && target)
  const pairs = [...Map.groupBy(usable, ({ owner, target }) => `${owner}\n${target}`).values()].map((repeats) => {
    const [first, oldest] = [repeats[0], repeats.toSorted(byAge)[0]] as [OldLink, OldLink]
    return { ...oldest, peer: first.target, name: oldest.name || handles.get(first.target) || first.target, first }
  })
  // That plugin numbered equal names across the whole file, and its conversations know them by those numbers.
  return numbered(pairs.sort(byAge), 'name').map(({ first, ...link }) => ({
    ...link,
    note: first.note,
    createdAt: first.createdAt,
  }))
}

const upgradeGuard = (guard: OldRule, links: number): OldRule => ({
  ...guard,
  owner: guard.target,
  id: guard.target ? `${guard.target}:${guard.id || links}` : guard.id,
})

function toRule({ target: _target, ...old }: OldRule): Holdings['rules'][number] {
  return {
    ...old,
    // The same each time that it is read, so that it is imported once.
    id: old.id || `rule-${createHash('sha256').update(JSON.stringify(old)).digest('hex').slice(0, 8)}`,
    scope: 'conversation',
    tool: old.tool || '*',
    command: '',
    path: '',
    inherit: true,
    imported: true,
    addedBy: 'model',
    locked: false,
  }
}

/** Later items whose `field` is taken get -2, -3 and so on. */
function numbered<Field extends string, Item extends Record<Field, string>>(items: Item[], field: Field): Item[] {
  const taken = new Set<string>()
  return items.map((item) => {
    const free = firstFree(item[field], (name) => taken.has(name))
    taken.add(free)
    return { ...item, [field]: free }
  })
}

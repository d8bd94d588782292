// Turns what a file holds into items, each of which can be put into the store by itself.
import { conversationOf, update } from '../directory/conversations.ts'
import { bearerOf } from '../directory/handles.ts'
import { link, linkOf, MAX_NAME } from '../directory/links.ts'
import { addChild } from '../directory/nest.ts'
import { areRelated } from '../directory/relations.ts'
import { HuddleError } from '../errors.ts'
import { allow, type Basis } from '../mail/consent.ts'
import { releasePair } from '../mail/release.ts'
import { checkRule } from '../rules/check.ts'
import { recordFork } from '../rules/forks.ts'
import { findRule, insertRule } from '../rules/records.ts'
import { selectorOf } from '../rules/rule.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { checkSelector } from '../watches/calls.ts'
import { EVERYONE, saveWatch, watchesWhere } from '../watches/watches.ts'
import { firstFree } from './first-free.ts'
import { adoptHandle, handleItem, introduce } from './handles.ts'
import type { Holdings, Reading } from './holdings.ts'
import type { Item } from './intake.ts'

type Of<Part extends keyof Holdings> = Holdings[Part][number]

/** Handles come first: whoever is named without one gets a fresh one. Lazy, so that a large file holds nothing up. */
export function* itemsOf(
  store: Store,
  { handles = [], links = [], nest = [], rules = [], watches = [] }: Reading,
): Generator<Item> {
  for (const given of handles) {
    yield {
      kind: 'handle',
      key: handleItem(given.id, given.handle),
      name: `The handle "${clip(given.handle, 80)}" of ${given.id}`,
      adopt: () => adoptHandle(store, given),
    }
  }
  // Apart from the handle, so that a handle that is refused does not end the conversation's inherited rules.
  for (const given of handles) {
    if (!given.spawnedBy && !given.forkedFrom) continue
    yield {
      kind: 'lineage record',
      key: given.id,
      name: `The spawner or fork source of ${given.id}`,
      adopt: () => importLineage(store, given),
    }
  }
  for (const given of links) {
    yield {
      kind: 'link',
      key: `${given.owner} ${given.peer}`,
      name: `The link "${clip(given.name, 80)}" of ${given.owner}`,
      adopt: (note) => adoptLink(store, given, note),
    }
  }
  for (const given of nest) {
    yield {
      kind: 'nest relation',
      key: `${given.parent} ${given.child}`,
      name: `The nesting of ${given.child} under ${given.parent}`,
      adopt: () => adoptChild(store, given),
    }
  }
  for (const given of rules) {
    yield {
      kind: 'rule',
      key: `${given.owner} ${given.id}`,
      name: `Rule ${given.id} (${selectorOf(given) || given.stage}) of ${given.owner}`,
      prepare: () => checkRule(given),
      adopt: () => adoptRule(store, given),
    }
  }
  for (const given of watches) {
    yield {
      kind: 'watch',
      key: given.id,
      name: `Watch ${given.id} of ${given.watcher}`,
      prepare: () => checkSelector(given),
      adopt: () => adoptWatch(store, given),
    }
  }
}

/** The permissions are left open: the host may not be able to read a log yet. */
function allowBoth(store: Store, one: string, other: string, basis: Basis): void {
  for (const [sender, target] of [
    [one, other],
    [other, one],
  ] as const) {
    if (store.get('SELECT 1 FROM allowances WHERE sender = ? AND target = ? AND basis = ?', sender, target, basis))
      continue
    allow(store, { sender, target, basis, senderMode: null, targetMode: null })
    releasePair(store, sender, target)
  }
}

function importLineage(store: Store, { id, title, kind, spawnedBy, forkedFrom }: Of<'handles'>): boolean {
  introduce(store, id, { title, kind })
  const isNewSpawner = spawnedBy !== undefined && !conversationOf(store, id).spawnedBy
  if (isNewSpawner) {
    update(store, id, { spawnedBy })
    store.announce('rules', id)
  }
  return (forkedFrom !== undefined && recordFork(store, id, forkedFrom)) || isNewSpawner
}

function adoptLink(store: Store, given: Of<'links'>, note: (remark: string) => void): boolean {
  const { owner } = given
  if (owner === given.peer) throw new HuddleError('invalid', 'It links a conversation to itself.')
  for (const id of [owner, given.peer]) introduce(store, id)
  const peer = conversationOf(store, given.peer)
  if (given.consent) allowBoth(store, owner, peer.id, 'import')
  // A link made since stands, unless it is a first contact's, which has nothing of its own.
  const known = linkOf(store, owner, peer.id)
  if (known && (known.name !== peer.handle || known.note)) return false
  const isTaken = (name: string) =>
    [
      bearerOf(store, nameKey(name)),
      store.value('SELECT peer FROM links WHERE nameKey = ? AND owner = ?', nameKey(name), owner),
    ].some((id) => id !== undefined && id !== peer.id)
  const wanted = nameKey(given.name) ? given.name.trim() : peer.handle
  const name = firstFree(wanted.length > MAX_NAME || isTaken(wanted) ? clip(wanted, MAX_NAME - 10) : wanted, isTaken)
  if (name !== wanted) note(`is now called "${clip(name, 80)}": its name was too long, or another's.`)
  link(store, owner, peer, { name })
  // An old note is kept whole, however long.
  store.run(
    'UPDATE links SET note = ?, createdAt = ? WHERE owner = ? AND peer = ?',
    given.note,
    given.createdAt,
    owner,
    peer.id,
  )
  return known?.name !== name || given.note !== ''
}

function adoptChild(store: Store, { parent, child, consent = true }: Of<'nest'>): boolean {
  for (const id of [parent, child]) introduce(store, id)
  const added = addChild(store, conversationOf(store, parent), conversationOf(store, child))
  if (consent) allowBoth(store, parent, child, 'nest')
  return added
}

function adoptRule(store: Store, rule: Of<'rules'>): boolean {
  if (rule.scope === 'conversation') introduce(store, rule.owner)
  const id = firstFree(rule.id, (id) => (findRule(store, id)?.owner ?? rule.owner) !== rule.owner)
  return insertRule(store, { ...rule, id })
}

function adoptWatch(store: Store, watch: Of<'watches'>): boolean {
  if (watchesWhere(store, 'id = ?', watch.id).length > 0) return false
  if (watch.target !== EVERYONE && !areRelated(store, watch.watcher, watch.target))
    throw new HuddleError('refused', `It has no link to ${watch.target}.`)
  introduce(store, watch.watcher)
  return saveWatch(store, watch).id === watch.id
}

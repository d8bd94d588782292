// What a file can hold, in one shape whichever plugin wrote it. It is also the shape of an export.
import * as z from 'zod'
import { RULE_FIELDS } from '../rules/rule.ts'
import { WATCH_EVENTS } from '../watches/watches.ts'

const id = z.string().trim().min(1)
const text = z.string().default('')
const time = z.int().min(0).default(0)
const flag = (byDefault = false) => z.boolean().default(byDefault)
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.strictObject(shape)).default([])

export const HOLDINGS = z.strictObject({
  handles: listOf({
    id,
    handle: id,
    title: z.string().optional(),
    aliases: z.array(id).optional(),
    kind: z.enum(['outside', 'remote']).optional(),
    spawnedBy: id.optional(),
    forkedFrom: id.optional(),
  }),
  /** `consent`: the two may write to each other across their gap in permissions. */
  links: listOf({ owner: id, peer: id, name: text, note: text, createdAt: time, consent: flag() }),
  nest: listOf({ parent: id, child: id, consent: z.boolean().optional() }),
  rules: listOf({
    id,
    scope: z.enum(['conversation', 'workspace']).default('conversation'),
    owner: id,
    stage: RULE_FIELDS.stage.default('before'),
    tool: id.default('*'),
    command: text,
    path: text,
    match: text,
    matchResult: text,
    text,
    once: RULE_FIELDS.once.default('turn'),
    reason: text,
    notify: RULE_FIELDS.notify.default('self'),
    inherit: flag(true),
    imported: flag(),
    addedBy: z.enum(['model', 'person']).default('model'),
    locked: flag(),
    createdAt: time,
  }),
  watches: listOf({
    id,
    watcher: id,
    target: id,
    events: z.array(z.enum(WATCH_EVENTS)).min(1),
    command: id.optional(),
    path: id.optional(),
    wake: flag(),
    once: flag(),
    createdAt: time,
  }),
})

export type Holdings = z.output<typeof HOLDINGS>

export const EXPORT_HEADER = { format: 'dsh-huddle', version: 1 } as const

/** The three plugins count as one source, since each of their files may lie in several places. */
export type Source = 'predecessor' | 'export'

export interface Reading extends Partial<Holdings> {
  source: Source
  /** What the file holds that was left out, and why. */
  problems?: string[]
}

// All that one machine can say to another, and the check of it. Times are on the server's clock.
import * as z from 'zod'
import { MAX_MESSAGE_BYTES } from '../mail/posting.ts'
import { SANDBOXES } from '../ports/log.ts'
import { PERMISSIONS } from '../ports/permissions.ts'
import { WATCH_EVENTS } from '../watches/watches.ts'

/** Raise it only for a change that an earlier release would misread. Unknown fields are ignored, and no version is 1. */
export const FRAME_VERSION = 1

/** In characters. More than a model writes in a turn. */
export const MAX_REPLY = 2_000_000
export const MAX_REASON = 4000
export const MAX_TITLE = 300
export const MAX_PATH = 4096
export const MAX_WAITS = 256

/** Ids and handles are shown in headers and errors, where they must not be able to pass for anything else. */
const name = z.string().regex(/^[^\s@"<>\p{C}\p{Ps}\p{Pe}]{1,128}$/u)
const address = z.string().max(200)
/** As `newMessageId` makes them, so that none can take the place of an answer or a notice. */
const messageId = z.string().regex(/^huddle-[a-z0-9]{1,13}$/)
const time = z.int().min(0).max(8e15)
const count = z.int().min(0).max(1e9)
const identifier = z.string().regex(/^[\w.-]{1,100}$/)
const line = (max: number) => z.string().max(max)

export const HOLD = z.enum(['hops', 'wakes', 'stop', 'stale', 'permissions'])

/** The id of a store, which is what tells two machines of one name apart. */
export const STORE_ID = z.uuid()

/** A conversation as its machine shows it. Without facts it is no longer shared, or no longer exists. */
export const ENTRY = z.object({
  store: STORE_ID,
  id: name,
  facts: z
    .object({
      handle: name,
      title: line(MAX_TITLE),
      cwd: line(MAX_PATH),
      archived: z.boolean(),
      status: z.enum(['running', 'idle', 'inactive']),
      approvalSince: time.nullable(),
      /** The chain of its running turn. */
      chain: name.nullable(),
      createdAt: time,
      activeAt: time,
    })
    .optional(),
})

export const CARD = z.object({ store: STORE_ID })

const CHAIN = z.object({ id: name, startedAt: time, stopped: z.boolean(), version: count })

/** Null once the asker has stopped waiting. Otherwise the waits that lead to the asker, as [asker, target]. */
const WAIT = z
  .array(z.tuple([address, address]))
  .max(MAX_WAITS)
  .nullable()

const WATCH = z.object({
  id: name,
  events: z.array(z.enum(WATCH_EVENTS)).min(1).max(WATCH_EVENTS.length),
  command: line(2048).optional(),
  path: line(2048).optional(),
  wake: z.boolean(),
  once: z.boolean(),
})

const PROGRESS = z
  .object({
    pending: count,
    waitingOn: line(8000),
    note: line(MAX_REASON),
    events: count,
    turn: count,
    step: count,
    currentTool: line(400),
    lastError: line(400),
    lastUserText: line(400),
    lastAssistantText: line(400),
    recentToolNames: z.array(line(400)).max(8),
    recentMessages: z.array(z.object({ role: z.enum(['user', 'assistant']), text: line(400) })).max(40),
  })
  .partial()

export const FRAME = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('mail'),
    id: messageId,
    kind: z.enum(['message', 'question', 'task', 'notice']),
    sender: ENTRY.required(),
    target: name,
    mode: z.enum(['auto', 'queue', 'steer', 'gather', 'quiet']),
    body: line(MAX_MESSAGE_BYTES),
    chain: CHAIN,
    hops: count,
    /** What its sender wrote with. It can only lower `trust`. */
    sandbox: z.enum(SANDBOXES).nullable(),
    /** The exact value, of which `sandbox` is a lower bound. */
    permissions: z.enum(PERMISSIONS).optional(),
    /** Why the sender's machine holds it. */
    held: HOLD.nullable(),
    /** The question that its sender was answering. */
    question: messageId.nullable(),
    /** It is a watch's notice. */
    watched: z.boolean(),
    queuedAt: time,
    delayMs: z.int().min(0).max(60_000),
    wait: WAIT,
  }),
  /** From the sender's machine, whose row changed. It is answered with a report. */
  z.object({ type: z.literal('wish'), id: messageId, withdrawn: z.boolean() }),
  z.object({ type: z.literal('wait'), id: messageId, wait: WAIT }),
  /** From the target's machine, whose row is the true one. */
  z.object({
    type: z.literal('report'),
    id: messageId,
    state: z.enum(['queued', 'held', 'delivered', 'withdrawn', 'undeliverable', 'answered', 'failed']),
    reason: line(MAX_REASON).optional(),
    route: z.enum(['queue', 'steer']).optional(),
    /** The target has long been waiting for an approval. */
    warned: z.boolean().optional(),
    reply: line(MAX_REPLY).optional(),
    hops: count.optional(),
  }),
  z.object({ type: z.literal('chain'), chain: CHAIN }),
  /** All the watches of one conversation on another, in place of those told before. */
  z.object({ type: z.literal('watches'), watcher: ENTRY.required(), target: name, watches: z.array(WATCH).max(100) }),
  /** A watch with `once` has fired. */
  z.object({ type: z.literal('spent'), id: name }),
  z.object({ type: z.literal('inquiry'), id: name, target: name, recent: z.int().min(1).max(40) }),
  /** Without `progress`, the conversation is not shared. */
  z.object({ type: z.literal('progress'), id: name, progress: PROGRESS.optional() }),
  /** The frame that ended in packet `seq` of `store` was not processed. Every version writes and reads this shape. */
  z.object({
    type: z.literal('rejection'),
    version: z.int().min(1),
    store: STORE_ID,
    seq: z.int().min(1),
    code: identifier,
    field: identifier.optional(),
  }),
])

/** The fields that are read even from a frame that is rejected. */
const FRAME_HEADER = z.object({
  version: z.int().min(1).optional(),
  type: z.string(),
  id: name.optional().catch(undefined),
})

export type Frame = z.output<typeof FRAME>
export type FrameOf<Type extends Frame['type']> = Extract<Frame, { type: Type }>
export type Entry = z.output<typeof ENTRY>
export type Wait = z.output<typeof WAIT>
export type RemoteProgress = z.output<typeof PROGRESS>

export interface FrameError {
  code: 'version' | 'invalid' | 'size' | 'internal'
  /** The path of the first invalid field. */
  field?: string
}

/** Has either `frame` or `error`. */
export interface ParsedFrame {
  header?: z.output<typeof FRAME_HEADER>
  frame?: Frame
  error?: FrameError
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

/** Undefined for anything but JSON of that shape. */
export const decode = <Schema extends z.ZodType>(schema: Schema, bytes: Uint8Array): z.output<Schema> | undefined =>
  schema.safeParse(parseJson(bytes)).data

export function parseFrame(bytes: Uint8Array): ParsedFrame {
  const json = parseJson(bytes)
  const header = FRAME_HEADER.safeParse(json).data
  if (!header) return { error: { code: 'invalid' } }
  if ((header.version ?? 1) > FRAME_VERSION && header.type !== 'rejection')
    return { header, error: { code: 'version' } }
  const { data: frame, error } = FRAME.safeParse(json)
  return error ? { header, error: { code: 'invalid', field: error.issues[0]?.path.join('.') } } : { header, frame }
}

export const encode = (value: object): Buffer => Buffer.from(JSON.stringify(value))

// The message table: anything that we put into a conversation. Every change of a row goes through here.
import { randomBytes } from 'node:crypto'
import { MESSAGE_ID_PREFIX } from '../ports/host.ts'
import type { Permissions } from '../ports/permissions.ts'
import type { Store } from '../store/store.ts'
import { listObsoleteNotices } from './notice-subjects.ts'

/** A `task` is a question that nobody waits for. An `answer` or a `failure` is how either ends, when that comes late. */
export type Kind = 'message' | 'question' | 'task' | 'answer' | 'failure' | 'notice'

/**
 * `quiet` joins a model request that is made anyway. `gather` does too, and failing that wakes its target at `dueAt`,
 * together with all others like it.
 */
export type Mode = 'auto' | 'queue' | 'steer' | 'gather' | 'quiet'

export type State = 'queued' | 'held' | 'delivered' | 'withdrawn' | 'undeliverable' | 'answered' | 'failed'

export type Hold = 'hops' | 'wakes' | 'stop' | 'stale' | 'permissions'

/** A message without its texts, which can be large. */
export interface Envelope {
  seq: number
  id: string
  kind: Kind
  /** Null for a notice of our own. */
  sender: string | null
  target: string
  mode: Mode
  state: State
  /** A `Hold` while it is held, and the cause once it has failed or ended undelivered. */
  reason: string | null
  chain: string | null
  hops: number
  /** The permissions that its sender wrote with. Null when it needs no consent. */
  sandbox: Permissions | null
  /** The question that it answers, or that its sender was answering when it wrote to the asker. */
  question: string | null
  /** The process in which its sender waits to hear what becomes of it, or in which an outside caller is reading it. */
  waiter: string | null
  /** How it was handed over. `result` marks an answer that a tool result may have carried already. */
  route: 'queue' | 'steer' | 'result' | null
  createdAt: number
  /** When it was stored or last released. */
  queuedAt: number
  dueAt: number
  /** When its asker was last told that the target waits for an approval. */
  warnedAt: number | null
}

export interface Message extends Envelope {
  body: string
  /** Its whole text, once the person has edited it in the queue. */
  edited: string | null
  reply: string | null
  /** The latest `seq` of any message when this one was last released. */
  releaseSeq?: number | null
}

const ENVELOPE = `seq, id, kind, sender, target, mode, state, reason, chain, hops, sandbox, question, waiter, route,
  createdAt, queuedAt, dueAt, warnedAt`

/** Short, since models read and repeat it, yet unique across machines. */
export const newMessageId = (): string => MESSAGE_ID_PREFIX + randomBytes(8).readBigUInt64BE().toString(36)

export const expectsAnswer = ({ kind }: Pick<Envelope, 'kind'>): boolean => kind === 'question' || kind === 'task'

/** Whether somebody chose to send it, unlike the answers and notices that we post ourselves. */
export const isSent = (message: Pick<Envelope, 'kind'>): boolean => message.kind === 'message' || expectsAnswer(message)

/** Not yet in its conversation, and not given up. */
export const isWaiting = ({ state }: Envelope): boolean => state === 'queued' || state === 'held'

/** Whether it is a question whose asker is waiting for it now. */
export const isAwaited = (message: Envelope | undefined): boolean =>
  message?.kind === 'question' && message.waiter !== null && ['queued', 'delivered'].includes(message.state)

/** `where` may also order and limit. */
export const envelopes = (store: Store, where: string, ...values: (string | number)[]): Envelope[] =>
  store.all(`SELECT ${ENVELOPE} FROM messages WHERE ${where}`, ...values)

export const findEnvelope = (store: Store, id: string): Envelope | undefined => envelopes(store, 'id = ?', id)[0]

export const findMessage = (store: Store, id: string): Message | undefined =>
  store.get('SELECT * FROM messages WHERE id = ?', id)

export function messageOf(store: Store, id: string): Message {
  const message = findMessage(store, id)
  if (!message) throw new Error(`The message ${id} is missing from the store.`)
  return message
}

/** What waits for a conversation, and the questions that it has yet to answer, oldest first. */
export const openMailFor = (store: Store, target: string): Envelope[] =>
  envelopes(store, 'open AND target = ? ORDER BY seq', target)

export const openQuestionsFrom = (store: Store, sender: string): Envelope[] =>
  envelopes(store, "open AND sender = ? AND kind IN ('question', 'task') ORDER BY +seq", sender)

/** Inside a transaction. */
export function insertMessage(store: Store, message: Omit<Message, 'seq' | 'edited' | 'reply' | 'warnedAt'>): Envelope {
  const columns = Object.keys(message)
  store.run(
    `INSERT INTO messages (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
    ...Object.values(message),
  )
  announce(store, message)
  return findEnvelope(store, message.id) as Envelope
}

/** Inside a transaction. Returns the envelope as it now stands. */
export function amend(store: Store, message: Envelope, changes: Partial<Message>): Envelope {
  const assignments = Object.keys(changes).map((column) => `${column} = ?`)
  store.run(`UPDATE messages SET ${assignments.join()} WHERE seq = ?`, ...Object.values(changes), message.seq)
  announce(store, message)
  if (changes.state) {
    for (const { seq } of listObsoleteNotices(store, message, changes.state)) {
      const [notice] = envelopes(store, 'seq = ?', seq)
      if (notice) amend(store, notice, { state: 'withdrawn', reason: 'It became obsolete before it was read.' })
    }
  }
  return { ...message, ...changes }
}

/** Inside a transaction. */
export function deleteMessage(store: Store, message: Envelope): void {
  store.run('DELETE FROM messages WHERE seq = ?', message.seq)
  announce(store, message)
}

function announce(store: Store, { sender, target }: Pick<Envelope, 'sender' | 'target'>): void {
  store.announce('inbox', target)
  if (sender) store.announce('outbox', sender)
}

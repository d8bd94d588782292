// The front of a conversation's line of mail. Delivery looks no further, so a long line costs no more than a short one.
import type { Store } from '../store/store.ts'
import { type Envelope, envelopes, type Mode } from './messages.ts'

/** For each mode. As many as a question has targets, so that all their answers can make one turn. */
export const FRONT = 32

const MODES: Mode[] = ['auto', 'queue', 'steer', 'gather', 'quiet']

const oldest = (condition: string) =>
  `SELECT * FROM (SELECT seq FROM messages INDEXED BY messages_in_line
     WHERE open AND target = ?1 AND ${condition} ORDER BY seq LIMIT ${FRONT})`

const IN_FRONT = [...MODES.map((mode) => `state = 'queued' AND mode = '${mode}'`), "state = 'delivered'"]
  .map(oldest)
  .join(' UNION ALL ')

/** The oldest queued messages of each mode, and the questions that it has yet to answer, oldest first. */
export const frontOf = (store: Store, target: string): Envelope[] =>
  envelopes(store, `seq IN (${IN_FRONT}) ORDER BY seq`, target)

/** Whether a message sent now would wait behind the front, where nobody looks at it yet. */
export const isFrontFull = (store: Store, target: string, mode: Mode): boolean =>
  store.column(oldest("state = 'queued' AND mode = ?2"), target, mode).length === FRONT

/** A message of a stopped chain would restart that chain's work on the prompt's budget. Its results and notices do not. */
const JOINS_PROMPT = `state = 'held' AND reason != 'permissions' AND kind NOT IN ('question', 'task')
  AND NOT (kind = 'message' AND EXISTS (SELECT 1 FROM chains WHERE chains.id = chain AND stopped))`

/** The oldest of the held messages that may join the person's prompt. */
export const heldForPrompt = (store: Store, target: string): Envelope[] =>
  envelopes(store, `seq IN (${oldest(JOINS_PROMPT)})`, target)

/** The oldest of its open mail, in whatever state. */
export const oldestOpen = (store: Store, target: string): Envelope[] =>
  envelopes(store, `open AND target = ? ORDER BY seq LIMIT ${FRONT}`, target)

/** The queued messages that this one must not overtake. One that the person edited or moved goes where they put it. */
export const aheadOf = (store: Store, { seq, sender, target, mode }: Envelope): string[] =>
  store.column(
    `SELECT id FROM messages INDEXED BY messages_in_line
     WHERE open AND target = ?1 AND state = 'queued' AND mode = ?2 AND seq < ?3 AND sender = ?4
       AND (SELECT edited IS NULL FROM messages WHERE seq = ?3)`,
    ...[target, mode, seq, sender],
  )

// What becomes of a message, and how its sender comes to hear of it. Everything here runs inside a transaction.
import { conversationOf } from '../directory/conversations.ts'
import { joinAnswer, toAnswerId } from './answer-text.ts'
import { causeFrom } from './chains.ts'
import type { Core } from './core.ts'
import { amend, type Envelope, envelopes, type Hold, isSent, type Message, messageOf } from './messages.ts'
import { post } from './posting.ts'
import { postHoldNotice, postUndeliveredNotice } from './status-notices.ts'

/** How long a late answer waits for the asker's other answers, so that they make one turn. */
const GATHER_MS = 1000

export function hold(core: Core, message: Envelope, reason: Hold): void {
  tellSender(core, amend(core.store, message, { state: 'held', reason, route: null }))
}

export function giveUp(
  core: Core,
  message: Envelope,
  state: 'withdrawn' | 'undeliverable' | 'failed',
  cause: string,
): void {
  tellSender(core, amend(core.store, message, { state, reason: cause }))
}

/** `hops` is the count of the answering turn, which the answer carries on. */
export function answer(core: Core, question: Envelope, reply: string, hops: number): void {
  // What the target sent to its asker meanwhile goes with the answer, so that the asker hears once.
  const asides = envelopes(
    core.store,
    "open AND sender = ? AND question = ? AND kind = 'message' AND state = 'queued' AND route IS NULL",
    question.target,
    question.id,
  )
  for (const aside of asides) amend(core.store, aside, { state: 'withdrawn', reason: SENT_WITH_ANSWER })
  tellSender(core, amend(core.store, question, { state: 'answered', reply, hops }))
}

export const SENT_WITH_ANSWER = 'It went with the answer.'

/** The messages that went with an answer, leaving out any that its final text repeats. */
export function asidesOf({ store }: Core, question: Message): string[] {
  return store
    .column<string>(
      'SELECT body FROM messages WHERE sender = ? AND target = ? AND seq > ? AND question = ? AND reason = ? ORDER BY seq',
      ...[question.target, question.sender, question.seq, question.id, SENT_WITH_ANSWER],
    )
    .filter((body) => !question.reply?.includes(body.trim()))
}

/** Unless somebody is waiting to read the row itself, word of its state goes to its sender as a message. */
export function tellSender(core: Core, envelope: Envelope, route?: 'result'): void {
  const { id, kind, state, sender, target } = envelope
  if (envelope.waiter || !sender || !isSent(envelope)) return
  if (state === 'queued' || state === 'delivered') return
  // A sender elsewhere is told by its own machine, which mirrors the row.
  if (conversationOf(core.store, sender).kind === 'remote') return
  const message = { ...messageOf(core.store, id), sender }
  // Of many questions that cannot be delivered, the first gets a failure and the rest share a notice.
  const isFurtherFailure = state === 'undeliverable' && !route && hasUnreadFailure(core, message)
  if (state === 'held') postHoldNotice(core, message)
  else if (kind === 'message' || isFurtherFailure) postUndeliveredNotice(core, message)
  else {
    const text = state === 'answered' ? message.reply : message.reason
    post(core, {
      sender: target,
      target: sender,
      cause: causeFrom(core.store, sender, message),
      id: toAnswerId(id),
      kind: state === 'answered' ? 'answer' : 'failure',
      mode: 'gather',
      question: id,
      route,
      body: joinAnswer(asidesOf(core, message), text) || '(It finished without writing anything.)',
      delayMs: awaitsMore(core, sender) ? GATHER_MS : 0,
    })
  }
}

const awaitsMore = ({ store }: Core, asker: string) =>
  store.get(
    "SELECT 1 FROM messages WHERE open AND sender = ? AND kind IN ('question', 'task') AND state != 'held'",
    asker,
  ) !== undefined

const hasUnreadFailure = ({ store }: Core, { sender, target }: Envelope) =>
  store.get(
    "SELECT 1 FROM messages INDEXED BY messages_open_by_target WHERE open AND target = ? AND sender = ? AND kind = 'failure'",
    ...[sender, target],
  ) !== undefined

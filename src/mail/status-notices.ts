// Tells a sender of its held and undelivered messages, in one notice for many. Runs inside a transaction.
import { clip } from '../text.ts'
import { causeFrom, refundWake } from './chains.ts'
import type { Core } from './core.ts'
import { explainHold } from './holding.ts'
import { deleteMessage, envelopes, expectsAnswer, findMessage, type Message } from './messages.ts'
import {
  findUnreadNotice,
  type StatusNotice,
  saveNoticeSubject,
  toHoldSubject,
  toUndeliveredSubject,
} from './notice-subjects.ts'
import { type Draft, post } from './posting.ts'

const MAX_LISTED_MESSAGES = 20
/** A long queue fails in batches. The delay lets one turn read the whole count. */
const BATCH_DELAY_MS = 1000

type SentMessage = Message & { sender: string }

const formatExcerpt = ({ body }: Message) => `"${clip(body, 60)}"`
const formatLabel = (message: Message) => formatExcerpt(message) + (expectsAnswer(message) ? ` (${message.id})` : '')

export function postHoldNotice(core: Core, message: SentMessage): void {
  const subject = toHoldSubject(message)
  const previous = findUnreadNotice(core.store, subject)
  const explanation = explainHold(core, message)
  replaceNotice(core, message, subject, previous, ({ count }) =>
    count === 1
      ? {
          mode: 'quiet',
          sender: message.target,
          body: `Your message ${formatExcerpt(message)} is held. ${explanation}`,
        }
      : { mode: 'quiet', body: `${count} of your messages were held. ${explanation}` },
  )
}

export function postUndeliveredNotice(core: Core, message: SentMessage): void {
  const { store } = core
  const subject = toUndeliveredSubject(message)
  const unread = findUnreadNotice(store, subject)
  const hasSameReason = unread && findMessage(store, unread.messageIds[0] ?? '')?.reason === message.reason
  const mode = message.state === 'undeliverable' ? 'gather' : 'quiet'
  replaceNotice(core, message, subject, hasSameReason ? unread : undefined, ({ count, messageIds }) => {
    const draft = { mode, sender: message.target } as const
    if (count === 1)
      return { ...draft, body: `Your message ${formatLabel(message)} was not delivered. ${message.reason}` }
    const labels = messageIds.flatMap((id) => findMessage(store, id) ?? []).map(formatLabel)
    if (count > labels.length) labels.push(`and ${count - labels.length} more`)
    const body = [`${count} of your messages were not delivered. ${message.reason}`, ...labels].join('\n')
    return { ...draft, body, delayMs: BATCH_DELAY_MS }
  })
}

/** Posts a new row and never edits `previous`: its text may already be in a model request. */
function replaceNotice(
  core: Core,
  message: SentMessage,
  subject: string,
  previous: StatusNotice | undefined,
  createDraft: (summary: Omit<StatusNotice, 'seq'>) => Pick<Draft, 'mode' | 'sender' | 'body' | 'delayMs'>,
): void {
  const { store } = core
  // The host has the notice in its queue once `route` is set.
  const [replaced] = previous ? envelopes(store, 'seq = ? AND route IS NULL', previous.seq) : []
  const summary = { count: 1, messageIds: [message.id] }
  if (previous && replaced) {
    summary.count += previous.count
    summary.messageIds = [...previous.messageIds, message.id].slice(0, MAX_LISTED_MESSAGES)
    deleteMessage(store, replaced)
    if (replaced.mode !== 'quiet' && replaced.state === 'queued') refundWake(store, replaced.chain)
  }
  const cause = causeFrom(store, message.sender, message)
  const { seq } = post(core, { ...createDraft(summary), kind: 'notice', target: message.sender, cause })
  saveNoticeSubject(store, subject, { seq, ...summary })
}

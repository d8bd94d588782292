// The subject of each notice about the state of other messages, and the condition that makes the notice obsolete.
import type { Store } from '../store/store.ts'
import type { Envelope } from './messages.ts'

export interface StatusNotice {
  seq: number
  /** How many messages it reports. */
  count: number
  /** The ids of the first of them. */
  messageIds: string[]
}

/** A hold for permissions has a remedy for each target. Every other reason has one for all targets. */
const findHoldTarget = ({ reason, target }: Envelope) => (reason === 'permissions' ? target : null)

export const toHoldSubject = (message: Envelope): string =>
  `hold ${message.sender} ${message.reason} ${findHoldTarget(message)}`
export const toUndeliveredSubject = ({ sender, target, state, chain }: Envelope): string =>
  `${state} ${sender} ${target} ${chain}`
export const toBudgetSubject = (chainId: string | null): string => `budget ${chainId}`
export const toApprovalSubject = (questionId: string): string => `approval ${questionId}`

/** Skips a notice that the user has edited, or that an outside caller is reading. */
export function findUnreadNotice(store: Store, subject: string): StatusNotice | undefined {
  const row = store.get<{ seq: number; count: number; labels: string }>(
    `SELECT seq, count, labels FROM status_notices JOIN messages USING (seq)
     WHERE subject = ? AND open AND waiter IS NULL AND edited IS NULL`,
    subject,
  )
  return row && { seq: row.seq, count: row.count, messageIds: JSON.parse(row.labels) }
}

/** Inside a transaction. */
export function saveNoticeSubject(
  store: Store,
  subject: string,
  { seq, count = 0, messageIds = [] }: Partial<StatusNotice> & { seq: number },
): void {
  store.run(
    'INSERT OR REPLACE INTO status_notices VALUES (?, ?, ?, ?)',
    seq,
    subject,
    count,
    JSON.stringify(messageIds),
  )
}

/** The unread notices that became false when the stored message changed from `previous` to `state`. */
export function listObsoleteNotices(store: Store, previous: Envelope, state: Envelope['state']): StatusNotice[] {
  const notices: (StatusNotice | undefined)[] = []
  if (previous.warnedAt !== null && !['queued', 'held', 'delivered'].includes(state))
    notices.push(findUnreadNotice(store, toApprovalSubject(previous.id)))
  if (previous.state === 'held') {
    const holdNotice = findUnreadNotice(store, toHoldSubject(previous))
    const isOnlyMessage = holdNotice?.count === 1 && holdNotice.messageIds[0] === previous.id
    if (isOnlyMessage || (holdNotice && !hasSameHold(store, previous))) notices.push(holdNotice)
    if (!store.get("SELECT 1 FROM messages WHERE state = 'held' AND chain = ?", previous.chain))
      notices.push(findUnreadNotice(store, toBudgetSubject(previous.chain)))
  }
  return notices.filter((notice) => notice !== undefined)
}

const hasSameHold = (store: Store, message: Envelope) =>
  store.get(
    `SELECT 1 FROM messages INDEXED BY messages_held_by_sender
     WHERE state = 'held' AND sender = ? AND reason = ? AND target = coalesce(?, target)
       AND kind IN ('message', 'question', 'task')`,
    ...[message.sender, message.reason, findHoldTarget(message)],
  ) !== undefined

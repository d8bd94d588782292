// The mail of an outside caller, which has no turns and so comes to fetch it.
import { conversationOf } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import { noteGap } from '../mail/consent.ts'
import { defuse } from '../mail/framing.ts'
import { amend, type Envelope, findEnvelope, isAwaited, type Kind, messageOf, openMailFor } from '../mail/messages.ts'
import type { Store } from '../store/store.ts'
import { type Patience, startWait } from '../store/waiting.ts'
import type { Caller } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { OUTSIDE_SANDBOX } from './outside.ts'

export interface Letter {
  messageId: string
  kind: Kind
  /** The sender's handle and title. Missing on a notice of our own. */
  from?: string
  title?: string
  /** The question or task that an `answer` or a `failure` ends. */
  answers?: string
  sentAt: string
  text: string
}

/** A reader makes itself the `waiter` of what it takes, so its claim ends with its process. */
const isTaken = (store: Store, { waiter }: Envelope) =>
  waiter !== null && store.get('SELECT 1 FROM processes WHERE id = ?', waiter) !== undefined

/** What is sent to an asker that is still waiting goes with the answer instead. */
export const unreadFor = (store: Store, id: string): Envelope[] =>
  openMailFor(store, id).filter(
    (message) =>
      message.state === 'queued' &&
      !isTaken(store, message) &&
      !(message.question && isAwaited(findEnvelope(store, message.question))),
  )

/**
 * The oldest unread messages, waiting until `deadline` if there are none. Unless it only peeks, no other reader gets
 * them while this process lives. They are unread again if it ends before `markRead`. With `maxBytes`, it returns
 * as many as fit that size as JSON, and at least one.
 */
export async function inbox(
  { store, processes, closing }: Huddle,
  { self }: Caller,
  { maxBytes, peek, deadline, signal }: Patience & { maxBytes?: number; peek?: boolean },
): Promise<Letter[]> {
  if (self.kind !== 'outside') {
    throw new HuddleError('refused', `${self.handle} is a conversation, so its messages reach it by themselves.`)
  }
  const ended = AbortSignal.any([signal, closing])
  const unread = () => (ended.aborted ? [] : unreadFor(store, self.id))
  const take = () => {
    const page: Letter[] = []
    let byteCount = 0
    for (const envelope of unread()) {
      const message = letterOf(store, envelope)
      byteCount += Buffer.byteLength(`${JSON.stringify(message)},`)
      if (maxBytes && byteCount > maxBytes && page.length > 0) break
      if (!peek) amend(store, envelope, { waiter: processes.self })
      page.push(message)
    }
    return page
  }
  for (;;) {
    if (unread().length > 0) {
      const taken = peek ? take() : await store.write(take)
      if (taken.length > 0) return taken
    } else if (Date.now() < deadline && !ended.aborted) await nextChange(store, self.id, deadline, ended)
    else return []
  }
}

export function markRead({ store }: Huddle, letters: Letter[]): void {
  if (letters.length === 0) return
  const read = { state: 'delivered', reason: null, waiter: null } as const
  contain('mark mail as read', () =>
    store.record(() => {
      for (const { messageId } of letters) {
        const message = findEnvelope(store, messageId)
        if (message) noteGap(store, amend(store, message, read), OUTSIDE_SANDBOX)
      }
    }),
  )
}

/** Ends this process's claim on `messages`, so that any reader gets them again. */
export function releaseUnread({ store }: Huddle, messages: Letter[]): void {
  contain('release unread messages', () =>
    store.record(() => {
      for (const { messageId } of messages) {
        const message = findEnvelope(store, messageId)
        if (message) amend(store, message, { waiter: null })
      }
    }),
  )
}

function letterOf(store: Store, { id, kind, sender, question, createdAt }: Envelope): Letter {
  const from = sender ? conversationOf(store, sender) : undefined
  return {
    messageId: id,
    kind,
    from: from?.handle,
    title: from?.title,
    answers: kind === 'message' ? undefined : (question ?? undefined),
    sentAt: new Date(createdAt).toISOString(),
    text: defuse(messageOf(store, id).body),
  }
}

function nextChange(store: Store, id: string, deadline: number, signal: AbortSignal): Promise<void> {
  return startWait({ deadline, signal }, (end) => [
    ...(['inbox', 'outbox'] as const).map((topic) => store.on(topic, (key) => key === id && end())),
    store.on('processes', end),
  ]).ended
}

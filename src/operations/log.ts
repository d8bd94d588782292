// The traffic between conversations: what was sent lately, and from then on as it happens.
import { conversationOf } from '../directory/conversations.ts'
import { explainHold } from '../mail/holding.ts'
import { type Envelope, envelopes, expectsAnswer, findEnvelope, isWaiting, messageOf } from '../mail/messages.ts'
import type { Store } from '../store/store.ts'
import type { Huddle } from './huddle.ts'

export type LogLine = ReturnType<typeof lineOf>

/** ?1 is a conversation's id, or empty for all. */
const CONCERNS = "(?1 = '' OR ?1 IN (sender, target))"

function lineOf(huddle: Huddle, { id }: Envelope) {
  const { store } = huddle
  const message = messageOf(store, id)
  return {
    messageId: id,
    sentAt: new Date(message.createdAt).toISOString(),
    from: message.sender ? conversationOf(store, message.sender).handle : undefined,
    to: conversationOf(store, message.target).handle,
    kind: message.kind,
    state: message.state,
    reason: message.state === 'held' ? explainHold(huddle, message) : (message.reason ?? undefined),
    text: message.body,
    reply: message.reply ?? undefined,
  }
}

function latestOf(store: Store, limit: number, about: string): Envelope[] {
  const sides = ['sender', 'open AND target', 'NOT open AND target'].map(
    (side) => `SELECT * FROM (SELECT seq FROM messages WHERE ${side} = ?1 ORDER BY seq DESC LIMIT ?2)`,
  )
  const where = about ? `seq IN (${sides.join(' UNION ')})` : CONCERNS
  return envelopes(store, `${where} ORDER BY seq DESC LIMIT ?2`, about, limit).reverse()
}

/** Oldest first. */
export const recentTraffic = (huddle: Huddle, limit: number, about = ''): LogLine[] =>
  latestOf(huddle.store, limit, about).map((message) => lineOf(huddle, message))

const isUnfinished = (message: Envelope) =>
  isWaiting(message) || (message.state === 'delivered' && expectsAnswer(message))

/** Tells of the latest messages, then of each new one and each change of state. Returns the way to stop. */
export function followTraffic(huddle: Huddle, limit: number, tell: (line: LogLine) => void, about = ''): () => void {
  const { store } = huddle
  const unfinished = new Map(envelopes(store, `open AND ${CONCERNS}`, about).map((message) => [message.id, message]))
  const latest = latestOf(store, limit, about)
  let seen = latest.at(-1)?.seq ?? 0
  const note = (message: Envelope) => {
    const line = lineOf(huddle, message)
    if (isUnfinished({ ...message, state: line.state })) unfinished.set(message.id, { ...message, state: line.state })
    else unfinished.delete(message.id)
    tell(line)
  }
  latest.forEach(note)
  return store.on('inbox', (target) => {
    for (const known of unfinished.values()) {
      const now = known.target === target && findEnvelope(store, known.id)
      if (now && now.state !== known.state) note(now)
    }
    for (const message of envelopes(store, `${CONCERNS} AND seq > ?2 ORDER BY seq`, about, seen)) {
      seen = message.seq
      note(message)
    }
  })
}

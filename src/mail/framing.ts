// How a message reads to the model that gets it: attributed, and unable to pass for anything else.
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import { linkOf } from '../directory/links.ts'
import { machineOf } from '../directory/machines.ts'
import type { Outgoing } from '../ports/host.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { getUtf8Bytes, truncateMiddle } from '../truncation.ts'
import { createReadCallFormatter } from './answer-text.ts'
import type { Core } from './core.ts'
import { expectsAnswer, type Message, messageOf } from './messages.ts'
import { MAX_MESSAGE_BYTES } from './posting.ts'

/** With the longest handle and second line, this keeps the framing within 150 bytes. */
const MAX_NAME_BYTES = 45
/** The host's own bound on a notice's summary. */
const MAX_SUMMARY = 118
/** Including the header, so that eight fit one request. */
const MAX_ANSWER_BYTES = 32_000

/** The openings of our own lines, and of the tag that the host wraps its context in. */
const LOOKS_LIKE_FRAMING =
  /^(?:[[【〔] ?(?:message from|question\b|(?:no )?answer to|notice\b|your standing rule)|< ?\/? ?system)/

/** Lines of a peer's text that could be taken for framing become quotations. */
export function defuse(text: string): string {
  return text.replace(/[^\n\r\v\f\x85\u2028\u2029]+/g, (line) =>
    LOOKS_LIKE_FRAMING.test(nameKey(line)) ? `> ${line}` : line,
  )
}

/** Whether a text that we put into a log is a notice or a standing rule, which nobody wrote to the conversation. */
export const isFromNobody = (text: string): boolean => /^\[(?:notice from huddle|your standing rule)/.test(text)

/** `name (handle)`, where the name is the reader's nickname for it, else its title. */
export function nameFor(store: Store, reader: string, named: Conversation): string {
  const nickname = linkOf(store, reader, named.id)?.name
  const given = nickname && nickname !== named.handle ? nickname : named.title
  const room = MAX_NAME_BYTES - (named.kind === 'remote' ? `@${machineOf(named.id)}`.length : 0)
  const plain = clip(given.normalize('NFKC').replace(/[\p{Cc}\p{Cf}\p{Ps}\p{Pe}<>]/gu, ' '), room)
  let name = plain
  for (let max = plain.length - 1; Buffer.byteLength(name) > room; max--) name = clip(plain, max)
  return `${name || 'untitled'} (${named.handle})`
}

function secondLine({ kind, question }: Message): string[] {
  if (expectsAnswer({ kind })) return ['[question: your final text this turn goes back to it by itself]']
  if (kind === 'answer') return [`[answer to ${question}]`]
  if (kind === 'failure') return [`[no answer to ${question}]`]
  return kind === 'notice' ? ['[notice]'] : []
}

/** An outside caller gets the whole body: its output is not a model request of ours. */
function formatText(store: Store, message: Message, header: string, maxBytes: number): string {
  const body = defuse(message.body)
  if (conversationOf(store, message.target).kind === 'outside') return header + body
  const headerBytes = getUtf8Bytes(header)
  const isAnswer = message.kind === 'answer' || message.kind === 'failure'
  const maxBodyBytes = Math.min(maxBytes - headerBytes, isAnswer ? MAX_ANSWER_BYTES - headerBytes : MAX_MESSAGE_BYTES)
  const formatReadCall = message.sender
    ? createReadCallFormatter(conversationOf(store, message.sender).handle, message.id)
    : undefined
  return header + truncateMiddle(body, maxBodyBytes, { formatReadCall })
}

export function frame({ store, settings }: Core, id: string, maxBytes = Infinity): Outgoing {
  const message = messageOf(store, id)
  const sender = message.sender ? nameFor(store, message.target, conversationOf(store, message.sender)) : undefined
  const header = sender ? [`[message from ${sender}]`, ...secondLine(message)] : ['[notice from huddle]']
  const relayed = message.sender && message.kind !== 'notice' && settings.messageForm === 'relay'
  return {
    id,
    text: message.edited ?? formatText(store, message, `${header.join('\n')}\n`, maxBytes),
    relayedFrom: relayed ? (message.sender ?? undefined) : undefined,
    summary: clip(`${sender ?? 'huddle'} → ${message.body.slice(0, 1000)}`, MAX_SUMMARY),
  }
}

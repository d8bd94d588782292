// Reads what a conversation said, from its log or from stored messages. It never opens or wakes the conversation.
import { type Conversation, labelOf } from '../directory/conversations.ts'
import { identify } from '../directory/resolver.ts'
import { causeOf, HuddleError } from '../errors.ts'
import { joinAnswer, toAnswerId, toQuestionId } from '../mail/answer-text.ts'
import { defuse } from '../mail/framing.ts'
import { expectsAnswer, findEnvelope, findMessage, isWaiting } from '../mail/messages.ts'
import { asidesOf } from '../mail/outcomes.ts'
import { getTranscriptPage, type TranscriptPage } from '../mail/transcript.ts'
import { isStoredTextWithheld, listWithheldQuestions, WITHHELD_TEXT } from '../rules/withheld-answers.ts'
import { clip, nameKey } from '../text.ts'
import { type Caller, lookUp } from './caller.ts'
import { readLogPage } from './enquiries.ts'
import type { Huddle } from './huddle.ts'
import { assertReadable } from './status.ts'

export interface ReadRequest {
  target: string
  /** A message to the target selects the turn that took it. A message or answer from the target selects its text. */
  messageId?: string
  offset?: number
}

type ReadResult = TranscriptPage & { handle: string; note?: string }

export async function readConversation(huddle: Huddle, caller: Caller, request: ReadRequest): Promise<ReadResult> {
  const { offset = 0 } = request
  if (!Number.isSafeInteger(offset)) throw new HuddleError('invalid', `offset must be an integer, not ${offset}.`)
  const messageId = request.messageId?.trim().toLowerCase() || undefined
  const target = await resolveTarget(huddle, caller, request.target)
  const toResult = (text: string) => ({
    handle: target.handle,
    ...getTranscriptPage([{ role: 'assistant', text }], offset),
  })

  const withheldIds = listWithheldQuestions(huddle.store, caller.self).map(({ id }) => id)
  const findTargetText = (id: string) => {
    const stored = findStoredText(huddle, id)
    if (stored?.author !== target.id) return undefined
    return isStoredTextWithheld(huddle.store, id, withheldIds) ? { ...stored, text: WITHHELD_TEXT } : stored
  }

  const stored = messageId ? findTargetText(messageId) : undefined
  // The recipient of a truncated text can read the rest even after the link was removed.
  if (stored?.recipient !== caller.self.id) assertReadable(huddle.store, caller, target)
  if (stored) return toResult(stored.text)

  let page: TranscriptPage | undefined
  try {
    assertHasLog(target)
    page = await readLogPage(huddle, target.id, { messageId, offset, withheldIds })
  } catch (error) {
    const answer = messageId && findTargetText(toAnswerId(messageId))
    if (!answer) throw error
    return { ...toResult(answer.text), note: `This is only its final answer. ${causeOf(error)}` }
  }
  if (!page) throw createMissingMessageError(huddle, target, messageId ?? '')
  return { handle: target.handle, ...page }
}

/** Unlike other tools, this one accepts the caller itself, whose earlier turns may have been compacted. */
async function resolveTarget(huddle: Huddle, caller: Caller, name: string): Promise<Conversation> {
  const { self } = caller
  return [self.handle, self.id].includes(nameKey(name)) ? self : lookUp(huddle, caller, name, identify)
}

/** Escaped like a delivered message, so that the offsets in truncation markers apply to it. */
export function findStoredText(
  huddle: Huddle,
  messageId: string,
): { text: string; author: string | null; recipient: string | null } | undefined {
  const message = findMessage(huddle.store, messageId)
  if (message) {
    const isBlocked = message.reason === 'permissions' || ['withdrawn', 'undeliverable'].includes(message.state)
    return isBlocked ? undefined : { text: defuse(message.body), author: message.sender, recipient: message.target }
  }
  const question = findMessage(huddle.store, toQuestionId(messageId) ?? '')
  if (!question || !expectsAnswer(question) || isWaiting(question) || question.state === 'delivered') return undefined
  const finalText = question.state === 'answered' ? question.reply : question.reason
  const text = defuse(joinAnswer(asidesOf(huddle, question), finalText))
  return { text, author: question.target, recipient: question.sender }
}

function assertHasLog(target: Conversation): void {
  if (target.kind === 'local' && !target.gone) return
  const reason = { local: 'no longer exists', remote: 'is on another machine', outside: 'is outside dsh' }[target.kind]
  throw new HuddleError(
    'unsupported',
    `${labelOf(target)} ${reason}, so only its answers and messages can be read, by messageId.`,
  )
}

function createMissingMessageError({ store }: Huddle, target: Conversation, messageId: string): HuddleError {
  const message = findEnvelope(store, toQuestionId(messageId) ?? messageId)
  return new HuddleError(
    'not-found',
    message?.target === target.id
      ? `${labelOf(target)} has not answered ${message.id}: its state is "${message.state}". Do not poll.`
      : `${labelOf(target)} has no message with the messageId "${clip(messageId, 80)}". Omit messageId to read the whole conversation.`,
  )
}

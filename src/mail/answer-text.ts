// The full text of an answer or a message, which conversation_read returns after it was delivered truncated.
import type { FormatReadCall } from '../truncation.ts'

const ANSWER_SUFFIX = '-answer'

/** The id of a question's answer, whether the answer was posted as a message or returned in a tool result. */
export const toAnswerId = (questionId: string): string => questionId + ANSWER_SUFFIX

export const toQuestionId = (answerId: string): string | undefined =>
  answerId.endsWith(ANSWER_SUFFIX) ? answerId.slice(0, -ANSWER_SUFFIX.length) : undefined

/** `interimMessages` are those that the target sent to the asker during the turn. */
export const joinAnswer = (interimMessages: string[], finalText: string | null | undefined): string =>
  [...interimMessages, finalText].filter(Boolean).join('\n\n')

export const createReadCallFormatter =
  (target: string, messageId: string): FormatReadCall =>
  (offset) =>
    `conversation_read ${JSON.stringify({ target, messageId, offset })}`

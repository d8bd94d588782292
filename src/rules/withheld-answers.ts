// The answers that `after` rules have withheld, and their removal from what a bound conversation reads later.
import { type Conversation, findConversation } from '../directory/conversations.ts'
import { toAnswerId } from '../mail/answer-text.ts'
import { type Envelope, findMessage } from '../mail/messages.ts'
import type { Entry, Log } from '../ports/log.ts'
import type { Store } from '../store/store.ts'
import { listBindingRules } from './inheritance.ts'

export const WITHHELD_TEXT = '(Withheld by a standing rule of this conversation.)'

export type WithheldQuestion = Pick<Envelope, 'id' | 'target'>

/** Inside a transaction. The row lasts as long as the rule, since the answer stays in its author's log. */
export function markWithheld(store: Store, { id, target }: Envelope, ruleId: string): void {
  store.run('INSERT OR IGNORE INTO withheld_answers SELECT id, ?, ? FROM rules WHERE id = ?', id, target, ruleId)
}

/** Inside a transaction. */
export function copyWithheldAnswers(store: Store, sourceRuleId: string, ruleId: string): void {
  store.run(
    'INSERT INTO withheld_answers SELECT ?, question, author FROM withheld_answers WHERE rule = ?',
    ruleId,
    sourceRuleId,
  )
}

export const listWithholdingRules = (store: Store, questionId: string): string[] =>
  store.column('SELECT rule FROM withheld_answers WHERE question = ?', questionId)

export const hasAfterRule = (store: Store, conversationId: string): boolean =>
  listBindingRules(store, conversationId, [findConversation(store, conversationId)?.cwd ?? '']).some(
    ({ stage }) => stage === 'after',
  )

/** The questions whose answers are withheld from `reader`, by any rule that binds it. It can read its own answers. */
export function listWithheldQuestions(store: Store, { id, cwd }: Conversation): WithheldQuestion[] {
  if (!store.get('SELECT 1 FROM withheld_answers')) return []
  return store.all(
    `SELECT DISTINCT question AS id, author AS target FROM withheld_answers
     WHERE author != ? AND rule IN (SELECT value FROM json_each(?))`,
    id,
    JSON.stringify(listBindingRules(store, id, [cwd]).map((rule) => rule.id)),
  )
}

/** Whether a message is an answer, a failure, or an interim message of the turn that answers its `question`. */
export const isPartOfAnswer = (message: Envelope): message is Envelope & { question: string } =>
  message.question !== null && ['answer', 'failure', 'message'].includes(message.kind)

export function isStoredTextWithheld(store: Store, messageId: string, questionIds: string[]): boolean {
  const message = findMessage(store, messageId)
  if (message) return isPartOfAnswer(message) && questionIds.includes(message.question)
  return questionIds.some((id) => toAnswerId(id) === messageId)
}

/** Replaces all that the model wrote after one of `questionIds`, to the end of that turn. */
export function redactLog(log: Log, questionIds: string[]): Log {
  if (questionIds.length === 0) return log
  const withheldIds = new Set(questionIds)
  return Object.create(log, {
    newestFirst: {
      *value() {
        let turnEntries: Entry[] = []
        for (const entry of log.newestFirst()) {
          if (entry.type === 'input' && withheldIds.has(entry.id)) turnEntries = turnEntries.map(redactEntry)
          turnEntries.push(entry)
          if (entry.type === 'turn-start') yield* turnEntries.splice(0)
        }
        yield* turnEntries
      },
    },
  })
}

function redactEntry(entry: Entry): Entry {
  if (entry.type === 'output') return { ...entry, text: entry.text.trim() && WITHHELD_TEXT, thinking: '' }
  if (entry.type !== 'turn-end' || entry.ending.kind === 'completed') return entry
  return { ...entry, ending: { ...entry.ending, cause: WITHHELD_TEXT } }
}

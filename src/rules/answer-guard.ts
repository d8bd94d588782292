// Applies `after` rules to answers, which outlast the tool result that carried them and can arrive without one.
import { conversationOf } from '../directory/conversations.ts'
import { linkOf } from '../directory/links.ts'
import { contain } from '../faults.ts'
import { joinAnswer } from '../mail/answer-text.ts'
import type { Core } from '../mail/core.ts'
import { findMessage, type Message } from '../mail/messages.ts'
import { asidesOf } from '../mail/outcomes.ts'
import type { Session } from '../ports/host.ts'
import type { Outcome, ToolCall, ToolUse } from '../ports/tool-gate.ts'
import { type Binding, type Bound, holds, listAfterRules } from './binding.ts'
import { isPartOfAnswer, listWithholdingRules, markWithheld } from './withheld-answers.ts'

export const ASK_TOOL = 'nest_ask_session'
const TASK_TOOLS = ['conversation_send', 'conversation_spawn']

export interface ReturnedAnswer {
  question: Message
  /** Neither truncated nor escaped as JSON. */
  text: string
}

interface AskResult {
  messageId?: string
  reply?: string
  answers?: AskResult[]
}

const matchesResult = ({ selectors }: Binding, bound: Bound, text: string) =>
  holds(bound, () => bound.selector.result(new selectors.TextView(text)))

export class AnswerGuard {
  readonly #core: Core
  /** The answers that the calls of a session's running program have returned to it. */
  readonly #programAnswers = new WeakMap<Session, ReturnedAnswer[]>()

  constructor(core: Core) {
    this.#core = core
  }

  /** The answers in a call's result. For a program, those that its calls returned. Call it once for each result. */
  collectAnswers({ session, tool, nested }: ToolUse, outcome: Outcome): ReturnedAnswer[] {
    const answers = tool === ASK_TOOL && outcome.ran && !outcome.failed ? this.#parseAnswers(outcome.text) : []
    const earlierAnswers = this.#programAnswers.get(session) ?? []
    if (nested) this.#programAnswers.set(session, [...earlierAnswers, ...answers])
    else this.#programAnswers.delete(session)
    return nested ? answers : [...earlierAnswers, ...answers]
  }

  /** Records the answers that match the rule. If none does by itself, any of them may have caused the rejection. */
  withholdAnswers(binding: Binding, bound: Bound, answers: ReturnedAnswer[]): void {
    if (answers.length === 0) return
    const { store } = this.#core
    const matching = answers.filter(({ text }) => matchesResult(binding, bound, text))
    contain('record withheld answers', () =>
      store.record(() => {
        for (const { question } of matching.length > 0 ? matching : answers)
          markWithheld(store, question, bound.rule.id)
      }),
    )
  }

  /**
   * A late answer counts as the result of the call that asked for it. Returns the rule that withholds `message`, with
   * that call unless the rule had withheld the answer before.
   */
  checkLateAnswer(session: Session, binding: Binding, message: Message): { bound: Bound; call?: ToolCall } | undefined {
    if (!isPartOfAnswer(message)) return undefined
    const { store } = this.#core
    const ruleIds = listWithholdingRules(store, message.question)
    const earlier = binding.after.find(({ rule }) => ruleIds.includes(rule.id))
    if (earlier) return { bound: earlier }
    const question = findMessage(store, message.question)
    if (!question) return undefined
    for (const call of this.#toCalls(question, session.cwd)) {
      const bound = listAfterRules(binding, call).find((bound) => matchesResult(binding, bound, message.body))
      if (!bound) continue
      this.withholdAnswers(binding, bound, [{ question, text: message.body }])
      return { bound, call }
    }
    return undefined
  }

  #parseAnswers(resultText: string): ReturnedAnswer[] {
    const result: AskResult = JSON.parse(resultText)
    return (result.answers ?? [result]).flatMap(({ messageId, reply }) => {
      const question = messageId && findMessage(this.#core.store, messageId)
      return question ? [{ question, text: joinAnswer(asidesOf(this.#core, question), question.reply ?? reply) }] : []
    })
  }

  /** The call's arguments are not stored, so these name the target in every way that it could have. */
  #toCalls({ kind, sender, target, body }: Message, cwd: string): ToolCall[] {
    const { store } = this.#core
    const { id, handle, title } = conversationOf(store, target)
    const args = { message: body, target: [id, handle, title, linkOf(store, sender ?? '', id)?.name ?? handle] }
    return (kind === 'question' ? [ASK_TOOL] : TASK_TOOLS).map((tool) => ({ tool, args, cwd }))
  }
}

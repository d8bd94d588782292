// Holds each tool call, and then its result, against the rules that bind its session.
import { contain } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { findMessage } from '../mail/messages.ts'
import { conversationIdOf, type Session } from '../ports/host.ts'
import type { Input } from '../ports/log.ts'
import type { Outcome, ToolCall, ToolGate, ToolUse } from '../ports/tool-gate.ts'
import { clip } from '../text.ts'
import { AnswerGuard, ASK_TOOL } from './answer-guard.ts'
import { type Binding, type Bindings, type Bound, holds, judge } from './binding.ts'
import type { Fired } from './lifting.ts'
import { type Hit, Notifier } from './notifier.ts'
import { countHit } from './records.ts'
import { RULE_TOOL, type Rule, selectorOf } from './rule.ts'

const MAX_CALL_SHOWN = 300
const UNKNOWN_DESTINATION_HINT =
  'The destination of this push cannot be determined in advance. If the rule allows it, name the remote and the branch literally.'

export class Enforcer {
  readonly #core: Core
  readonly #fired: Fired
  readonly #notifier: Notifier
  readonly #answers: AnswerGuard
  /** Chosen before the call runs, as it may remove the very files that a `path` names. */
  readonly #pending = new WeakMap<ToolUse, { binding: Binding; pending: Bound[] }>()
  /** Hits inside a program, which may keep them from the model. */
  readonly #inProgram = new WeakMap<Session, Map<string, Hit>>()

  constructor(core: Core, gate: ToolGate, bindings: Bindings, fired: Fired) {
    this.#core = core
    this.#fired = fired
    this.#notifier = new Notifier(core)
    this.#answers = new AnswerGuard(core)
    gate.beforeTool((use) =>
      use.tool === RULE_TOOL
        ? undefined
        : bindings.of(use.session)?.then((binding) => binding && this.#before(use, binding)),
    )
    gate.afterTool((use, outcome) => {
      const rejection = this.#after(use, outcome)
      if (!use.nested) this.#tellUnseen(use.session, () => rejection ?? outcome.text)
      return rejection
    })
    gate.beforeLogging(async (session, input) => {
      const binding = await bindings.of(session)
      return binding?.after.length ? this.#checkMessage(session, binding, input) : undefined
    })
  }

  #before(use: ToolUse, binding: Binding): string | undefined {
    const { denier, pending } = judge(binding, use.call)
    if (pending.length > 0) this.#pending.set(use, { binding, pending })
    if (!denier) return undefined
    const { rule } = denier
    const reason = rule.reason || `${rule.id} forbids ${selectorOf(rule) || 'every call'}.`
    const verdict = this.#fire(use, rule, `Blocked by a standing rule of this conversation: ${reason}`)
    const isAssumed = holds(denier, () => denier.selector.isAssumed(new binding.selectors.CallView(use.call)))
    return `${verdict}${isAssumed ? `\n${UNKNOWN_DESTINATION_HINT}` : ''}\nDo not work around it. If it is in the way, tell the user.`
  }

  #after(use: ToolUse, outcome: Outcome): string | undefined {
    const answers = this.#answers.collectAnswers(use, outcome)
    const chosen = this.#pending.get(use)
    if (!chosen || !outcome.ran) return undefined
    const { binding, pending } = chosen
    // The answers that a program was given are not its result.
    const texts = [outcome.text, ...(use.tool === ASK_TOOL ? answers.map(({ text }) => text) : [])]
    const views = texts.map((text) => new binding.selectors.TextView(text))
    const matching = pending.filter((bound) => views.some((view) => holds(bound, () => bound.selector.result(view))))
    for (const bound of matching) this.#answers.withholdAnswers(binding, bound, answers)
    if (!matching[0]) return undefined
    const verdict = this.#fire(use, matching[0].rule, formatRejection(matching[0].rule))
    return `${verdict}\nThe tool did run and its effects stand. Only its result is withheld.`
  }

  /** Returns the text that replaces a late answer, if a rule withholds it. */
  #checkMessage(session: Session, binding: Binding, { id, text }: Input): string | undefined {
    const message = findMessage(this.#core.store, id)
    const hit = message && this.#answers.checkLateAnswer(session, binding, message)
    if (!hit) return undefined
    const { rule } = hit.bound
    const verdict = formatRejection(rule)
    if (hit.call) this.#fire({ session, tool: hit.call.tool, nested: false, call: hit.call }, rule, verdict)
    const headerLines = message.edited ? [] : text.split('\n', message.kind === 'message' ? 1 : 2)
    return [...headerLines, verdict, 'Only this text is withheld. Do not ask for it again.'].join('\n')
  }

  /** Nothing here may wait or throw: the verdict stands whatever becomes of the bookkeeping. */
  #fire(use: ToolUse, rule: Rule, verdict: string): string {
    contain(`record that rule ${rule.id} fired`, () => {
      const { store } = this.#core
      const { session } = use
      const hit = { conversation: conversationIdOf(session), rule, call: lineOf(use.call) }
      this.#fired.add(hit.conversation, rule)
      if (session.ancestors.length > 0) this.#notifier.tell(hit, 'a subagent')
      else if (use.nested) this.#inProgram.set(session, (this.#inProgram.get(session) ?? new Map()).set(verdict, hit))
      return store.record(() => countHit(store, rule, hit.call))
    })
    return verdict
  }

  #tellUnseen(session: Session, shown: () => string): void {
    const hits = this.#inProgram.get(session)
    if (!hits) return
    this.#inProgram.delete(session)
    const text = shown()
    for (const [verdict, hit] of hits) if (!text.includes(verdict)) this.#notifier.tell(hit, 'your program')
  }
}

/** The selector is not quoted, as it may be the very text to keep back. */
const formatRejection = ({ id, reason }: Rule) =>
  `Rejected by a standing rule of this conversation: ${reason || `the result matches ${id}.`}`

function lineOf({ tool, script, writes, args }: ToolCall): string {
  const what = script?.text ?? writes?.join(' ') ?? JSON.stringify(args) ?? ''
  return clip(`${tool}: ${what.slice(0, 4 * MAX_CALL_SHOWN)}`, MAX_CALL_SHOWN)
}

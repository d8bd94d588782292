// Which rules bind a session, compiled and kept until any process changes a rule.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { findConversation } from '../directory/conversations.ts'
import { causeOf } from '../errors.ts'
import { report } from '../faults.ts'
import { conversationIdOf, type Host, type Session } from '../ports/host.ts'
import type { Provenance } from '../ports/provenance.ts'
import type { ToolCall } from '../ports/tool-gate.ts'
import type { CallView, Mirror, ProtectedResource, ProtectedResources, Selector } from '../selectors/index.ts'
import type { Store } from '../store/store.ts'
import { compile, loadSelectors } from './check.ts'
import type { ForkTracker } from './forks.ts'
import { listBindingRules } from './inheritance.ts'
import { findMirror } from './mirror.ts'
import { type CountedRule, SELECTORS } from './rule.ts'

const MAX_COMPILED = 2000
const SLICE_MS = 5
const PROTECTION_REASONS: Record<ProtectedResource, string> = {
  api: "while a rule applies, calls to dsh's own HTTP API are denied, because they can change rules.",
  store: "while a rule applies, calls that can write dsh-huddle's store are denied, because they can change rules.",
}

export interface Bound {
  rule: CountedRule
  selector: Selector
  /** In lower case, or `*`. */
  tool: string
  /** Where a relative `path` starts. */
  root: string
  mirror: Mirror | undefined
}

/** The rules of each stage, oldest first, and the library that tests them. */
export type Binding = Record<CountedRule['stage'], Bound[]> & {
  selectors: Awaited<ReturnType<typeof loadSelectors>>
  findProtectedResource(view: CallView): ProtectedResource | undefined
}

export class Bindings {
  readonly #store: Store
  readonly #host: Host
  readonly #resources: ProtectedResources
  readonly #forks: ForkTracker
  readonly #provenance: Provenance
  readonly #compiled = new Map<string, Selector>()
  #known = new WeakMap<Session, { directory: string; binding: Promise<Binding> | undefined }>()

  constructor(store: Store, host: Host, resources: ProtectedResources, forks: ForkTracker, provenance: Provenance) {
    this.#provenance = provenance
    this.#forks = forks
    this.#resources = resources
    this.#store = store
    this.#host = host
    store.on('rules', () => {
      this.#known = new WeakMap()
    })
  }

  /** Undefined, at once, for a session without rules. */
  of(session: Session): Promise<Binding | undefined> | undefined {
    const pendingFork = this.#forks.getPending(conversationIdOf(session))
    if (pendingFork) return pendingFork.then(() => this.of(session))
    const known = this.#known
    const directory = session.getWorkingDirectory()
    const cached = known.get(session)
    if (cached?.directory === directory) return cached.binding
    const id = conversationIdOf(session)
    const home = this.#host.session(id)?.cwd || findConversation(this.#store, id)?.cwd || session.cwd
    const rules = listBindingRules(this.#store, id, [home, session.cwd, directory]).filter(
      (rule) => rule.inherit || id === session.id || this.#provenance.isSideChat(session),
    )
    const binding = rules.length > 0 ? this.#bind(session, home, rules) : undefined
    known.set(session, { directory, binding })
    binding?.catch(() => known.delete(session))
    return binding
  }

  async #bind(session: Session, home: string, rules: CountedRule[]): Promise<Binding> {
    const selectors = await loadSelectors()
    const findProtectedResource = selectors.compileProtection(this.#resources)
    const binding: Binding = { before: [], after: [], input: [], selectors, findProtectedResource }
    let sliceEnd = performance.now() + SLICE_MS
    for (const rule of rules) {
      if (performance.now() > sliceEnd) sliceEnd = await yieldTurn().then(() => performance.now() + SLICE_MS)
      try {
        const root = this.#getRoot(rule, session, home)
        const mirror = rule.path ? await findMirror(session, root) : undefined
        const selector = await this.#compile(rule)
        binding[rule.stage].push({ rule, selector, tool: rule.tool.toLowerCase(), root, mirror })
      } catch (error) {
        report(`Rule ${rule.id} is not being enforced: ${causeOf(error)}`)
      }
    }
    return binding
  }

  #getRoot({ scope, owner }: CountedRule, session: Session, home: string): string {
    if (scope === 'workspace') return owner
    return (owner !== conversationIdOf(session) && findConversation(this.#store, owner)?.cwd) || home
  }

  async #compile(rule: CountedRule): Promise<Selector> {
    const key = JSON.stringify([rule.imported, ...SELECTORS.map((field) => rule[field])])
    const selector = this.#compiled.get(key) ?? (await compile(rule))
    if (this.#compiled.size >= MAX_COMPILED) this.#compiled.clear()
    this.#compiled.set(key, selector)
    return selector
  }
}

/** A rule that cannot be tested is reported, and the others still hold. */
export function holds<Result>({ rule }: Bound, test: () => Result): Result | false {
  try {
    return test()
  } catch (error) {
    report(`Could not test rule ${rule.id}, so it did not apply: ${causeOf(error)}`)
    return false
  }
}

const matchesCall = (bound: Bound, { tool }: ToolCall, view: CallView) =>
  (bound.tool === '*' || bound.tool === tool.toLowerCase()) &&
  holds(bound, () => bound.selector.call(view, bound.root, bound.mirror))

/** The `after` rules that check the result of a call. */
export function listAfterRules(binding: Binding, call: ToolCall): Bound[] {
  const view = new binding.selectors.CallView(call)
  return binding.after.filter((bound) => matchesCall(bound, call, view))
}

/** The rule that denies a call, or else the `after` rules that may yet reject its result. */
export function judge(binding: Binding, call: ToolCall): { denier?: Bound; pending: Bound[] } {
  const view = new binding.selectors.CallView(call)
  const applies = (bound: Bound) => matchesCall(bound, call, view)
  // Only an imported rule has a `matchResult` at this stage, where it was tried against no text.
  const noResult = new binding.selectors.TextView('')
  const denier =
    binding.before.find((bound) => applies(bound) && bound.selector.result(noResult)) ??
    findProtectingRule(binding, view)
  return { denier, pending: denier ? [] : binding.after.filter(applies) }
}

/** A call that could change rules counts as a hit of the first locked rule, or else of the first rule. */
function findProtectingRule(
  { before, after, input, findProtectedResource }: Binding,
  view: CallView,
): Bound | undefined {
  const rules = [...before, ...after, ...input]
  const bound = rules.find(({ rule }) => rule.locked) ?? rules[0]
  const resource = bound && holds(bound, () => findProtectedResource(view))
  if (!resource) return undefined
  return { ...bound, rule: { ...bound.rule, stage: 'before', reason: PROTECTION_REASONS[resource] } }
}

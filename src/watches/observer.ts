// Sees what the conversations of this process do, and tells their watchers through the store.
import { findConversation } from '../directory/conversations.ts'
import { contain } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import type { Courier } from '../mail/courier.ts'
import { apply, type Change } from '../mail/screening.ts'
import type { Turns } from '../mail/turns.ts'
import { conversationIdOf, type Host, type Session, type SessionEvent } from '../ports/host.ts'
import type { ToolGate, ToolUse } from '../ports/tool-gate.ts'
import { hasAfterRule } from '../rules/withheld-answers.ts'
import { fitting, lineForCall } from './calls.ts'
import { endLapsed, reportCutoffs } from './endings.ts'
import { lineOf } from './lines.ts'
import { announce, type Happening, merge } from './notices.ts'
import { lineForRun, Run, redactAnswer } from './runs.ts'
import { watchesOn } from './watches.ts'

/** The host logs a request for approval even where a policy decides it at once. */
const APPROVAL_GRACE_MS = 500

type Parts = Core & { host: Host; turns: Turns; courier: Courier }

export class Observer {
  readonly #parts: Parts
  readonly #runs = new WeakMap<Session, Run>()
  readonly #approvals = new Map<Session, NodeJS.Timeout>()
  /** The watches that each call in flight fits. */
  readonly #fits = new WeakMap<ToolUse, Set<string>>()
  #closed = false

  constructor(parts: Parts, gate: ToolGate) {
    const { store, host, courier } = parts
    this.#parts = parts
    host.on((event) => 'session' in event && !this.#closed && this.#follow(event))
    gate.beforeTool((use) => this.#beforeTool(use))
    gate.afterTool((use, { ran, failed }) => {
      const fits = this.#fits.get(use)
      if (fits && ran)
        this.#tell(use.session, (watch) => (fits.has(watch.id) ? lineForCall(use, failed, watch) : undefined))
      return undefined
    })
    store.on('inbox', (id) => this.#apply(() => merge(parts, id, (notice) => courier.isFree(notice))))
    store.on('relations', (id) => this.#apply(() => endLapsed(parts, id)))
    store.on('conversation', (id) => this.#apply(() => [...reportCutoffs(parts), ...endLapsed(parts, id)]))
    this.#apply(() => [...reportCutoffs(parts), ...endLapsed(parts)])
  }

  close(): void {
    this.#closed = true
    for (const timer of this.#approvals.values()) clearTimeout(timer)
  }

  #follow(event: SessionEvent): void {
    const { session } = event
    if (session.ancestors.length > 0) return
    const run = this.#runs.get(session) ?? new Run()
    this.#runs.set(session, run)
    if (event.type === 'stopped') run.stopped()
    if (event.type === 'entry') run.follow(event.entry)
    if (event.type === 'entry' && event.entry.type === 'approval')
      this.#awaitApproval(session, event.entry.waiting, run)
    if (event.type !== 'running') return
    // What a resume adds to close a turn that was cut off is old news, so waking starts afresh too.
    this.#runs.delete(session)
    this.#awaitApproval(session, false, run)
    if (event.running || watchesOn(this.#parts.store, session.id).length === 0) return
    const { store } = this.#parts
    const turns = run.turns(store)
    const redactedTurns = turns.map(redactAnswer)
    this.#tell(session, (watch) => lineForRun(hasAfterRule(store, watch.watcher) ? redactedTurns : turns, watch))
  }

  #awaitApproval(session: Session, waiting: boolean, { tool }: Run): void {
    clearTimeout(this.#approvals.get(session))
    this.#approvals.delete(session)
    if (!waiting) return
    const line = lineOf("waits for the user's approval", tool)
    const tell = () => this.#tell(session, ({ events }) => (events.includes('approval') ? line : undefined))
    this.#approvals.set(session, setTimeout(() => contain('tell a watcher', tell), APPROVAL_GRACE_MS).unref())
  }

  async #beforeTool(use: ToolUse): Promise<undefined> {
    if (this.#closed) return
    const { store } = this.#parts
    const owner = conversationIdOf(use.session)
    const watches = watchesOn(store, owner).filter(({ events }) => events.includes('tool'))
    if (watches.length === 0) return
    const fits = await fitting(watches, use, findConversation(store, owner)?.cwd ?? use.session.cwd)
    if (fits.length > 0) this.#fits.set(use, new Set(fits.map(({ id }) => id)))
  }

  #tell(session: Session, lineFor: Happening['lineFor']): void {
    const happening = {
      origin: conversationIdOf(session),
      cause: this.#parts.turns.causeOf(session),
      permissions: session.getPermissions(),
      lineFor,
    }
    this.#apply(() => announce(this.#parts, happening))
  }

  /** Never awaited: a locked store must not slow down whoever is being watched. */
  #apply(plan: () => Change[]): void {
    if (!this.#closed) contain('tell a watcher', () => apply(this.#parts, plan))
  }
}

// One open dsh agent, as the core sees it.
import { causeOf, HuddleError } from '../errors.ts'
import { report } from '../faults.ts'
import { conversationIdOf, type Lane, type Model, type Outgoing, type Session } from '../ports/host.ts'
import type { Sandbox } from '../ports/log.ts'
import type { Permissions } from '../ports/permissions.ts'
import { type Agent, type Context, type DshMessage, isChildSession } from './dsh.ts'
import { runEmptyTurn } from './empty-turn.ts'
import { isOurs, toDsh } from './entries.ts'
import { defaultSandbox, headerOf } from './logs.ts'
import { findModel, selectInitialModel } from './models.ts'
import { copyAgentPreset, hasUnsandboxedTools, isAutoReviewed } from './permissions.ts'

export class DshSession implements Session {
  readonly id: string
  readonly cwd: string
  readonly createdAt: number
  ancestors: readonly string[]
  /** Settles once `ancestors` is whole: past one that has closed, it comes from the logs. */
  readonly traced: Promise<void> | undefined
  readonly agent: Agent
  /** Messages of ours that somebody else took out of the queue, until we know whether they come back. */
  readonly discarded = new Set<string>()
  /** True while a discard is our own doing. */
  isTakingBack = false
  readonly #ctx: Context
  readonly #isUnloading: () => boolean
  #sandbox: Sandbox | undefined
  #hasUnsandboxedTools: boolean | undefined

  constructor(ctx: Context, isUnloading: () => boolean, agent: Agent, parent: DshSession | undefined) {
    const { header } = agent.session
    const { cwd = '', createdAt, parentSession } = header
    this.#ctx = ctx
    this.#isUnloading = isUnloading
    this.agent = agent
    this.id = agent.id
    this.cwd = cwd
    this.createdAt = createdAt
    this.ancestors = isChildSession(header) && parentSession ? [parentSession, ...(parent?.ancestors ?? [])] : []
    if (this.ancestors.length > 0 && (!parent || parent.traced)) {
      this.traced = this.#trace().catch((error) =>
        report(`Could not tell whom ${this.id} works for: ${causeOf(error)}`),
      )
    }
  }

  async #trace(): Promise<void> {
    const header = await headerOf(this.#ctx, conversationIdOf(this))
    const { parentSession } = header
    if (!isChildSession(header) || !parentSession || this.ancestors.includes(parentSession)) return
    this.ancestors = [...this.ancestors, parentSession]
    return this.#trace()
  }

  getWorkingDirectory(): string {
    return this.#ctx.get('workingDirectory')?.get(this.agent.session) ?? this.cwd
  }

  getWritableRoot(): string {
    const { session } = this.agent
    return this.#ctx.get('sandboxPolicy')?.resolve({ session }).workspaceRoot ?? this.getWorkingDirectory()
  }

  running(): boolean {
    return this.agent.status === 'running'
  }

  /** The host searches the whole log for it, so it is kept until the log says that it changed. */
  sandbox(): Sandbox {
    this.#sandbox ??= this.#ctx.get('sandboxPolicy')?.overrideOf(this.agent.session)
    return this.#sandbox ?? defaultSandbox(this.#ctx)
  }

  getPermissions(): Permissions {
    const sandbox = this.sandbox()
    if (sandbox === 'danger-full-access') return isAutoReviewed(this.#ctx, this.agent) ? 'auto' : sandbox
    this.#hasUnsandboxedTools ??= hasUnsandboxedTools(this.#ctx, this.agent)
    return this.#hasUnsandboxedTools ? `${sandbox}+unsandboxed` : sandbox
  }

  clearPermissionCache(): void {
    this.#sandbox = undefined
    this.#hasUnsandboxedTools = undefined
  }

  copyAgentPreset(sourceId: string): Promise<void> {
    return copyAgentPreset(this.#ctx, sourceId, this.agent)
  }

  runEmptyTurn(): Promise<void> {
    return runEmptyTurn(this.agent)
  }

  model(): Model | undefined {
    return findModel(this.agent)
  }

  startWith(model: Model): void {
    selectInitialModel(this.agent, model)
  }

  inbox(): ReturnType<Session['inbox']> {
    const { nextTurn, nextStep } = this.agent.inbox
    const inLane = (lane: Lane) => (message: DshMessage) => ({ id: message.id, lane, ours: isOurs(message) })
    const undecided = [...this.discarded].map((id) => ({ id, lane: 'turn' as const, ours: true }))
    return [...nextStep.map(inLane('step')), ...nextTurn.map(inLane('turn')), ...undecided]
  }

  hand(message: Outgoing, lane: Lane): void {
    // A disposed agent accepts input and loses it.
    if (this.#isUnloading() || this.#ctx.agents.get(this.id) !== this.agent) {
      throw new HuddleError('refused', 'The conversation is closing.')
    }
    this.agent[lane === 'turn' ? 'followup' : 'steer'](toDsh(message, this.agent.session.header))
  }

  takeBack(messageId: string): boolean {
    this.isTakingBack = true
    try {
      return this.agent.inbox.remove(messageId)
    } finally {
      this.isTakingBack = false
    }
  }

  async flush(): Promise<void> {
    await this.#ctx.get('sessions')?.flush(this.agent.session)
  }

  stop(): void {
    this.agent.cancel({ kind: 'user' }, { keepInbox: true })
  }
}

/** Gives each agent one `DshSession`, for as long as the agent lives. */
export class Sessions {
  readonly isUnloading: () => boolean
  readonly #ctx: Context
  readonly #known = new WeakMap<Agent, DshSession>()

  constructor(ctx: Context, isUnloading: () => boolean) {
    this.#ctx = ctx
    this.isUnloading = isUnloading
  }

  of(agent: Agent): DshSession {
    const known = this.#known.get(agent)
    if (known) return known
    const parent = this.find(agent.session.header.parentSession ?? '')
    const session = new DshSession(this.#ctx, this.isUnloading, agent, parent)
    this.#known.set(agent, session)
    return session
  }

  find(id: string): DshSession | undefined {
    const agent = this.#ctx.agents.get(id)
    return agent && this.of(agent)
  }
}

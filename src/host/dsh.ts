// The parts of dsh that the adapter touches, as plain shapes. Nothing is imported from the host at run time.
import type { Model } from '../ports/host.ts'
import type { Sandbox } from '../ports/log.ts'

export interface Block {
  type: string
  text?: string
  name?: string
  content?: readonly Block[]
  isError?: boolean
}

export interface DshMessage {
  id: string
  role: string
  content: readonly Block[]
  source: { kind: string; callId?: string; [key: string]: unknown }
  isError?: boolean
}

export interface EndReason {
  kind: string
  error?: { message?: string }
  reason?: { kind?: string }
}

export interface Streamed {
  type?: string
  chunk?: { type: string; reason?: { kind: string } }
}

interface EventData {
  'turn/start': { turn: number }
  'turn/end': { turn: number; reason: EndReason }
  'step/start': { turn: number; step: number }
  'user/message': DshMessage
  'assistant/chunk': Streamed
  'assistant/message': { message: DshMessage; interrupted?: boolean; stream?: readonly Streamed[] }
  'tool/call': { callId: string; name: string; arguments: string }
  'tool/result': { message: DshMessage }
  'tool/code-dispatch-start': { subCallId: string; name: string; arguments: unknown }
  'tool/code-dispatch': { subCallId: string; isError: boolean; content: readonly Block[] }
  /** The names of those two on 0.2. */
  'tool/ptc-dispatch-start': EventData['tool/code-dispatch-start']
  'tool/ptc-dispatch': EventData['tool/code-dispatch']
  'approval/asked': object
  'approval/decided': object
  'approval/policy': { policy: string }
  'sandbox/mode': { mode: Sandbox }
  'permission/preset': { preset: string }
  'agent-preset/selected': { agentPreset: string }
  'request/header': { header: { config: Model } }
  'session/title': { title: string }
  'compaction/end': { error?: unknown }
}

export type EventType = keyof EventData
export type DataOf<Type extends EventType> = EventData[Type]
export type DshEvent = { [Type in EventType]: { type: Type; data: EventData[Type] } }[EventType]

export interface Header {
  id: string
  version: number
  createdAt: number
  cwd?: string
  origin?: string
  parentSession?: string
  agentPreset?: string
}

export interface DshSession {
  id: string
  header: Header
  /** Gone on 0.2. */
  events?: readonly DshEvent[]
  requestHeader(): { config: Model } | undefined
  append(type: string, data: object): void
}

export interface Agent {
  id: string
  status: 'idle' | 'running'
  session: DshSession
  ctx: Context
  inbox: { nextTurn: readonly DshMessage[]; nextStep: readonly DshMessage[]; remove(id: string): boolean }
  /** From 0.2.1 on. */
  model?: { current(): Model | undefined; select(model: Model): void }
  followup(message: DshMessage): void
  steer(message: DshMessage): void
  inject(message: DshMessage): void
  cancel(cause: { kind: string }, options: { keepInbox: boolean }): void
}

export interface ResumeOptions {
  resumeSessionId: string
  agentOptions?: Pick<Model, 'provider' | 'model'>
  setup?(agentCtx: Context): Promise<void>
}

export interface Agents {
  get(id: string): Agent | undefined
  list(): Agent[]
  resume(options: ResumeOptions): Promise<{ agent: Agent }>
}

export interface ToolDefinition {
  name: string
  parameters: { properties?: object }
}

export interface Execution {
  callId: string
  rootCallId: string
  name: string
  arguments: unknown
  agent?: Agent
  /** From 0.2.3-alpha.3 on. */
  definition?: ToolDefinition
  /** Set for a call nested in run_code. */
  parent?: unknown
  signal: AbortSignal
}

export interface StoredLog {
  meta: Header
  events: readonly DshEvent[]
}

type Rpc<Payload, Value> = (request: { rpcId: string; payload: Payload }) => Promise<{
  result: { ok: true; value: Value } | { ok: false; error: { code: string; message: string } }
}>

export interface CreateRequest {
  workspaceId?: string
  cwd?: string
  agentPreset?: string
}

interface CachedProjections {
  values: { title?: string | null; sessionListMetadata?: { blank: boolean; lastPromptAt: number | null } }
}

interface JobView {
  id: string
  label: string
  status: string
  owner?: string
  ownerSession?: string
}

/** Any of these may be missing, depending on the host's version and profile. */
export interface Services {
  agents: Partial<Agents>
  loader: { await(): Promise<void>; entries(): Iterable<{ disabled: boolean; options: { name: string } }> }
  commands: { register(command: object): void }
  sessions: { flush(session: DshSession): Promise<unknown> }
  sessionQuery: {
    listSessions(): Promise<{ header: Header }[]>
    /** New on 0.2. */
    observeSession?(
      id: string,
      options: { projectionMode: 'none' },
    ): Promise<Pick<StoredLog, 'events'> & { header: Header } & Disposable>
  }
  /** On 0.2 it has neither, and hands out locked handles instead. */
  sessionPersistence: {
    inspect?(id: string): Promise<StoredLog>
    readFrom?(id: string, seq: number): Promise<StoredLog>
    open?: unknown
    config?: { root?: unknown }
  }
  sessionProjectionCache: { cachedSnapshot?(header: Header): CachedProjections | undefined }
  /** Its method replaces `cachedSnapshot` in 0.3. */
  sessionProjections: { getProjectionsFromCache?(header: Header, keys: string[]): CachedProjections | undefined }
  sessionTitle: { rename(session: DshSession, title: string): void }
  apiProxy: { sessions: { create: Rpc<CreateRequest, { sessionId: string }> } }
  /** Replaces `apiProxy` on 0.2. */
  sessionController: {
    create(request: CreateRequest): Promise<{ sessionId: string }>
    resolveAgent(id: string): Promise<{ agent: Agent } | { error: Error & { code: string } }>
  }
  agentPresets: {
    resolve(id?: string): Promise<{ id: string }>
    mount(agentCtx: Context, id: string): Promise<unknown>
    recompose?(agentCtx: Context, id: string): Promise<unknown>
    /** On 0.2 and later, in place of `recompose`. It also logs the choice. */
    select?(agent: Agent, id: string): Promise<unknown>
  }
  /** `registerAuto` exists on the hosts that have the `auto` preset. */
  permissionPresets: { registerAuto?: unknown; current(session: DshSession): string }
  agentDefaultModel: { currentSelection(): Model }
  workspaceRegistry: {
    archivedSessionIds: readonly string[]
    resolveByPath(path: string): Promise<{ id: string } | undefined>
  }
  sandboxPolicy: {
    defaultMode: Sandbox
    overrideOf(session: DshSession): Sandbox | undefined
    resolve(request: { session: DshSession }): { workspaceRoot: string }
  }
  codeRuntime: { config?: { maxWallMs?: number } }
  /** Replaces `codeRuntime` on 0.2. */
  ptcRuntime: { timeout?: { defaultMs: number; maxMs: number } }
  /** From 0.2.1 on, a session can move away from the folder that it began in. */
  workingDirectory: { get(session: DshSession): string; set(agent: Agent, path: string): Promise<string> }
  /** On 0.2 a caller is a session id, `owner` replaces `ownerSession`, and `events` replaces `onJobsChanged`. */
  jobs: {
    list(caller: Agent | string | undefined): JobView[]
    kill(id: string, caller: Agent | string | undefined, reason: string): unknown
    onJobsChanged?(listener: (owner: Agent | undefined) => void): () => void
    events?: { subscribe(filter: { owners: 'all' }, listener: (event: { job?: JobView }) => void): () => void }
  }
  headlessStartup: object
}

export interface Context {
  fiber: { state: number }
  agents: Agents
  tools: {
    register(tool: object): () => void
    get(name: string, agent: Agent): ToolDefinition | undefined
    /** Unlike `get`, it also sees the tools of a program. From 0.4 on. */
    getRegistration?(name: string, agent: Agent): ToolDefinition | undefined
    /** `getAll` replaces it in 0.2.3-alpha.3. */
    schemas?(agent: Agent): { name: string }[]
    getAll?(agent: Agent): readonly ToolDefinition[]
    restrict(filter: { deny: string[] }): void
    guard(getDenialReason: (call: { name: string }) => string | undefined): void
  }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Each listener states the arguments of its own event. */
  on<Args extends unknown[]>(
    event: string,
    listener: (...args: Args) => unknown,
    options?: { prepend: boolean },
  ): () => void
  effect(setUp: () => () => unknown): void
}

/** Cordis's state of a plugin that is being taken down, for a reload or a shutdown. */
const UNLOADING = 5

/**
 * Tells whether this load of the plugin is ending or over. At a shutdown the root's state changes before any disposer runs,
 * and on 0.4 before the plugin's own. A change of config leaves both as they are, and gives the next load the same context.
 */
export function watchUnloading(ctx: Context): () => boolean {
  let isOver = false
  ctx.effect(() => () => {
    isOver = true
  })
  const fibers = [ctx.fiber, rootOf(ctx).fiber]
  return () => isOver || fibers.some(({ state }) => state === UNLOADING)
}

/** From 0.2.3 on the root is under a symbol, and reading `root` throws. */
export const rootOf = (ctx: Context): Context => Reflect.get(ctx, Symbol.for('cordis.root')) ?? Reflect.get(ctx, 'root')

/** Subagents and `/side` chats are hidden from the sidebar and act for their parent. A fork is independent. */
export const isChildSession = ({ origin }: Header): boolean => origin === 'subagent' || origin === 'side'

export function lastOf<Type extends EventType>(events: readonly DshEvent[], type: Type): DataOf<Type> | undefined {
  return events.findLast((event) => event.type === type)?.data as DataOf<Type> | undefined
}

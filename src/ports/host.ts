// What the core needs of a host. src/host/ implements it for dsh.
import type { Background } from './background.ts'
import type { Entry, Input, Log, Sandbox } from './log.ts'
import type { Permissions } from './permissions.ts'

/** `web` can open closed conversations and `host` cannot. A `job` ends with its one task. A `shell` has no conversations. */
export type Role = 'web' | 'host' | 'job' | 'shell'

export interface Host {
  readonly role: Role
  /** Undefined for a host without subagents and background jobs. */
  readonly background?: Background
  /** Every stored session but subagents. Slow: keep it off the path of a call that succeeds. */
  list(): AsyncIterable<Listed>
  /** Identifies the storage that `list` reads. Processes with different roots list different sessions. */
  getSessionRoot?(): string
  /** Undefined where the host cannot tell. */
  archived(): readonly string[] | undefined
  /** Reads an open or closed session, and never opens one. */
  log(id: string): Promise<Log>
  session(id: string): Session | undefined
  sessions(): Session[]
  /** Opens a conversation as the person would. Throws `refused` while another process has it. */
  open(id: string): Promise<void>
  /** Creates a conversation with its creator's permissions. */
  create(request: {
    creator: Session
    cwd: string
    workingDirectory: string
    title?: string
    preset?: string
  }): Promise<Session>
  isWorkspace(path: string): Promise<boolean>
  /** Listeners run inside the host's own call: they may look at a session, but change it only later. */
  on(listener: (event: HostEvent) => void): void
  /** Runs before this process opens a stored session, the latest guard first. A rejection keeps it closed. */
  beforeOpening(guard: (id: string) => Promise<void>): void
  /** Has the last word on each message of ours that a step is about to take. */
  beforeTaking(admit: (session: Session, messageId: string) => Promise<boolean>): void
  /** Runs only for a step that makes a model request anyway, so what it adds costs none. */
  beforeRequest(add: (step: Step) => Promise<Additions>): void
  /** Which of the host's capabilities were found, for diagnosis. */
  probes(): Record<string, string>
}

/** `title` and `blank` come from a cache, and may be stale or unknown. */
export interface Listed {
  id: string
  cwd: string
  createdAt: number
  activeAt: number
  title: string | undefined
  blank: boolean | undefined
}

/** A session that is open in this process. */
export interface Session {
  readonly id: string
  /** The workspace that it belongs to. It never changes. */
  readonly cwd: string
  readonly createdAt: number
  /** For a subagent or a side chat, those who delegated to it, nearest first. Empty for a conversation. */
  readonly ancestors: readonly string[]
  /** Where its relative paths start now, such as a worktree that it has entered. */
  getWorkingDirectory(): string
  /** The directory that `workspace-write` lets it write. */
  getWritableRoot(): string
  running(): boolean
  sandbox(): Sandbox
  /** What messages are checked against: `sandbox`, and also review and the tools of its agent preset. */
  getPermissions(): Permissions
  /** Switches a session that has had no turn to the agent preset of `sourceId`. */
  copyAgentPreset(sourceId: string): Promise<void>
  /** Ends its blank state without a model request. */
  runEmptyTurn(): Promise<void>
  /** Its selected model, or that of its latest request. */
  model(): Model | undefined
  /** Chooses the model of a session that has made no request yet. */
  startWith(model: Model): void
  /** What waits in the host's own queue. */
  inbox(): { id: string; lane: Lane; ours: boolean }[]
  hand(message: Outgoing, lane: Lane): void
  /** Returns false if it is no longer there to take. */
  takeBack(messageId: string): boolean
  /** Resolves once the log is on disk. */
  flush(): Promise<void>
  /** As if the person pressed Stop. */
  stop(): void
}

/** The conversation that a session is, or works for. It may be closed. */
export const conversationIdOf = (session: Session): string => session.ancestors.at(-1) ?? session.id

export interface Model {
  provider: string
  model: string
  reasoningEffort?: string
}

/** A turn of its own, or the next step of the running one. Both wake an idle session. */
export type Lane = 'turn' | 'step'

/** Every id of ours starts with this, which is how a message is recognised after a restart. */
export const MESSAGE_ID_PREFIX = 'huddle-'

export interface Outgoing {
  id: string
  text: string
  /** The session that the host shows as its author. Without one it is shown as a notice. */
  relayedFrom?: string
  summary: string
}

export interface Step {
  session: Session
  /** Counts from 1 in each turn. */
  number: number
  inputs: Input[]
}

/** Messages to log around the step's own inputs. */
export interface Additions {
  before?: Outgoing[]
  after?: Outgoing[]
}

export type SessionEvent = { session: Session } & (
  | { type: 'opened' }
  | { type: 'running'; running: boolean }
  | { type: 'entry'; entry: Entry }
  /** The person stopped a running turn. */
  | { type: 'stopped' }
  /** The person deleted or edited a message of ours in the queue. */
  | { type: 'deleted'; messageId: string }
  | { type: 'edited'; messageId: string; text: string }
)

export type HostEvent =
  | SessionEvent
  /** Also raised when an opening fails. Never raised while the host shuts down. */
  | { type: 'closed'; id: string }
  | { type: 'archived'; ids: string[]; archived: boolean }

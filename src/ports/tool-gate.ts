// Seeing, and stopping, the tool calls of every session in this process.
import type { Session } from './host.ts'
import type { Input } from './log.ts'
import type { Provenance } from './provenance.ts'

/** Hooks also see subagents, and each call nested in a program. One that throws is reported, and the call goes on. */
export interface ToolGate {
  /** Runs before the host asks for any approval. The first objection denies the call. */
  beforeTool(hook: (use: ToolUse) => Objection): void
  /** Every hook runs, also for a denied call. The first objection takes the place of the result. */
  afterTool(hook: (use: ToolUse, outcome: Outcome) => Objection): void
  /** Runs for each message of ours in a step, such as a late answer. A returned text replaces the message's. */
  beforeLogging(filter: (session: Session, input: Input) => Promise<string | undefined>): void
  readonly provenance: Provenance
  factsOf(tool: string, session: Session | undefined): ToolFacts
  /** The call that a model would make to run this script. */
  shellCall(script: string, cwd: string): ToolCall
}

export interface ToolFacts {
  /** Whether its calls have a `script`, and whether they have `writes`. */
  runs: boolean
  writes: boolean
  /** It is one of the host's own tools, and known not to return another session's text. */
  isLocal: boolean
  /** The session is open, and has no such tool now. */
  missing: boolean
}

/** The text that the model gets instead, or nothing. */
export type Objection = string | undefined | Promise<string | undefined>

/** One object for both hooks of a call. */
export interface ToolUse {
  readonly session: Session
  readonly tool: string
  /** A program that the model wrote makes this call, and gets its result. */
  readonly nested: boolean
  /** Worked out on first use. */
  readonly call: ToolCall
}

export interface Outcome {
  /** False if it was denied, or cancelled before it began. */
  readonly ran: boolean
  readonly failed: boolean
  /** Worked out on each use. */
  readonly text: string
}

/** A tool call, whichever host made it. */
export interface ToolCall {
  tool: string
  args: unknown
  /** The folder in which it runs, unless `shell` has moved. */
  cwd: string
  script?: { text: string; dialect: 'sh' | 'powershell' }
  /** Set where the script runs in a shell that outlives the call. */
  shell?: LastingShell
  /** The files that a file tool would write. */
  writes?: string[]
}

/** Whoever needs the shell's folder follows `moves` from `cwd`, and writes the outcome back. */
export interface LastingShell {
  cwd: string
  /** Scripts that have run since `cwd` was right and may have changed it, oldest first. */
  moves: string[]
}

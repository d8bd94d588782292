// A conversation's log, in words that are the same on every host.

export const SANDBOXES = ['read-only', 'workspace-write', 'danger-full-access'] as const
export type Sandbox = (typeof SANDBOXES)[number]

/** What the user selects for a conversation. `auto` is full access with a model's review of each tool call. */
export type PermissionMode = Sandbox | 'auto'

export type Ending = { kind: 'completed' } | { kind: 'stopped' | 'failed'; cause: string }

export type Entry =
  | { type: 'turn-start'; turn: number }
  | { type: 'step'; turn: number; step: number }
  | ({ type: 'input' } & Input)
  /** What the model wrote in one step. A closing one calls no tool, so the turn could end with it. */
  | { type: 'output'; text: string; thinking: string; tools: string[]; closing: boolean }
  /** `nested` calls come from a program that the model wrote; `program` marks the call that runs it. */
  | { type: 'call'; id: string; tool: string; args: unknown; nested: boolean; program: boolean }
  /** `blocked` marks a shell command that was not found or that the sandbox denied, which is no failure of the tool. */
  | { type: 'result'; call: string; text: string; failed: boolean; blocked?: true }
  | { type: 'approval'; waiting: boolean }
  | { type: 'turn-end'; ending: Ending }
  | { type: 'title'; title: string }
  | { type: 'permissions' }
  | { type: 'compacted' }

export interface Input {
  id: string
  /** `huddle` is a message of ours; `context` is whatever the host or another plugin adds. */
  from: 'person' | 'huddle' | 'context'
  /** The session or background job that a `context` input comes from. */
  sourceId?: string
  text: string
}

export interface Log {
  title: string | undefined
  /** It has never had a turn. */
  blank: boolean
  /** The tools of an agent preset are known only while the session is open, so this leaves them out. */
  sandbox: PermissionMode
  eventCount: number
  /** Lazy, so that a look at the end of a long log stays cheap. */
  newestFirst(): Iterable<Entry>
}

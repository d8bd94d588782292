// How models and people reach us through a host: tools and slash commands.
import type { Session } from './host.ts'

export interface Surfaces {
  /** Both throw when the name is taken. */
  addTool(tool: ToolSpec): void
  addCommand(command: CommandSpec): void
}

export interface ToolSpec {
  name: string
  description: string
  /** JSON Schema, for the model to read. The host does not enforce it. */
  parameters: object
  result: 'json' | 'text'
  /** Whether several calls in one step may run side by side. */
  parallel: boolean
  run(args: unknown, call: Call): Promise<object | string>
}

export interface Call {
  session: Session
  signal: AbortSignal
  /** Whether the signal fired because the caller was stopped, rather than for a shutdown. */
  stopped(): boolean
  /** When the host would end the program that makes this call. */
  deadline: number
  /** Resolves true once the result is in the caller's log on disk, and false if it never gets there. */
  recorded(): Promise<boolean>
}

export interface CommandSpec {
  name: string
  description: string
  hint: string
  run(input: string, session: Session): Promise<string>
}

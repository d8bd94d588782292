// What sidecars need of a host: a subagent in a folder of its own, whose end wakes nobody.
import type { Session } from './host.ts'
import type { Sandbox } from './log.ts'

export interface Children {
  /** Takes the parent's model and tools as they are now. The child may start later, after the parent has closed. */
  of(parent: Session): Promise<(request: ChildRequest) => Promise<Child>>
  /** The host is shutting down or unloading us, which may end a child before we are told to close. */
  isClosing(): boolean
  /** The files that a logged call of one of the host's editing tools writes. */
  writtenBy(tool: string, args: unknown, cwd: string): string[]
}

export interface ChildRequest {
  /** The id that its session is to have. */
  id: string
  title: string
  /** Also its writable root. */
  cwd: string
  sandbox: Sandbox
}

/** It has no tool that messages or delegates, and is never granted an approval. */
export interface Child {
  /** Runs its one task. However that ends, the child is closed and its log is on disk afterwards. */
  run(task: { id: string; text: string }, signal: AbortSignal): Promise<void>
  confine(sandbox: Sandbox): void
}

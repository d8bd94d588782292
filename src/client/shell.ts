// What the page needs of the app around it. dsh/adapter.tsx provides it before anything is drawn.
import type { Args, CallName, Result } from '../api/protocol.ts'

export interface Shell {
  /** Rejects with the plugin's own words, or with `Unreachable`. */
  call<Name extends CallName>(name: Name, args: Args<Name>, signal?: AbortSignal): Promise<Result<Name>>
  translate(key: string, values?: Record<string, unknown>): string
  openConversation(id: string): void
}

export class Unreachable extends Error {}

export let shell: Shell

export function provideShell(provided: Shell): void {
  shell = provided
}

// What selectors see of a call or a text. Each part is worked out on first use and shared by all of them.

import type { ToolCall } from '../ports/tool-gate.ts'
import { type Change, changesOf } from './changes/locate.ts'
import { Disk } from './disk.ts'
import { gitCall } from './shell/options.ts'
import { Script } from './shell/script.ts'

/** A result's text, the text of a step's messages, or a call's arguments. */
export class TextView {
  readonly #source: unknown
  #values?: string[]
  #folded?: string
  #json?: TextView

  constructor(source: unknown) {
    this.#source = source
  }

  get values(): string[] {
    this.#values ??= leavesOf(this.#source)
    return this.#values
  }

  /** All values in lower case, kept apart so that no match spans two. */
  get folded(): string {
    this.#folded ??= this.values.join('\0').toLowerCase()
    return this.#folded
  }

  get json(): TextView {
    this.#json ??= new TextView(JSON.stringify(this.#source))
    return this.#json
  }
}

/** Make one per call: it remembers what it saw on disk. */
export class CallView {
  readonly args: TextView
  readonly disk: Disk
  readonly call: ToolCall
  #script?: Script
  #lines?: TextView
  #changes?: Change[]

  constructor(call: ToolCall, platform: NodeJS.Platform = process.platform) {
    this.call = call
    this.args = new TextView(call.args)
    this.disk = new Disk(platform)
  }

  get script(): Script | undefined {
    const { script, shell, cwd } = this.call
    if (!script || this.#script) return this.#script
    if (shell) {
      for (const move of shell.moves.splice(0)) {
        const { endsIn } = new Script(move, script.dialect, shell.cwd, this.disk)
        // A `cd` that failed left the shell where it was.
        if (this.disk.isFolder(endsIn)) shell.cwd = endsIn
      }
    }
    this.#script = new Script(script.text, script.dialect, shell?.cwd ?? cwd, this.disk)
    return this.#script
  }

  /** Each command that would run, unquoted and singly spaced. */
  get lines(): TextView {
    this.#lines ??= new TextView([
      ...new Set(
        this.script?.runs.flatMap(({ name, args }) => {
          const line = [name, ...args].join(' ')
          return name === 'git' ? [line, [name, ...gitCall(args).rest].join(' ')] : line
        }),
      ),
    ])
    return this.#lines
  }

  get changes(): Change[] {
    this.#changes ??= changesOf(this.call, this.script, this.disk)
    return this.#changes
  }
}

function leavesOf(source: unknown): string[] {
  const leaves: string[] = []
  const pending = [source]
  for (const value of pending) {
    if (typeof value !== 'object') {
      if (value !== undefined) leaves.push(String(value))
    } else for (const child of Object.values(value ?? {})) pending.push(child)
  }
  return leaves
}

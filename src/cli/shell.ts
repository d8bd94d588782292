// What every subcommand runs in: the store opened without a host, who is calling, and Ctrl-C.
import { closeSync, existsSync, openSync } from 'node:fs'
import { join } from 'node:path'
import type { Command } from 'commander'
import { causeOf, HuddleError } from '../errors.ts'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { insider, onlooker, outsider } from '../operations/outside.ts'
import { openShell } from '../operations/shell.ts'
import { defaultStateDir, expandPath } from '../paths.ts'
import { EXIT, print, warn } from './output.ts'

export interface SharedOptions {
  json?: boolean
  as?: string
  stateDir?: string
}

export interface Shell {
  huddle: Huddle
  json: boolean
  /** Aborts on Ctrl-C and on SIGTERM. */
  interrupted: AbortSignal
  /** The caller of an operation that writes. `name` stands in for a missing --as. */
  speaker(name?: string): Promise<Caller>
  /** The caller of an operation that only reads. */
  viewer(): Promise<Caller>
  /** Prints `data` under --json, and otherwise the lines. Rejects with an OutputError. */
  show(data: unknown, lines: () => string[]): Promise<void>
}

/** Without `create`, a missing store is an error: it is far more often a wrong folder than a first use. */
export async function inShell(
  command: Command,
  work: (shell: Shell) => Promise<void>,
  { create = false } = {},
): Promise<void> {
  const { json = false, as, stateDir } = command.optsWithGlobals<SharedOptions>()
  const session = process.env.DSH_SESSION_ID?.trim()
  if (session && as !== undefined) warn('--as is ignored: inside a conversation, this command speaks as that one.')
  const huddle = await openAt(stateDir ? expandPath(stateDir) : defaultStateDir(), create)
  const interruption = new AbortController()
  // Once only, so that a second Ctrl-C ends the process whatever it is waiting for.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      process.exitCode = EXIT[signal]
      interruption.abort()
    })
  }
  try {
    await work({
      huddle,
      json,
      interrupted: interruption.signal,
      speaker: (name = 'shell') => (session ? insider(huddle, session) : outsider(huddle, as ?? name, process.cwd())),
      viewer: async () => (session ? insider(huddle, session) : onlooker(as ?? 'shell', process.cwd())),
      show: (data, lines) => print(...(json ? [JSON.stringify(data)] : lines())),
    })
  } finally {
    await huddle.close()
  }
}

async function openAt(stateDir: string, create: boolean): Promise<Huddle> {
  const file = join(stateDir, 'huddle.db')
  if (existsSync(file)) checkWritable(file)
  else if (!create) {
    throw new HuddleError(
      'store',
      `There is no store at ${file}. Start dsh with the plugin once, or say where it is with DSH_HOME or --state-dir.`,
    )
  }
  return openShell(stateDir)
}

/** Some sandboxes refuse only a real opening. This one comes before SQLite's, whose locks it would drop. */
function checkWritable(file: string): void {
  try {
    closeSync(openSync(file, 'r+'))
  } catch (cause) {
    throw new HuddleError(
      'store',
      `This process may not write to the store (${causeOf(cause)}). ` +
        'From a sandbox, use the conversation_* tools in dsh, or dsh-huddle mcp in other agents.',
      { cause },
    )
  }
}

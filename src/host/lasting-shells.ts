// dsh's persistent shells keep their folder between calls. This keeps what it takes to find that folder, without parsing.
import type { LastingShell, Outcome } from '../ports/tool-gate.ts'
import type { Agent, Context, Execution } from './dsh.ts'
import type { DshSession } from './session.ts'
import { findTool } from './tool-registry.ts'

const MAY_MOVE = /\b(cd|chdir|sl|pushd|popd|(set|push|pop)-location)\b/i
const WAS_RESET = /The persistent \w+ shell was reset; the next \w+ call starts from the workspace[^\n]*\s*$/
/** Bounds what is kept for a session that nobody looks at. */
const MAX_MOVES = 100

export class LastingShells {
  readonly #ctx: Context
  readonly #shells = new WeakMap<Agent, LastingShell>()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  /** The one-shot tools have the same names, and differ in taking a `workdir`. */
  of({ name, definition }: Execution, session: DshSession): LastingShell | undefined {
    if (name !== 'bash' && name !== 'pwsh') return undefined
    const { agent } = session
    const takes = (definition ?? findTool(this.#ctx, name, agent))?.parameters.properties
    if (!takes || 'workdir' in takes) return undefined
    const shell = this.#shells.get(agent) ?? { cwd: session.getWorkingDirectory(), moves: [] }
    this.#shells.set(agent, shell)
    return shell
  }

  /** After a call has run. */
  follow(exec: Execution, session: DshSession, outcome: Outcome): void {
    const shell = this.of(exec, session)
    const script = (exec.arguments as { command?: unknown } | null)?.command
    if (!shell || typeof script !== 'string' || script.trim() === '') return
    // The tool fails only by losing its shell: a command's own failure is an ordinary result.
    if (outcome.failed || WAS_RESET.test(outcome.text.slice(-500))) this.#shells.delete(session.agent)
    else if (MAY_MOVE.test(script) && shell.moves.push(script) > MAX_MOVES) shell.moves.shift()
  }
}

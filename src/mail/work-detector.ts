// Decides which tool calls are work. A turn without work counts toward `maxIdleHops`.
import { hash } from 'node:crypto'
import type { Entry } from '../ports/log.ts'
import { BoundedMap } from './bounded-map.ts'

const MAX_REMEMBERED_CALLS = 1000

/** This plugin's tools, and the host's that only plan or list. */
const COORDINATION_TOOL =
  /^(?:(?:conversation|nest|sidecar)_|(?:todo_write|job_list|list_agents|get_goal|schedule_list)$)/
/** A shell command that only waits, prints a constant or runs this plugin's CLI. */
const COORDINATION_COMMAND = /^\s*(?:(?:npx\s+)?dsh-huddle\s|(?:sleep|echo|true)\b[^|;&<>`$\n]*$)/

type Call = Extract<Entry, { type: 'call' }>

/** Follows the entries of one session. */
export class WorkDetector {
  /** The fingerprint of each call that has no result yet. */
  readonly #pendingCalls = new BoundedMap<string>(MAX_REMEMBERED_CALLS)
  readonly #completedCalls = new BoundedMap<true>(MAX_REMEMBERED_CALLS)

  /** True for the result of a call that succeeded, unless the chain already had that call with that result. */
  recordEntry(entry: Entry, chainId: string): boolean {
    if (entry.type === 'call') {
      const fingerprint = toCallFingerprint(entry)
      if (fingerprint) this.#pendingCalls.set(entry.id, fingerprint)
    }
    if (entry.type !== 'result') return false
    const callFingerprint = this.#pendingCalls.get(entry.call)
    this.#pendingCalls.delete(entry.call)
    if (!callFingerprint || entry.failed || entry.blocked) return false
    // Times, durations and counters differ between two runs of one command without showing progress.
    const fingerprint = hash('sha1', `${chainId} ${callFingerprint} ${entry.text.replace(/\d+/g, '0')}`)
    const isRepeat = this.#completedCalls.has(fingerprint)
    this.#completedCalls.set(fingerprint, true)
    return !isRepeat
  }
}

/** Undefined for a call that is never work. The calls that a program makes are logged separately. */
function toCallFingerprint({ tool, args, program }: Call): string | undefined {
  if (program || COORDINATION_TOOL.test(tool)) return undefined
  // `description` is a caption for the user, which models reword freely.
  const { description: _caption, ...parameters } = parseArguments(args)
  if (typeof parameters.command === 'string' && COORDINATION_COMMAND.test(parameters.command)) return undefined
  const sortedKeys = Object.keys(parameters).sort()
  return hash('sha1', JSON.stringify([tool, sortedKeys.map((key) => [key, parameters[key]])]))
}

function parseArguments(args: unknown): Record<string, unknown> {
  try {
    return { ...(typeof args === 'string' ? JSON.parse(args) : args) }
  } catch {
    return { args }
  }
}

// The evidence trail: one line for each tool call, within a fixed size.
import type { Entry } from '../ports/log.ts'
import { clip, plural } from '../text.ts'

const MAX_EVIDENCE_BYTES = 8000
const GAP_BYTES = 80

export interface Deed {
  tool: string
  args: unknown
  result?: { text: string; failed: boolean }
}

export function deedsIn(entries: Entry[]): Deed[] {
  const deeds: Deed[] = []
  const open = new Map<string, Deed>()
  for (const entry of entries) {
    if (entry.type === 'call') {
      const deed = { tool: entry.tool, args: entry.args }
      deeds.push(deed)
      open.set(entry.id, deed)
    } else if (entry.type === 'result') Object.assign(open.get(entry.call) ?? {}, { result: entry })
  }
  return deeds
}

/** A model's own call is logged as the text that it wrote, which need not be JSON. */
export function argumentsOf({ args }: Deed): unknown {
  try {
    return typeof args === 'string' ? JSON.parse(args) : args
  } catch {
    return args
  }
}

/** A command's verdict is at the end of its output, so both ends are kept. */
function ends(text: string, max: number): string {
  const flat = (text.length > 20 * max ? `${text.slice(0, 10 * max)} ${text.slice(-10 * max)}` : text)
    .replace(/\s+/g, ' ')
    .trim()
  return flat.length > max ? `${flat.slice(0, max / 2)}…${flat.slice(1 - max / 2)}`.toWellFormed() : flat
}

function lineFor(deed: Deed): string {
  const args = argumentsOf(deed)
  const { command, description } = (args ?? {}) as Record<string, unknown>
  const gist = [command, description, args].find((field) => typeof field === 'string') ?? JSON.stringify(args) ?? ''
  const call = `- ${clip(deed.tool, 60)}(${clip(gist.slice(0, 2000), 160)})`
  const { result } = deed
  return result
    ? `${call} → ${result.failed ? 'ERROR: ' : ''}${ends(result.text, 400)}`
    : `${call} (no result recorded)`
}

/** Takes calls from both ends in turn: the first show the approach, and the last whether it worked. */
export function evidenceOf(deeds: Deed[]): string {
  if (deeds.length === 0) return '(no tool calls recorded)'
  const [first, last]: [string[], string[]] = [[], []]
  let room = MAX_EVIDENCE_BYTES - GAP_BYTES
  while (first.length + last.length < deeds.length) {
    const fromEnd = last.length <= first.length
    const line = lineFor(deeds.at(fromEnd ? -1 - last.length : first.length) as Deed)
    room -= Buffer.byteLength(line) + 1
    if (room < 0) break
    if (fromEnd) last.unshift(line)
    else first.push(line)
  }
  const left = deeds.length - first.length - last.length
  return [...first, ...(left > 0 ? [`… ${plural(left, 'call')} left out; sidecar_log has all …`] : []), ...last].join(
    '\n',
  )
}

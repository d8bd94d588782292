// Results go to standard output, everything else to standard error, and the outcome into the exit code.
import { fstatSync, writeFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { causeOf } from '../errors.ts'
import { clip } from '../text.ts'

export const EXIT = { refused: 1, failed: 2, timedOut: 3, held: 4, outputFailed: 5, SIGINT: 130, SIGTERM: 143 } as const

export class OutputError extends Error {
  override readonly name = 'OutputError'

  constructor(cause: unknown) {
    super(`Cannot write to standard output (${causeOf(cause)}).`, { cause })
  }
}

/** An 'error' event without a listener ends the process. `writeOutput` reports its own failures. */
export function ignoreStreamErrors(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
}

/** Resolves once all of `text` is written to standard output, and otherwise rejects with an OutputError. */
export async function writeOutput(text: string): Promise<void> {
  const { stdout } = process
  if (!text) return
  try {
    // For a file, the stream ignores a partial write, which is how a disk that fills up first fails.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text)
    else await promisify<string, void>(stdout.write.bind(stdout))(text)
  } catch (cause) {
    throw new OutputError(cause)
  }
}

/** A model's text must not drive the person's terminal. A pipe gets it unchanged. */
const safeFor = (stream: NodeJS.WriteStream, text: string) =>
  stream.isTTY ? text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '\ufffd') : text

export function print(...lines: string[]): Promise<void> {
  const text = lines.map((line) => `${line}\n`).join('')
  return writeOutput(safeFor(process.stdout, text))
}

export function warn(text: string): void {
  process.stderr.write(safeFor(process.stderr, `dsh-huddle: ${text}\n`))
}

/** Keeps one line current on a terminal, and shows nothing elsewhere. Returns the way to remove it. */
export function showProgress(describe: () => string): () => void {
  const { stderr } = process
  if (!stderr.isTTY) return () => {}
  const startedAt = Date.now()
  const draw = (text: string) => stderr.write(`\r${safeFor(stderr, text)}\x1b[K`)
  const update = () =>
    draw(clip(`${describe()} (${Math.round((Date.now() - startedAt) / 1000)} s)`, (stderr.columns || 80) - 1))
  const timer = setInterval(update, 1000)
  update()
  return () => {
    clearInterval(timer)
    draw('')
  }
}

/** Pads every column but the last. */
export function table(rows: string[][]): string[] {
  const widths = rows.reduce<number[]>((max, row) => row.map((cell, at) => Math.max(cell.length, max[at] ?? 0)), [])
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  )
}

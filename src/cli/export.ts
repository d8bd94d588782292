// dsh-huddle export
import { open, rm } from 'node:fs/promises'
import type { Command } from 'commander'
import { causeOf, HuddleError } from '../errors.ts'
import { expandPath } from '../paths.ts'
import { print } from './output.ts'
import { inShell } from './shell.ts'

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write handles, links, the nest, rules and watches as JSON')
    .argument('[file]', 'a file that does not exist yet (default: standard output)')
    .action((file: string | undefined, _options, command) =>
      inShell(command, async ({ huddle, show }) => {
        const { exportAll } = await import('../operations/export.ts')
        const text = JSON.stringify(await exportAll(huddle), null, 2)
        if (!file || file === '-') return print(text)
        const path = expandPath(file)
        await writeNewFile(path, `${text}\n`).catch((cause) => {
          const advice = cause.code === 'EEXIST' ? ' Name a new file.' : ''
          throw new HuddleError('refused', `Nothing was written (${causeOf(cause)}).${advice}`, { cause })
        })
        await show({ path }, () => [`Wrote ${path}.`])
      }),
    )
}

/** Fails if `path` exists, and leaves no partial file. */
async function writeNewFile(path: string, text: string): Promise<void> {
  const handle = await open(path, 'wx', 0o600)
  try {
    await handle.writeFile(text).finally(() => handle.close())
  } catch (error) {
    await rm(path, { force: true })
    throw error
  }
}

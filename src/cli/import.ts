// dsh-huddle import
import type { Command } from 'commander'
import { HuddleError } from '../errors.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { FileOutcome } from '../operations/import.ts'
import { expandPath } from '../paths.ts'
import { EXIT, warn } from './output.ts'
import { inShell } from './shell.ts'

export function addImport(program: Command): void {
  program
    .command('import')
    .description('read an export, or the state of dsh-conversation-link, dsh-nest or dsh-sidecar')
    .argument('[file]', 'a file, or a folder with a state.json (default: wherever those plugins kept theirs)')
    .option('--restore', 'also bring back what was removed after an earlier import')
    .action((file: string | undefined, { restore }: { restore?: boolean }, command) => {
      // Imported links and nest relations count as the person's consent.
      if (process.env.DSH_SESSION_ID?.trim())
        throw new HuddleError('refused', 'Only the user may import. Ask them to run this in their own shell.')
      return inShell(
        command,
        async ({ huddle, show }) => {
          const files = await importFrom(huddle, file, restore)
          const { counted } = await import('../commands/imports.ts')
          await show({ files }, () =>
            files.map(({ path, added, known }) => {
              const before = known > 0 ? `; ${known} known already` : ''
              return `${path}: added ${counted(Object.entries(added)) || 'nothing'}${before}.`
            }),
          )
          if (files.length === 0) warn('No older plugin left anything in the usual places. Name a file.')
          for (const { path, problems } of files) for (const problem of problems) warn(`${path}: ${problem}`)
          if (files.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT.failed
        },
        { create: true },
      )
    })
}

async function importFrom(huddle: Huddle, file: string | undefined, restore?: boolean): Promise<FileOutcome[]> {
  const { importFile, takeOverDirectory, takeOverSidecars } = await import('../operations/import.ts')
  if (file) return [await importFile(huddle, expandPath(file), { restore })]
  // Only a host can tell whose a worktree is, so those wait for its next start.
  const options = { restore, everyFile: true, worktrees: false }
  return [...(await takeOverDirectory(huddle, options)), ...(await takeOverSidecars(huddle, options))]
}

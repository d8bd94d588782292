// dsh-huddle backup, dsh-huddle restore. Neither joins the huddle: a backup must not migrate the store, and a restore
// must work when the store does not open.
import type { Command } from 'commander'
import { HuddleError } from '../errors.ts'
import { defaultStateDir, expandPath } from '../paths.ts'
import { plural } from '../text.ts'
import { print } from './output.ts'
import type { SharedOptions } from './shell.ts'

function createAction<Result>(
  run: (stateDir: string, file: string) => Promise<Result>,
  formatLines: (result: Result) => string[],
) {
  return async (file: string, _options: unknown, command: Command) => {
    if (file === '-' || !file.trim()) throw new HuddleError('invalid', `<file> must be a path, found "${file}".`)
    const { json, stateDir } = command.optsWithGlobals<SharedOptions>()
    const result = await run(stateDir ? expandPath(stateDir) : defaultStateDir(), expandPath(file))
    await print(...(json ? [JSON.stringify(result)] : formatLines(result)))
  }
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy the whole store to a file, also while dsh runs')
    .argument('<file>', 'a file that does not exist yet')
    .action(
      createAction(
        async (stateDir, file) => (await import('../store/backup.ts')).createBackup(stateDir, file),
        ({ path, bytes }) => [`Wrote ${path} (${bytes} bytes).`],
      ),
    )
  program
    .command('restore')
    .description('replace the store with a backup, while no dsh runs')
    .argument('<file>', 'a backup, or a store that an earlier restore kept')
    .action(
      createAction(
        async (stateDir, file) => (await import('../operations/restore.ts')).restoreBackup(stateDir, file),
        ({ path, replacedPath, quietCount, failedCount }) =>
          [
            `Restored ${path}.`,
            replacedPath && `The replaced store is kept as ${replacedPath}. Delete it when you no longer need it.`,
            quietCount > 0 && `Made ${plural(quietCount, 'waiting message')} quiet, so that no work starts twice.`,
            failedCount > 0 && `Marked ${plural(failedCount, 'unfinished message')} as failed. See dsh-huddle log.`,
          ].filter((line) => typeof line === 'string'),
      ),
    )
}

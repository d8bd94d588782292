// dsh-huddle status
import type { Command } from 'commander'
import { status } from '../operations/status.ts'
import { count } from './input.ts'
import { table } from './output.ts'
import { inShell } from './shell.ts'

export function addStatus(program: Command): void {
  program
    .command('status')
    .description("see a conversation's progress without disturbing it")
    .argument('<target...>', 'a handle, title or id')
    .option('-n, --recent <count>', 'how many of its latest messages to show (default: 6)', count)
    .action((target: string[], { recent }: { recent?: number }, command) =>
      inShell(command, async ({ huddle, viewer, show }) => {
        const found = await status(huddle, await viewer(), { target: target.join(' '), recent })
        await show(found, () => table(rowsOf(found)))
      }),
    )
}

function rowsOf(found: Awaited<ReturnType<typeof status>>): string[][] {
  const rows: [string, string | number | undefined][] = [
    [found.handle, found.archived ? 'archived' : found.status],
    ['folder', found.cwd],
    ['turn', found.turn && `${found.turn}${found.step ? `, step ${found.step}` : ''}`],
    ['using', found.currentTool],
    ['waits for', found.waitingOn],
    ['pending', found.pending],
    ['last error', found.lastError],
    ['recent tools', found.recentToolNames?.join(', ')],
    ...(found.recentMessages ?? []).map(({ role, text }): [string, string] => [role, text]),
    ...found.messages.map(({ messageId, state, reason }): [string, string] => [
      'you sent',
      `${messageId}: ${state}. ${reason ?? ''}`,
    ]),
    ['note', found.note],
  ]
  return rows.filter(([, value]) => value).map(([label, value]) => [label, String(value)])
}

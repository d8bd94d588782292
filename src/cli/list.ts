// dsh-huddle list
import type { Command } from 'commander'
import { list } from '../operations/list.ts'
import { count } from './input.ts'
import { table, warn } from './output.ts'
import { inShell } from './shell.ts'

export function addList(program: Command): void {
  program
    .command('list')
    .description('list conversations, open ones first')
    .argument('[query...]', 'part of a title, a handle or an id')
    .option('--here', 'only those whose workspace is this folder')
    .option('-n, --limit <count>', 'how many (default: maxListed)', count)
    .action((query: string[], { here, limit }: { here?: boolean; limit?: number }, command) =>
      inShell(command, async ({ huddle, viewer, show, json }) => {
        const caller = await viewer()
        const listed = await list(huddle, caller, {
          query: query.join(' '),
          scope: here ? 'workspace' : 'all',
          limit: limit ?? huddle.settings.maxListed,
        })
        const conversations = listed.conversations.map((row) => ({ ...row, cwd: row.cwd ?? caller.self.cwd }))
        await show({ ...listed, conversations }, () =>
          table(conversations.map(({ handle, status, cwd, title }) => [handle, status, cwd, title ?? ''])),
        )
        if (json) return
        if (conversations.length === 0) warn('No conversation matches.')
        if (listed.more) warn(`${listed.more} more: narrow the query or raise --limit.`)
      }),
    )
}

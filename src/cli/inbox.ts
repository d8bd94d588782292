// dsh-huddle inbox
import type { Command } from 'commander'
import { frame } from '../mail/framing.ts'
import { inbox, markRead } from '../operations/inbox.ts'
import { secondsUpTo } from './input.ts'
import { EXIT, showProgress, warn } from './output.ts'
import { inShell } from './shell.ts'

const DAY_SECONDS = 86_400

export function addInbox(program: Command): void {
  program
    .command('inbox')
    .description('print the replies and late answers sent to you, and mark them read')
    .option('-w, --wait <seconds>', 'if there are none, wait this long for one', secondsUpTo(DAY_SECONDS))
    .option('--peek', 'leave them unread')
    .action(({ wait = 0, peek }: { wait?: number; peek?: boolean }, command) =>
      inShell(command, async ({ huddle, speaker, show, interrupted, json }) => {
        const caller = await speaker()
        const messages = await inbox(huddle, caller, {
          peek,
          deadline: Date.now() + wait * 1000,
          signal: interrupted,
        }).finally(wait ? showProgress(() => `Waiting for a message to ${caller.self.handle}`) : undefined)
        await show({ messages }, () =>
          messages.map(({ messageId }, at) => `${at > 0 ? '\n' : ''}${frame(huddle, messageId).text}`),
        )
        if (!peek && !interrupted.aborted) markRead(huddle, messages)
        if (messages.length > 0) return
        if (wait) process.exitCode ??= EXIT.timedOut
        if (!json) warn(`No unread messages for ${caller.self.handle}.`)
      }),
    )
}

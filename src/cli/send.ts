// dsh-huddle send
import { type Command, Option } from 'commander'
import { SEND_MODES, type SendRequest, send } from '../operations/send.ts'
import { messageFrom } from './input.ts'
import { EXIT, warn } from './output.ts'
import { inShell } from './shell.ts'

export function addSend(program: Command): void {
  program
    .command('send')
    .description('send a message without waiting for an answer')
    .argument('<target>', 'a handle, title or id')
    .argument('<message...>', 'the text, or - for standard input')
    .addOption(
      new Option(
        '--mode <mode>',
        'auto, steer: join the running turn; queue: wait for the next; inject: no wake',
      ).choices(SEND_MODES),
    )
    .option('--report', 'hand out work: its result comes to your inbox')
    .action(async (target: string, words: string[], options: Pick<SendRequest, 'mode' | 'report'>, command) => {
      const message = await messageFrom(words)
      await inShell(command, async ({ huddle, speaker, show }) => {
        const sent = await send(huddle, await speaker(), { target, message, ...options })
        if (sent.state === 'held') process.exitCode = EXIT.held
        else if (!sent.ok) process.exitCode = EXIT.failed
        const summary = `${sent.messageId} to ${sent.handle}: ${sent.state}. ${sent.note ?? ''}`.trim()
        await show(sent, () => [summary]).catch((error) => {
          // The message is stored, so the caller must not send it again.
          warn(summary)
          throw error
        })
      })
    })
}

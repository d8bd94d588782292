// dsh-huddle log
import type { Command } from 'commander'
import { identify } from '../directory/resolver.ts'
import { lookUp } from '../operations/caller.ts'
import { followTraffic, type LogLine, recentTraffic } from '../operations/log.ts'
import { onlooker } from '../operations/outside.ts'
import { clip } from '../text.ts'
import { count } from './input.ts'
import { inShell } from './shell.ts'

const MAX_EXCERPT = 160

export function addLog(program: Command): void {
  program
    .command('log')
    .description('show the messages between conversations')
    .argument('[conversation...]', 'only those from or to this one')
    .option('-n, --limit <count>', 'how many of the latest', count, 20)
    .option('-f, --follow', 'go on printing new messages and changes of state')
    .action((words: string[], { limit, follow }: { limit: number; follow?: boolean }, command) =>
      inShell(command, async ({ huddle, show, interrupted }) => {
        // As nobody, so that a caller can name itself too.
        const nobody = onlooker('-', process.cwd())
        const about = words.length > 0 ? (await lookUp(huddle, nobody, words.join(' '), identify)).id : undefined
        if (!follow) {
          const messages = recentTraffic(huddle, limit, about)
          return show({ messages }, () => messages.map(render))
        }
        // The bell alone does not keep a process alive.
        const alive = setInterval(() => {}, 2 ** 31 - 1)
        const ended = Promise.withResolvers<void>()
        const stop = followTraffic(
          huddle,
          limit,
          (line) => void show(line, () => [render(line)]).catch(ended.reject),
          about,
        )
        if (interrupted.aborted) ended.resolve()
        interrupted.addEventListener('abort', () => ended.resolve())
        await ended.promise.finally(() => {
          stop()
          clearInterval(alive)
        })
      }),
    )
}

function render({ sentAt, from = 'huddle', to, kind, state, text, reply, reason }: LogLine): string {
  const excerpt = (whole: string) => clip(whole.slice(0, MAX_EXCERPT * 10), MAX_EXCERPT)
  const outcome = reply ?? reason
  // Sweden writes local time as ISO 8601 does.
  const time = new Date(sentAt).toLocaleString('sv')
  return `${time} ${from} → ${to} ${kind}, ${state}: ${excerpt(text)}${outcome ? ` ⇒ ${excerpt(outcome)}` : ''}`
}

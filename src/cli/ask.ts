// dsh-huddle ask
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import type { Command } from 'commander'
import { conversationOf } from '../directory/conversations.ts'
import { envelopes, findEnvelope } from '../mail/messages.ts'
import { type Answer, ask, MAX_WAIT_SECONDS } from '../operations/ask.ts'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { waitingOn } from '../operations/status.ts'
import { messageFrom, secondsUpTo } from './input.ts'
import { EXIT, showProgress, warn } from './output.ts'
import { inShell } from './shell.ts'

const EXITS = { idle: 0, error: EXIT.failed, running: EXIT.timedOut, held: EXIT.held }

export function addAsk(program: Command): void {
  program
    .command('ask')
    .description('ask a question and print the answer')
    .argument('<target>', 'a handle, title or id')
    .argument('<question...>', 'the text, or - for standard input')
    .option('-t, --timeout <seconds>', 'how long to wait (default: askTimeoutSeconds)', secondsUpTo(MAX_WAIT_SECONDS))
    .addHelpText('after', '\nExit codes: 0 answered, 1 not asked, 2 failed, 3 timed out, 4 held, 5 output failed.')
    .action(async (session: string, words: string[], { timeout }: { timeout?: number }, command) => {
      const message = await messageFrom(words)
      await inShell(command, async ({ huddle, speaker, show, interrupted, json }) => {
        const caller = await speaker()
        // An answer that is not printed goes to the caller's inbox.
        const printed = Promise.withResolvers<boolean>()
        const wait = {
          signal: interrupted,
          stopped: () => interrupted.aborted,
          deadline: Number.POSITIVE_INFINITY,
          recorded: () => printed.promise,
        }
        const result = await ask(huddle, caller, { session, message, waitSeconds: timeout }, wait).finally(
          showProgress(() => progressOf(huddle)),
        )
        const answers = 'answers' in result ? result.answers : [result]
        process.exitCode ??= answers.map(({ status }) => EXITS[status]).find(Boolean)
        try {
          await show(result, () => formatAnswers(answers, 'answers' in result))
          printed.resolve(true)
        } catch (error) {
          printed.resolve(false)
          if (caller.self.kind === 'outside') warn('The question was asked. dsh-huddle inbox will show the answer.')
          throw error
        } finally {
          // The operation records the outcome only while the huddle is open.
          await yieldToEventLoop()
        }
        if (!json) for (const answer of answers) if (answer.status !== 'idle') warn(explain(huddle, caller, answer))
      })
    })
}

const formatAnswers = (answers: Answer[], withHandles: boolean): string[] =>
  answers
    .filter(({ status }) => status === 'idle')
    .flatMap(({ handle, alsoSent = [], reply = '' }) => [
      ...(withHandles ? [`[${handle}]`] : []),
      [...alsoSent, reply].join('\n\n'),
    ])

function explain({ store }: Huddle, { self }: Caller, answer: Answer): string {
  const { handle, status, messageId = '', reply, note, waitingOn, waitedSeconds } = answer
  if (status === 'error') return `${handle} gave no answer. ${reply}`
  if (findEnvelope(store, messageId)?.state === 'withdrawn') return `The question to ${handle} was withdrawn.`
  const situation =
    status === 'held'
      ? `The question to ${handle} is held.`
      : `${handle} has not answered after ${waitedSeconds} s${waitingOn ? ` and waits for ${waitingOn}` : ''}.`
  return `${situation} ${note}${self.kind === 'outside' ? ' Read it with dsh-huddle inbox.' : ''}`
}

function progressOf({ store, processes }: Huddle): string {
  const [question] = envelopes(store, 'open AND waiter = ?', processes.self)
  if (!question) return 'Asking'
  const target = conversationOf(store, question.target)
  const awaited = waitingOn(store, target)
  if (awaited) return `${target.handle} waits for ${awaited}`
  return question.state === 'delivered' ? `${target.handle} is answering` : `Queued for ${target.handle}`
}

// The nest_* tools: asking, and a list that shows the nest.
import * as z from 'zod'
import type { Conversation } from '../directory/conversations.ts'
import { childrenOf, parentsOf } from '../directory/nest.ts'
import { createReadCallFormatter, joinAnswer, toAnswerId } from '../mail/answer-text.ts'
import { defuse } from '../mail/framing.ts'
import { type Answer, ask } from '../operations/ask.ts'
import { find, fit } from '../operations/list.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text.ts'
import { isWithinLimit, MAX_RESULT_BYTES, PageableText } from './result-limit.ts'
import { defineTool } from './tool.ts'

export const nestAskSession = defineTool({
  name: 'nest_ask_session',
  description:
    'Ask conversations a short question and wait for the answers; late ones wake you. ' +
    'For work use conversation_send, for progress conversation_status. ' +
    'session: one, or "*" for your children and all you spawned (default: your only child). sessions: several.',
  parameters: {
    message: z.string(),
    session: z.string().optional(),
    sessions: z.array(z.string()).optional(),
    wait_seconds: z.number().optional(),
  },
  parallel: true,
  async run({ wait_seconds, ...request }, { huddle, caller, call }) {
    const result = await ask(huddle, caller, { ...request, waitSeconds: wait_seconds }, call)
    if (isWithinLimit(result)) return result
    return 'answers' in result ? { answers: result.answers.map(toPageableAnswer) } : toPageableAnswer(result)
  },
})

/** Merges `alsoSent` into `reply`, so that each answer gets one share of the result. */
function toPageableAnswer(answer: Answer): object {
  const { handle, messageId, status, reply, alsoSent = [] } = answer
  if (!messageId || !(reply || alsoSent.length > 0)) return answer
  // Unfinished text is only in the log, where other texts of the turn precede it.
  const pageable =
    status === 'running'
      ? new PageableText(reply ?? '', () => createReadCallFormatter(handle, messageId)(0))
      : new PageableText(defuse(joinAnswer(alsoSent, reply)), createReadCallFormatter(handle, toAnswerId(messageId)))
  return { ...answer, reply: pageable, alsoSent: undefined }
}

export const nestListSessions = defineTool({
  name: 'nest_list_sessions',
  description: 'List conversations, newest first, with their parents and children.',
  parameters: { query: z.string().optional(), limit: z.number().optional() },
  result: 'text',
  parallel: true,
  async run({ query, limit }, { huddle, caller }) {
    const { found, total } = await find(huddle, { query, limit, order: 'newest' })
    if (total === 0) return 'No conversation matches. Try a shorter query.'
    const lines = found.map((conversation) => lineFor(huddle.store, conversation, caller.self.id))
    fit({ limit, maxBytes: MAX_RESULT_BYTES }, 60, [lines])
    return [
      ...lines,
      ...(total > lines.length ? [`${total - lines.length} more: narrow the query or raise limit.`] : []),
    ].join('\n')
  },
})

function lineFor(store: Store, { id, handle, title, createdAt, status }: Conversation, caller: string): string {
  const parents = parentsOf(store, id).map((parent) => clip(parent.title, 40) || parent.handle)
  const children = childrenOf(store, id).length
  const marks = [
    id === caller && 'current',
    status !== 'inactive' && 'open',
    parents.length > 0 && `under ${parents.join(', ')}`,
    children > 0 && `children: ${children}`,
  ].filter(Boolean)
  return `\`${id}\` ${handle} ${clip(title, 80) || '(untitled)'} ${localTime(createdAt)}${marks.map((mark) => ` [${mark}]`).join('')}`
}

function localTime(at: number): string {
  const time = new Date(at)
  const [month, day, hour, minute] = [time.getMonth() + 1, time.getDate(), time.getHours(), time.getMinutes()].map(
    (part) => String(part).padStart(2, '0'),
  )
  return `${month}-${day} ${hour}:${minute}`
}

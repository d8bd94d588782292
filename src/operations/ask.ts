// Asking one or several conversations, and waiting for their answers.
import { type Conversation, conversationOf, labelOf } from '../directory/conversations.ts'
import { hasBridge, whyOffline } from '../directory/machines.ts'
import { childrenOf } from '../directory/nest.ts'
import { teamOf } from '../directory/relations.ts'
import { HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import { readAnswer } from '../mail/answers.ts'
import { explainHold } from '../mail/holding.ts'
import { type Envelope, type Message, messageOf } from '../mail/messages.ts'
import { asidesOf } from '../mail/outcomes.ts'
import { checkBody, post } from '../mail/posting.ts'
import { endWait, refuseRing, waitUntil } from '../mail/waits.ts'
import type { Call } from '../ports/surfaces.ts'
import { canBeWoken } from '../processes/holds.ts'
import { listWithholdingRules } from '../rules/withheld-answers.ts'
import { addLateAnswerNote, type Caller, lookUp } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { makeContact } from './link.ts'
import { NOBODY_TO_WAKE, sentBy } from './send.ts'
import { waitingOn } from './status.ts'

const MAX_TARGETS = 32
const MIN_WAIT_SECONDS = 0.05
export const MAX_WAIT_SECONDS = 900

export interface AskRequest {
  message: string
  /** One name, or `*` for the caller's whole team. Without it or `sessions`: the caller's only child. */
  session?: string
  sessions?: string[]
  waitSeconds?: number
}

export interface Answer {
  handle: string
  sessionId: string
  /** Missing when the question was refused. Recovery looks for this field followed by `status`. */
  messageId?: string
  status: 'idle' | 'running' | 'held' | 'error'
  /** The answer; the text so far while `running`; the cause of an `error`. */
  reply?: string
  /** What the target sent to the asker along the way. */
  alsoSent?: string[]
  waitingOn?: string
  note?: string
  waitedSeconds: number
}

/** The caller's side of a wait. */
export type Wait = Omit<Call, 'session'>

export async function ask(
  huddle: Huddle,
  caller: Caller,
  request: AskRequest,
  wait: Wait,
): Promise<Answer | { answers: Answer[] }> {
  checkBody(request.message)
  const several = Boolean(request.sessions?.length) || request.session?.trim() === '*'
  const targets = await targetsOf(huddle, caller, request)
  const seconds =
    request.waitSeconds && request.waitSeconds > 0 ? request.waitSeconds : huddle.settings.askTimeoutSeconds
  const waitMs = Math.min(Math.max(seconds, MIN_WAIT_SECONDS), MAX_WAIT_SECONDS) * 1000
  const signal = AbortSignal.any([wait.signal, huddle.closing])
  const limited = { ...wait, signal, deadline: Math.min(Date.now() + waitMs, wait.deadline) }

  const questions = await huddle.store.write(() =>
    targets.map((target) => {
      try {
        return huddle.store.attempt(() => pose(huddle, caller, target, request.message))
      } catch (error) {
        // One target's refusal is that target's answer. The others are still asked.
        if (!several || !(error instanceof HuddleError) || error.code === 'store') throw error
        return {
          handle: target.handle,
          sessionId: target.id,
          status: 'error' as const,
          reply: error.message,
          waitedSeconds: 0,
        }
      }
    }),
  )
  const answers = await Promise.all(questions.map((posed) => ('seq' in posed ? hear(huddle, posed, limited) : posed)))
  for (const answer of answers) if ('note' in answer) answer.note = addLateAnswerNote(caller, answer.note)
  return several ? { answers } : (answers[0] as Answer)
}

async function targetsOf(
  huddle: Huddle,
  caller: Caller,
  { session = '', sessions = [] }: AskRequest,
): Promise<Conversation[]> {
  const refuseTooMany = (count: number) => {
    if (count > MAX_TARGETS)
      throw new HuddleError(
        'limit',
        `A question has at most ${MAX_TARGETS} targets, not ${count}. Ask in groups, with sessions.`,
      )
  }
  if (session.trim() && sessions.length > 0) throw new HuddleError('invalid', 'Give session or sessions, not both.')
  refuseTooMany(sessions.length)
  const names = session.trim() ? [session] : sessions
  if (names.length === 0) return [onlyChild(huddle, caller)]
  const targets = new Map<string, Conversation>()
  for (const name of names) {
    const named = name.trim() === '*' ? teamOf(huddle.store, caller.self.id) : [await lookUp(huddle, caller, name)]
    for (const target of named) targets.set(target.id, target)
  }
  if (targets.size === 0)
    throw new HuddleError('not-found', 'You have no children and have spawned nobody. Name conversations in sessions.')
  refuseTooMany(targets.size)
  return [...targets.values()]
}

function onlyChild({ store }: Huddle, { self }: Caller): Conversation {
  const children = childrenOf(store, self.id).filter((child) => child.visible)
  if (children[0] && children.length === 1) return children[0]
  const found =
    children.length > 0 ? `several children: ${children.map(labelOf).join(', ')}` : 'no child to ask by default'
  throw new HuddleError(
    'invalid',
    `You have ${found}. Name one in session, or use "*" for all children and all that you spawned.`,
  )
}

/** Inside a transaction. */
function pose(huddle: Huddle, caller: Caller, target: Conversation, body: string): Envelope {
  if (target.kind === 'outside') {
    throw new HuddleError('refused', `${labelOf(target)} is outside dsh and has no turns. Use conversation_send.`)
  }
  if (!isReachable(huddle, target))
    throw new HuddleError('unsupported', `${labelOf(target)} was not asked. ${NOBODY_TO_WAKE}`)
  if (target.kind === 'remote' && !hasBridge(huddle.store))
    throw new HuddleError('unsupported', `${labelOf(target)} was not asked. ${whyOffline(huddle.store, target)}`)
  refuseRing(huddle.store, caller.self.id, target.id)
  makeContact(huddle, caller, target)
  return post(huddle, {
    ...sentBy(caller),
    kind: 'question',
    target: target.id,
    mode: 'queue',
    body,
    waiter: huddle.processes.self,
  })
}

const isReachable = ({ store }: Huddle, target: Conversation) => target.kind !== 'local' || canBeWoken(store, target.id)

const isOpen = ({ state }: Envelope) => state === 'queued' || state === 'delivered'

async function hear(huddle: Huddle, posed: Envelope, wait: Wait): Promise<Answer> {
  const { store } = huddle
  const target = conversationOf(store, posed.target)
  const isAway = () => !isReachable(huddle, target) || whyOffline(store, target) !== undefined
  await waitUntil(huddle, posed, (now) => !isOpen(now) || now.warnedAt !== null || isAway(), wait)
  const question = messageOf(store, posed.id)
  if (isOpen(question) || question.state === 'held')
    endWait(huddle, posed.id, question.state, { withdraw: wait.stopped() })
  else {
    // An outcome counts as heard only once the result is in the asker's log. Otherwise it arrives as a message.
    contain('record that an answer was heard', async () => {
      const isRecorded = await wait.recorded()
      if (huddle.closing.aborted) return
      // The asker has read that a rule withheld the answer, and needs no message to say so again.
      const heard = isRecorded || listWithholdingRules(store, posed.id).length > 0
      endWait(huddle, posed.id, heard ? question.state : undefined)
    })
  }
  const waitedSeconds = Math.round((Date.now() - posed.createdAt) / 100) / 10
  return {
    handle: target.handle,
    sessionId: target.id,
    messageId: question.id,
    ...(await outcomeOf(huddle, question)),
    waitedSeconds,
  }
}

async function outcomeOf(
  huddle: Huddle,
  question: Message,
): Promise<Omit<Answer, 'handle' | 'sessionId' | 'waitedSeconds'>> {
  if (question.state === 'answered')
    return { status: 'idle', reply: question.reply ?? '', alsoSent: asidesOf(huddle, question) }
  // Nothing wakes an outside caller.
  const hasInbox = conversationOf(huddle.store, question.sender ?? '').kind === 'outside'
  if (question.state === 'held') {
    return {
      status: 'held',
      note: `${explainHold(huddle, question)} The answer then ${hasInbox ? 'comes to your inbox' : 'arrives by itself'}; do not ask again.`,
    }
  }
  if (!isOpen(question)) return { status: 'error', reply: question.reason ?? '' }
  const target = conversationOf(huddle.store, question.target)
  // The text so far is a courtesy: a log that cannot be read must not fail the question.
  const log = target.kind === 'local' ? await huddle.host.log(target.id).catch(() => undefined) : undefined
  const nextStep = hasInbox
    ? 'The answer will come to your inbox. Do not ask again.'
    : 'The answer will arrive by itself. Do not poll or ask again.'
  return {
    status: 'running',
    reply: log && readAnswer(log, question.id, () => true)?.text,
    waitingOn: waitingOn(huddle.store, target),
    note: isReachable(huddle, target) ? `${whyOffline(huddle.store, target) ?? ''} ${nextStep}`.trim() : NOBODY_TO_WAKE,
  }
}

// Which queued messages go to the host now, and by which lane. Pure: it only decides.
import type { Lane } from '../ports/host.ts'
import { type Envelope, expectsAnswer } from './messages.ts'

export interface Situation {
  running: boolean
  /** Queued, and not with the host, oldest first. */
  fresh: Envelope[]
  /** With the host, waiting for turns of their own. */
  inLine: Envelope[]
  /** The questions that the running turn is answering. */
  answering: Envelope[]
  /** Whether somebody is still waiting for this question. */
  isAwaited(question: string): boolean
  now: number
}

export interface Routing {
  handovers: { message: Envelope; lane: Lane }[]
  /** When to look again, if something is not due yet. */
  againAt: number | undefined
}

export function route({ running, fresh, inLine, answering, isAwaited, now }: Situation): Routing {
  const handovers: Routing['handovers'] = []
  const dueTimes: number[] = []
  const streamOf = (message: Envelope) => `${message.sender} ${message.mode}`
  /** Streams with a message that a later one must not overtake. */
  const lined = new Set(inLine.map(streamOf))
  const delayed = new Set<string>()
  // A message created after `now` shows that the clock stepped back, which must not extend its delay.
  const getDueAt = ({ createdAt, dueAt }: Envelope) => (createdAt > now ? now : dueAt)
  let busy = running
  let current = answering

  for (const message of fresh) {
    if (message.mode === 'quiet' || message.mode === 'gather') continue
    const stream = streamOf(message)
    // An aside to an asker waits to go with the answer, and what follows it waits behind it.
    const isKept = message.question !== null && isAwaited(message.question)
    if (isKept || getDueAt(message) > now || delayed.has(stream)) {
      if (getDueAt(message) > now) dueTimes.push(message.dueAt)
      delayed.add(stream)
      continue
    }
    const owesOthers = current.some((question) => isAwaited(question.id) && question.sender !== message.sender)
    const steers = message.mode === 'steer' || (message.mode === 'auto' && busy && !owesOthers && !lined.has(stream))
    handovers.push({ message, lane: steers ? 'step' : 'turn' })
    if (busy && !steers) lined.add(stream)
    if (!busy) current = [message].filter(expectsAnswer)
    busy = true
  }

  // Gathered messages join a running turn by themselves. For an idle one, the oldest wakes it and the rest ride along.
  const gathered = fresh.filter((message) => message.mode === 'gather')
  if (!busy && gathered[0]) {
    const dueAt = Math.min(...gathered.map(getDueAt))
    if (dueAt <= now) handovers.push({ message: gathered[0], lane: 'turn' })
    else dueTimes.push(dueAt)
  }
  return { handovers, againAt: dueTimes.length > 0 ? Math.min(...dueTimes) : undefined }
}

/** The waiting messages that join a model request which is being made anyway. */
export function riders(
  waiting: Envelope[],
  step: { prompted: boolean; reserved: boolean; takesNoTurns: boolean },
): Envelope[] {
  return waiting.filter((message) => {
    if (expectsAnswer(message)) return false
    if (message.state === 'held') return step.prompted && message.reason !== 'permissions'
    if (message.mode === 'gather') return !step.reserved
    return message.mode === 'quiet' || (step.takesNoTurns && message.mode !== 'queue')
  })
}

// The one hook on dsh's steps: drops messages of ours that are no longer wanted, and adds those that ride along.
import { causeOf } from '../errors.ts'
import { contain, report } from '../faults.ts'
import type { Host, Outgoing } from '../ports/host.ts'
import type { Agent, Context, DshMessage } from './dsh.ts'
import { inputOf, isOurs, toDsh } from './entries.ts'
import type { Sessions } from './session.ts'

interface Proposal {
  agent: Agent
  step: number
  signal: AbortSignal
  /** What the step took from the queue. */
  messages: DshMessage[]
}

interface Decision {
  kind: string
  messages: DshMessage[]
}

/** After an empty turn the host sits idle on its queue, where the person's prompt may be. Sending it again wakes it. */
function restart(agent: Agent): void {
  const { nextTurn, nextStep } = agent.inbox
  const last =
    nextTurn.findLast((message) => !isOurs(message)) ??
    nextStep.findLast((message) => inputOf(message).from === 'person')
  if (agent.status !== 'idle' || !last) return
  const send = nextTurn.includes(last) ? 'followup' : 'steer'
  if (agent.inbox.remove(last.id)) agent[send](last)
}

export function hookSteps(ctx: Context, sessions: Sessions): Pick<Host, 'beforeTaking' | 'beforeRequest'> {
  const admitters: Parameters<Host['beforeTaking']>[0][] = []
  const adders: Parameters<Host['beforeRequest']>[0][] = []
  const orElse = <Value>(work: Promise<Value>, fallback: Value) =>
    work.catch((error) => {
      if (!sessions.isUnloading()) report(`Could not prepare a step: ${causeOf(error)}`)
      return fallback
    })

  async function revise(
    { agent, step, signal, messages: taken }: Proposal,
    proposed: DshMessage[],
  ): Promise<DshMessage[]> {
    const session = sessions.of(agent)
    await session.traced
    const dropped = new Set<string>()
    for (const { id } of proposed.filter(isOurs)) {
      for (const admit of admitters) if (!(await orElse(admit(session, id), true))) dropped.add(id)
    }
    // With nothing left to answer, the host's own context alone must not cause a request.
    if (step === 1 && dropped.size > 0 && dropped.size === taken.length) {
      setImmediate(() => contain('restart a queue', () => signal.aborted || restart(agent)))
      return []
    }
    let messages = proposed.filter(({ id }) => !dropped.has(id))
    const followsToolCalls = step > 1 && taken.length === 0
    if (messages.length === 0 && !followsToolCalls) return messages
    const inputs = messages.map(inputOf)
    const convert = (added: Outgoing[] = []) => added.map((message) => toDsh(message, agent.session.header))
    for (const add of adders) {
      const { before, after } = await orElse(add({ session, number: step, inputs }), {})
      messages = [...convert(before), ...messages, ...convert(after)]
    }
    return messages
  }

  // Outermost, so that compaction has run and every other plugin has had its say.
  ctx.on(
    'agent/pre-step',
    async (proposal: Proposal, next: () => Promise<Decision>) => {
      const decision = await next()
      if (decision.kind !== 'enter' || sessions.isUnloading()) return decision
      return { ...decision, messages: await orElse(revise(proposal, decision.messages), decision.messages) }
    },
    { prepend: true },
  )
  return { beforeTaking: (admit) => void admitters.push(admit), beforeRequest: (add) => void adders.push(add) }
}

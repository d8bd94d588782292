// Sees the final inputs of each step: records the relayed ones, and lets filters replace the text of ours.
import { causeOf } from '../errors.ts'
import { report } from '../faults.ts'
import type { Session } from '../ports/host.ts'
import type { Provenance } from '../ports/provenance.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import type { Agent, Context, DshMessage } from './dsh.ts'
import { inputOf, isOurs } from './entries.ts'
import type { Sessions } from './session.ts'

/** A subagent's report, a message from another session, or a session that the user referred to. */
const hasRelayedSource = ({ source }: DshMessage): boolean =>
  'senderSessionId' in source || source.form === 'relay' || ['session-reference', 'team-message'].includes(source.kind)

/** Call it after `hookSteps`, so that this hook is the outer one and sees the messages that that one adds. */
export function hookStepInputs(
  ctx: Context,
  sessions: Sessions,
): Pick<ToolGate, 'beforeLogging'> & Pick<Provenance, 'isRelayed'> {
  const filters: Parameters<ToolGate['beforeLogging']>[0][] = []
  const relayedIds = new WeakMap<Session, Set<string>>()

  async function applyFilters(session: Session, message: DshMessage): Promise<DshMessage> {
    for (const filter of isOurs(message) ? filters : []) {
      const text = await filter(session, inputOf(message)).catch((error) => {
        if (!sessions.isUnloading())
          report(`Could not check message ${message.id}, so it was let through: ${causeOf(error)}`)
        return undefined
      })
      if (text !== undefined) return { ...message, content: [{ type: 'text', text }] }
    }
    return message
  }

  ctx.on(
    'agent/pre-step',
    async (
      { agent, step }: { agent: Agent; step: number },
      next: () => Promise<{ kind: string; messages: DshMessage[] }>,
    ) => {
      const decision = await next()
      if (decision.kind !== 'enter' || sessions.isUnloading()) return decision
      const session = sessions.of(agent)
      const ids = (step > 1 && relayedIds.get(session)) || new Set<string>()
      for (const { id } of decision.messages.filter(hasRelayedSource)) ids.add(id)
      relayedIds.set(session, ids)
      return {
        ...decision,
        messages: await Promise.all(decision.messages.map((message) => applyFilters(session, message))),
      }
    },
    { prepend: true },
  )
  return {
    beforeLogging: (filter) => void filters.push(filter),
    isRelayed: (session, messageId) => relayedIds.get(session)?.has(messageId) ?? false,
  }
}

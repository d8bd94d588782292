// When a model may remove a rule: only where the wish can have come from the person alone.
import type { Turns } from '../mail/turns.ts'
import type { Host, Session } from '../ports/host.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import { isInherited } from './inheritance.ts'
import { findPeerTextSource } from './peer-text.ts'
import type { Rule } from './rule.ts'

/** The rules that have stopped a call in each conversation's current turn, its subagents' calls included. */
export class Fired {
  readonly #ids = new Map<string, Set<string>>()

  follow(host: Host): void {
    host.on((event) => {
      if (event.type === 'closed') this.#ids.delete(event.id)
      else if (event.type === 'entry' && event.entry.type === 'turn-start') this.#ids.delete(event.session.id)
    })
  }

  add(conversation: string, rule: Rule): void {
    this.#ids.set(conversation, (this.#ids.get(conversation) ?? new Set<string>()).add(rule.id))
  }

  has(conversation: string, rule: Rule): boolean {
    return this.#ids.get(conversation)?.has(rule.id) ?? false
  }
}

/** Why this turn may remove no rule at all. `rules` are those that bind the session's conversation. */
export async function whyTurnCannotLift(
  { host, turns }: { host: Host; turns: Turns },
  { gate, fired }: { gate: ToolGate; fired: Fired },
  session: Session | undefined,
  rules: Rule[],
): Promise<string | undefined> {
  if (session?.ancestors.length) return 'a subagent cannot remove rules'
  if (!session || !turns.isPrompted(session)) return 'the user did not start this turn'
  const peerRules = rules.filter((rule) => rule.addedBy === 'model' && isInherited(rule, session.id))
  const source = peerRules.some((rule) => fired.has(session.id, rule))
    ? 'the reason of an inherited rule'
    : findPeerTextSource(await host.log(session.id), {
        getToolFacts: (tool) => gate.factsOf(tool, undefined),
        isRelayed: (messageId) => gate.provenance.isRelayed(session, messageId),
        hasPeerRules: peerRules.length > 0,
      })
  return source && `this turn may have taken another agent's text through ${source}, and a peer cannot lift a rule`
}

export function whyRuleStays(rule: Rule, conversationId: string, fired: Fired): string | undefined {
  if (rule.addedBy === 'person' || rule.scope === 'workspace') return 'the user added it'
  if (rule.locked) return 'the user locked it'
  if (isInherited(rule, conversationId)) return 'it is inherited from a conversation that spawned this one'
  return fired.has(rule.owner, rule) ? 'it fired in this turn' : undefined
}

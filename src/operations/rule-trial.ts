// A dry run: what a conversation's rules would make of a shell command. Nothing runs, and nothing is counted.
import type { Session } from '../ports/host.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import { type Bindings, judge } from '../rules/binding.ts'
import type { Rule } from '../rules/rule.ts'

export async function tryCommand(
  bindings: Bindings,
  gate: ToolGate,
  session: Session,
  command: string,
): Promise<{ blockedBy?: Rule; resultCheckedBy: Rule[] }> {
  const binding = await bindings.of(session)
  if (!binding) return { resultCheckedBy: [] }
  const { denier, pending } = judge(binding, gate.shellCall(command, session.getWorkingDirectory()))
  return { blockedBy: denier?.rule, resultCheckedBy: pending.map(({ rule }) => rule) }
}

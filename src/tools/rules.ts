// conversation_rule. Every word of its definition is in every model request.
import * as z from 'zod'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { addRule, findInheritedOwner, liftRules, listRules } from '../operations/rules.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import type { Fired } from '../rules/lifting.ts'
import { RULE_FIELDS, RULE_TOOL } from '../rules/rule.ts'
import { clip } from '../text.ts'
import { defineTool, type Tool } from './tool.ts'

export const conversationRule = (gate: ToolGate, fired: Fired): Tool =>
  defineTool({
    name: RULE_TOOL,
    description:
      'Enforce a lasting user rule on yourself; give a reason. Stage before (default) blocks a shell command ("git push"), ' +
      'changes to a path ("api/**"), a tool, or arguments that match (text or /regex/); all given must fit. ' +
      'after hides results that fit matchResult. input restates text once a turn or session. ' +
      'inherit (default) binds delegates. remove takes id.',
    parameters: { action: z.enum(['add', 'remove', 'list']), ...RULE_FIELDS, id: z.string().optional() },
    async run({ action, id, ...draft }, { huddle, caller }) {
      const answer = (outcome: object) => ({ ok: true, ...outcome, rules: shown(huddle, caller) })
      if (action === 'list') return answer({ changed: 0 })
      if (action === 'remove') return answer(await liftRules(huddle, { gate, fired }, caller, { id, ...draft }))
      const { added, note } = await addRule(huddle, gate, caller, draft)
      return answer({ changed: Number(added), note })
    },
  })

const shown = (huddle: Huddle, { self }: Caller) =>
  listRules(huddle, self).map((rule) => ({
    id: rule.id,
    stage: rule.stage,
    tool: rule.tool,
    command: rule.command,
    path: rule.path,
    match: rule.match,
    // The person's may be the very text that the model must not see.
    matchResult: rule.addedBy === 'person' && rule.matchResult ? '(set by the user)' : rule.matchResult,
    text: clip(rule.text, 240),
    reason: clip(rule.reason, 240),
    notify: rule.notify,
    inherit: rule.inherit && undefined,
    locked: rule.locked || undefined,
    inheritedFrom: findInheritedOwner(huddle, rule, self.id),
    workspace: rule.scope === 'workspace' || undefined,
  }))

// The calls behind the page's Rules.
import * as z from 'zod'
import { conversationOf, findConversation } from '../directory/conversations.ts'
import { addRule, listRules, lockRule, removeRule } from '../operations/rules.ts'
import { RULE_FIELDS } from '../rules/rule.ts'
import { done, type Handlers, id, personAt } from './call.ts'
import { peerOrNull } from './views.ts'

const oneRule = z.strictObject({ id })

export const RULES: Handlers<'rules' | 'addRule' | 'lockRule' | 'removeRule'> = {
  rules: {
    takes: z.strictObject({ session: id.optional() }),
    run: ({ session }, huddle) =>
      listRules(huddle, session ? conversationOf(huddle.store, session) : undefined).map((rule) => ({
        ...rule,
        owner: rule.scope === 'conversation' ? peerOrNull(findConversation(huddle.store, rule.owner)) : null,
        workspace: rule.scope === 'workspace' ? rule.owner : null,
      })),
  },
  addRule: {
    takes: z.strictObject({ session: id, workspace: z.boolean(), rule: z.strictObject(RULE_FIELDS) }),
    async run({ session, workspace, rule }, huddle, { toolGate }) {
      const { note } = await addRule(huddle, toolGate, personAt(huddle, session), { ...rule, workspace })
      return { note }
    },
  },
  lockRule: { takes: oneRule, run: (rule, huddle) => done(lockRule(huddle, rule.id)) },
  removeRule: { takes: oneRule, run: (rule, huddle) => done(removeRule(huddle, rule.id)) },
}

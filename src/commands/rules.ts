// /huddle rule, and the rules' part of the overview.
import { HuddleError } from '../errors.ts'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { tryCommand } from '../operations/rule-trial.ts'
import { addRule, findInheritedOwner, listRules, lockRule, removeRule } from '../operations/rules.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import type { Bindings } from '../rules/binding.ts'
import { type CountedRule, type Rule, selectorOf } from '../rules/rule.ts'
import { clip, nameKey, plural } from '../text.ts'
import type { Section, Subcommand } from './huddle.ts'
import { ADD_USAGE, parseRule } from './rule-options.ts'
import { listOf } from './sections.ts'
import { firstWord, wholeName } from './words.ts'

const USAGE = [
  ADD_USAGE,
  ...['list', 'remove <id>', 'lock <id>', 'test <shell command>'].map((verb) => `/huddle rule ${verb}`),
]

const misuse = () => new HuddleError('invalid', ['Usage:', ...USAGE].join('\n'))

function describe(rule: Rule, inheritedFrom?: string): string {
  const selector = selectorOf(rule)
  const effect = {
    before: `blocks ${selector || 'every call'}`,
    after: `withholds results for ${selector || 'every call'}`,
    input: `states "${clip(rule.text, 120)}" once a ${rule.once}${selector && ` on ${selector}`}`,
  }[rule.stage]
  const marks = [
    inheritedFrom && `inherited from ${inheritedFrom}`,
    rule.scope === 'workspace' && 'workspace',
    rule.locked && 'locked',
    !rule.inherit && 'not inherited',
  ]
  const marked = marks.filter(Boolean).join(', ')
  return `${rule.id} ${effect}${marked && ` [${marked}]`}${rule.reason && `: ${clip(rule.reason, 240)}`}`
}

const createRuleFormatter =
  (huddle: Huddle, { self }: Caller) =>
  (rule: Rule) =>
    describe(rule, findInheritedOwner(huddle, rule, self.id))

const formatHits = ({ hits, lastCall }: CountedRule) =>
  hits === 0 ? '' : ` (${plural(hits, 'hit')}${lastCall ? `, last ${clip(lastCall, 100)}` : ''})`

export const rulesOverview: Section = (huddle, caller) => {
  const formatRule = createRuleFormatter(huddle, caller)
  return listOf(
    'Rules',
    listRules(huddle, caller.self).map((rule) => formatRule(rule) + formatHits(rule)),
  )
}

/** Only among the rules that bind this conversation, so that a slip cannot reach another's. */
function idOf(input: string, huddle: Huddle, { self }: Caller): string {
  const key = nameKey(wholeName(input))
  if (!key) throw misuse()
  const rule = listRules(huddle, self).find(({ id }) => [key, `rule-${key}`].includes(nameKey(id)))
  if (rule) return rule.id
  throw new HuddleError(
    'not-found',
    `This conversation has no rule "${clip(input, 80)}". /huddle rule list shows the ids.`,
  )
}

export function ruleCommand(gate: ToolGate, bindings: () => Bindings): Subcommand {
  const list: Subcommand['run'] = async (_input, huddle, caller) =>
    rulesOverview(huddle, caller).join('\n') || 'No rules. Add one, such as /huddle rule add --command "git push".'
  const verbs: Record<string, Subcommand['run']> = {
    '': list,
    list,
    async add(input, huddle, caller) {
      const { rule, added, note } = await addRule(huddle, gate, caller, parseRule(input))
      return `${added ? 'Added' : 'Already there'}: ${describe(rule)}${note ? `\n${note}` : ''}`
    },
    remove: async (input, huddle, caller) =>
      `Removed: ${createRuleFormatter(huddle, caller)(await removeRule(huddle, idOf(input, huddle, caller)))}`,
    lock: async (input, huddle, caller) =>
      `Locked: ${createRuleFormatter(huddle, caller)(await lockRule(huddle, idOf(input, huddle, caller)))}`,
    async test(input, huddle, caller) {
      const { session } = caller
      const formatRule = createRuleFormatter(huddle, caller)
      if (!input.trim() || !session) throw misuse()
      // People quote a whole command, but `"git" "push"` is one as it stands.
      const bare = wholeName(input)
      const command = bare.includes(input.charAt(0)) ? input : bare
      const { blockedBy, resultCheckedBy } = await tryCommand(bindings(), gate, session, command)
      if (blockedBy) return `Blocked: ${formatRule(blockedBy)}`
      return ['Allowed.', ...listOf('Its result would be checked by', resultCheckedBy.map(formatRule))].join('\n')
    },
  }
  return {
    usage: 'rule [add|list|remove|lock|test]',
    async run(input, huddle, caller) {
      const { word, rest } = firstWord(input)
      const run = Object.entries(verbs).find(([verb]) => verb === nameKey(word))?.[1]
      if (!run) throw misuse()
      return run(rest, huddle, caller)
    },
  }
}

// Adding, listing, locking and removing rules. `lockRule` and `removeRule` are the person's: a model gets `liftRules`.
import { type Conversation, findConversation } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import type { ToolGate } from '../ports/tool-gate.ts'
import { checkRule, loadSelectors } from '../rules/check.ts'
import { isInherited, listBindingRules } from '../rules/inheritance.ts'
import { type Fired, whyRuleStays, whyTurnCannotLift } from '../rules/lifting.ts'
import { allRules, createRuleId, deleteRule, findRule, insertRule, markLocked, rulesOf } from '../rules/records.ts'
import { type CountedRule, type Draft, type Owner, type Rule, SELECTORS, type Terms, termsOf } from '../rules/rule.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import type { Caller } from './caller.ts'
import type { Huddle } from './huddle.ts'

/** Those that bind one conversation, its workspace's and inherited ones included, or else everybody's. Oldest first. */
export const listRules = ({ store }: Pick<Huddle, 'store'>, bound?: Conversation): CountedRule[] =>
  bound ? listBindingRules(store, bound.id, [bound.cwd]) : allRules(store)

/** The handle of the spawner from which a conversation inherits a rule that binds it. */
export const findInheritedOwner = (
  { store }: Pick<Huddle, 'store'>,
  rule: Rule,
  conversationId: string,
): string | undefined =>
  isInherited(rule, conversationId) ? (findConversation(store, rule.owner)?.handle ?? rule.owner) : undefined

/** Adding the same rule again adds nothing, though the person thereby locks it. */
export async function addRule(
  { store, host }: Huddle,
  gate: ToolGate,
  { self, isPerson, session }: Pick<Caller, 'self' | 'isPerson' | 'session'>,
  { workspace, ...draft }: Draft & { workspace?: boolean },
): Promise<{ rule: Rule; added: boolean; note?: string }> {
  if (!isPerson && (workspace || session?.ancestors.length)) {
    throw new HuddleError(
      'refused',
      'A conversation sets rules only on itself. Say in your result what rule is needed.',
    )
  }
  if (workspace && !self.cwd) throw new HuddleError('invalid', 'This conversation has no folder. Drop workspace.')
  const terms = termsOf(draft)
  const facts = terms.tool === '*' ? undefined : gate.factsOf(terms.tool, host.session(self.id))
  await checkRule(terms, facts)
  if (terms.command) (await loadSelectors()).validateCommand(terms.command)
  const note = facts?.missing
    ? `There is no tool named ${terms.tool} here now. Check the name.`
    : (await loadSelectors()).doubtAbout(terms, self.cwd)
  const owner: Owner = workspace ? { scope: 'workspace', owner: self.cwd } : { scope: 'conversation', owner: self.id }

  return store.write(() => {
    const fields = Object.keys(terms) as (keyof Terms)[]
    const twin = rulesOf(store, owner).find((old) => !old.imported && fields.every((key) => old[key] === terms[key]))
    if (twin) {
      if (isPerson) markLocked(store, twin)
      return { rule: { ...twin, locked: twin.locked || isPerson }, added: false, note }
    }
    const rule: Rule = {
      id: createRuleId(store),
      ...owner,
      ...terms,
      imported: false,
      addedBy: isPerson ? 'person' : 'model',
      locked: isPerson,
      createdAt: Date.now(),
    }
    return { rule, added: insertRule(store, rule), note }
  })
}

function change(store: Store, id: string, apply: typeof deleteRule): Promise<Rule> {
  return store.write(() => {
    const rule = findRule(store, id)
    if (!rule) throw new HuddleError('not-found', `There is no rule ${clip(id, 80)}. /huddle rule list shows the ids.`)
    apply(store, rule)
    return rule
  })
}

export const lockRule = async ({ store }: Pick<Huddle, 'store'>, id: string): Promise<Rule> => ({
  ...(await change(store, id, markLocked)),
  locked: true,
})

export const removeRule = ({ store }: Pick<Huddle, 'store'>, id: string): Promise<Rule> => change(store, id, deleteRule)

/** A model that names a rule by what it says must not thereby remove all the others. */
function isDescribed(rule: Rule, draft: Draft): boolean {
  const terms = termsOf(draft)
  const given = ([...SELECTORS, 'text', 'tool'] as const).filter(
    (field) => terms[field] !== (field === 'tool' ? '*' : ''),
  )
  if (given.length === 0) return rule.stage === terms.stage
  const isSame = (field: (typeof given)[number]) => nameKey(rule[field]) === nameKey(terms[field])
  return rule.stage === (draft.stage ?? rule.stage) && given.every(isSame)
}

/** A model's removal of one rule, of those that it describes, or of all of a stage. Any that must stay are named. */
export async function liftRules(
  huddle: Huddle,
  { gate, fired }: { gate: ToolGate; fired: Fired },
  { self, session }: Caller,
  request: Draft & { id?: string },
): Promise<{ changed: number; note?: string }> {
  const id = request.id?.trim().toLowerCase() || 'all'
  const barred = await whyTurnCannotLift(huddle, { gate, fired }, session, listRules(huddle, self))
  return huddle.store.write(() => {
    const named = listRules(huddle, self).filter((rule) =>
      id === 'all' ? isDescribed(rule, request) : rule.id.toLowerCase() === id,
    )
    const kept = named.flatMap((rule) => {
      const why = whyRuleStays(rule, self.id, fired) ?? barred
      if (!why) deleteRule(huddle.store, rule)
      return why ? [`${rule.id} stays: ${why}.`] : []
    })
    const changed = named.length - kept.length
    if (kept.length === 0) return { changed }
    const more = kept.length > 5 ? ` So do ${kept.length - 5} more.` : ''
    const note = `${kept.slice(0, 5).join(' ')}${more} The user can run /huddle rule remove ${named.length === 1 ? named[0]?.id : '<id>'}.`
    if (changed === 0) throw new HuddleError('refused', note)
    return { changed, note }
  })
}

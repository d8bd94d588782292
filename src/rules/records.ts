// Rules in the store. Whatever changes one runs inside a transaction, and announces `rules` with its owner.
import { randomBytes } from 'node:crypto'
import { HuddleError } from '../errors.ts'
import { isWithin } from '../paths.ts'
import type { Store } from '../store/store.ts'
import type { CountedRule, Owner, Rule } from './rule.ts'

export const MAX_RULES = 200

const COLUMNS = [
  ...['id', 'scope', 'owner', 'stage', 'tool', 'match', 'matchResult', 'command', 'path', 'text'],
  ...['once', 'reason', 'notify', 'inherit', 'imported', 'addedBy', 'locked', 'createdAt'],
] as (keyof Rule)[]

/** Oldest first. */
function select(store: Store, where: string, ...values: string[]): CountedRule[] {
  return store
    .all<CountedRule>(`SELECT * FROM rules WHERE ${where} ORDER BY rowid`, ...values)
    .map((row) => ({ ...row, inherit: !!row.inherit, imported: !!row.imported, locked: !!row.locked }))
}

export const allRules = (store: Store): CountedRule[] => select(store, 'true')

export const findRule = (store: Store, id: string): CountedRule | undefined => select(store, 'id = ?', id)[0]

export const rulesOf = (store: Store, { scope, owner }: Owner): CountedRule[] =>
  select(store, 'scope = ? AND owner = ?', scope, owner)

/** A conversation's own rules and its workspaces', and those of each of its `spawners` that have `inherit`. */
export function rulesOn(
  store: Store,
  conversation: { id: string; directories: string[] },
  spawners: { id: string; cwd: string }[],
): CountedRule[] {
  const isBound = ({ scope, owner }: Rule, id: string, directories: string[]) =>
    scope === 'conversation' ? owner === id : directories.some((directory) => directory && isWithin(owner, directory))
  return select(
    store,
    "scope = 'workspace' OR (scope = 'conversation' AND owner IN (SELECT value FROM json_each(?)))",
    JSON.stringify([conversation, ...spawners].map(({ id }) => id)),
  ).filter(
    (rule) =>
      isBound(rule, conversation.id, conversation.directories) ||
      (rule.inherit && spawners.some(({ id, cwd }) => isBound(rule, id, [cwd]))),
  )
}

export function createRuleId(store: Store): string {
  const id = `rule-${randomBytes(3).toString('hex')}`
  return findRule(store, id) ? createRuleId(store) : id
}

/** Never replaces a rule: it returns false if the id is taken. `checkRule` comes first. */
export function insertRule(store: Store, rule: Rule): boolean {
  if (findRule(store, rule.id)) return false
  if (rulesOf(store, rule).length >= MAX_RULES) {
    throw new HuddleError('limit', `A ${rule.scope} has at most ${MAX_RULES} rules. Remove or combine some.`)
  }
  store.run(
    `INSERT INTO rules (${COLUMNS.map((column) => `"${column}"`).join()}) VALUES (${COLUMNS.map(() => '?').join()})`,
    ...COLUMNS.map((column) => rule[column]).map((value) => (typeof value === 'boolean' ? Number(value) : value)),
  )
  store.announce('rules', rule.owner)
  return true
}

export function deleteRule(store: Store, { id, owner }: Rule): void {
  store.run('DELETE FROM rules WHERE id = ?', id)
  store.announce('rules', owner)
}

export function markLocked(store: Store, { id, owner }: Rule): void {
  store.run('UPDATE rules SET locked = 1 WHERE id = ?', id)
  store.announce('rules', owner)
}

export function countHit(store: Store, { id, owner }: Rule, call: string | null): void {
  store.run('UPDATE rules SET hits = hits + 1, lastHitAt = ?, lastCall = ? WHERE id = ?', Date.now(), call, id)
  store.announce('rules', owner)
}

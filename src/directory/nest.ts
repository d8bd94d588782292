// The nest: parent and child relations that the person draws. Several parents per child, no cycles.
import { HuddleError } from '../errors.ts'
import { writeMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import { type Conversation, labelOf, SELECT_CONVERSATIONS } from './conversations.ts'

export const childrenOf = (store: Store, parent: string): Conversation[] =>
  store.all(`${SELECT_CONVERSATIONS} JOIN nest n ON n.child = c.id WHERE n.parent = ? ORDER BY n.rowid`, parent)

export const parentsOf = (store: Store, child: string): Conversation[] =>
  store.all(`${SELECT_CONVERSATIONS} JOIN nest n ON n.parent = c.id WHERE n.child = ? ORDER BY n.rowid`, child)

/** Inside a transaction. Returns whether the relation is new. */
export function addChild(store: Store, parent: Conversation, child: Conversation): boolean {
  if (parent.id === child.id) throw new HuddleError('invalid', 'A conversation cannot be its own child.')
  const isAncestor = store.get(
    `WITH RECURSIVE above (id) AS (SELECT ?1 UNION SELECT parent FROM nest JOIN above ON child = id)
     SELECT 1 FROM above WHERE id = ?2`,
    parent.id,
    child.id,
  )
  if (isAncestor) {
    throw new HuddleError(
      'invalid',
      `${labelOf(child)} is already above ${labelOf(parent)}, so that would make a cycle.`,
    )
  }
  return change(store, 'INSERT OR IGNORE INTO nest VALUES (?, ?)', child.id, parent.id)
}

/** Inside a transaction. Returns whether there was such a relation. */
export const removeChild = (store: Store, parent: string, child: string): boolean =>
  change(store, 'DELETE FROM nest WHERE child = ? AND parent = ?', child, parent)

function change(store: Store, sql: string, child: string, parent: string): boolean {
  if (store.run(sql, child, parent) === 0) return false
  writeMeta(store, 'nestUpdatedAt', String(Date.now()))
  for (const id of [child, parent]) store.announce('relations', id)
  return true
}

// Who counts as a conversation's colleague: by link or nest in either direction, or by having spawned it.
import type { Store } from '../store/store.ts'
import { type Conversation, SELECT_CONVERSATIONS } from './conversations.ts'
import { childrenOf } from './nest.ts'

export const relativesOf = (store: Store, id: string): Set<string> =>
  new Set(
    store.column<string>(
      `SELECT peer FROM links WHERE owner = ?1 UNION SELECT owner FROM links WHERE peer = ?1
       UNION SELECT child FROM nest WHERE parent = ?1 UNION SELECT parent FROM nest WHERE child = ?1
       UNION SELECT id FROM conversations WHERE spawnedBy = ?1
       UNION SELECT spawnedBy FROM conversations WHERE id = ?1 AND spawnedBy IS NOT NULL`,
      id,
    ),
  )

export const areRelated = (store: Store, one: string, other: string): boolean => relativesOf(store, one).has(other)

/** Its children in the nest, then those that it spawned, leaving out any that cannot be addressed. */
export function teamOf(store: Store, id: string): Conversation[] {
  const spawned = store.all<Conversation>(`${SELECT_CONVERSATIONS} WHERE c.spawnedBy = ? ORDER BY c.rowid`, id)
  const team = new Map([...childrenOf(store, id), ...spawned].map((member) => [member.id, member]))
  return [...team.values()].filter((member) => member.visible)
}

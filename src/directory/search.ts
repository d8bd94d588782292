// Listing and searching the index.
import type { Store } from '../store/store.ts'
import { nameKey } from '../text.ts'
import { type Conversation, SELECT_CONVERSATIONS } from './conversations.ts'
import { listWorkspacePaths } from './workspaces.ts'

export interface Search {
  /** Part of a title, a handle or an id. */
  query?: string
  /** Only this workspace. */
  cwd?: string
  order: 'open-first' | 'newest'
  limit: number
}

export function search(
  store: Store,
  { query = '', cwd, order, limit }: Search,
): { found: Conversation[]; total: number } {
  const matches = `c.visible AND (?1 IS NULL OR c.cwd IN (SELECT value FROM json_each(?1)))
    AND (?2 = '' OR instr(c.titleKey, ?2) OR instr(c.handle, ?2) OR instr(c.id, ?2))`
  const filter = [cwd === undefined ? null : listWorkspacePaths(store, cwd), nameKey(query)]
  const page = (where: string, sort: string) =>
    store.all<Conversation>(
      `${SELECT_CONVERSATIONS} WHERE ${matches} ${where} ORDER BY ${sort} LIMIT ?3`,
      ...filter,
      limit,
    )
  // Two queries, so that neither has to sort every conversation.
  const found =
    order === 'newest'
      ? page('', 'c.createdAt DESC')
      : [
          ...page('AND c.id IN (SELECT session FROM holds)', '+c.activeAt DESC'),
          ...page('AND h.session IS NULL', 'c.activeAt DESC'),
        ].slice(0, limit)
  if (found.length < limit) return { found, total: found.length }
  return { found, total: store.value(`SELECT count(*) FROM conversations c WHERE ${matches}`, ...filter) ?? 0 }
}

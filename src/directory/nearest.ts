// Suggestions for a name that matched nothing.
import type { Store } from '../store/store.ts'
import { type Conversation, conversationOf } from './conversations.ts'

const SUGGESTED = 5
/** These two bound the cost of a slip: only the latest conversations are tried, and only some pairs of a long name. */
const SEARCHED = 2500
const MAX_PAIRS = 10

/**
 * Conversations whose nickname, handle or title holds at least half of the pairs of letters in `key`, best first.
 * Pairs need no word boundaries, so they suit Chinese too.
 */
export function nearestTo(store: Store, caller: Conversation, key: string): Conversation[] {
  const letters = [...key]
  const all = letters.slice(1).map((letter, at) => letters[at] + letter)
  const pairs = all.filter((_, at) => at % Math.ceil(all.length / MAX_PAIRS) === 0)
  if (pairs.length === 0) return []
  const hits = pairs.map((_, index) => `(instr(name, ?${index + 2}) > 0)`).join(' + ')
  const mayBeHandle = /^[a-z]+[- ][a-z]+/.test(key)
  const ids = store.column<string>(
    `WITH recent AS (SELECT id, titleKey, handle FROM conversations WHERE visible ORDER BY activeAt DESC LIMIT ${SEARCHED})
     SELECT id FROM (
       SELECT peer AS id, nameKey AS name FROM links WHERE owner = ?1
       UNION ALL SELECT id, titleKey FROM recent
       UNION ALL SELECT id, handle FROM recent WHERE ${mayBeHandle}
       UNION ALL SELECT * FROM (SELECT id, titleKey FROM conversations WHERE archived ORDER BY activeAt DESC LIMIT ${SEARCHED}))
     WHERE 2 * (${hits}) >= ${pairs.length} AND id != ?1
     ORDER BY ${hits} DESC, length(name) LIMIT ${SUGGESTED}`,
    caller.id,
    ...pairs,
  )
  return [...new Set(ids)].map((id) => conversationOf(store, id))
}

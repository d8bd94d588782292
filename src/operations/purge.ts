// Deletes the data of conversations that no longer exist.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { findConversation, update } from '../directory/conversations.ts'
import { listDeletedIds, markPurged } from '../directory/locations.ts'
import type { Core } from '../mail/core.ts'
import { requestCompaction } from '../store/compaction.ts'
import type { Store } from '../store/store.ts'

/** A short `keepDays` must not turn a disk that is unmounted over a weekend into a deletion. */
const MIN_MISSING_DAYS = 7

/** `?1` is the conversation's id. What it sent and is still waiting belongs to the target, and stays. */
const PURGE_STATEMENTS = [
  'DELETE FROM messages WHERE target = ?1 AND NOT open AND waiter IS NULL',
  'DELETE FROM messages WHERE sender = ?1 AND NOT open AND waiter IS NULL',
  'DELETE FROM aliases WHERE conversation = ?1',
  'DELETE FROM links WHERE owner = ?1 OR peer = ?1',
  'DELETE FROM briefings WHERE briefed = ?1 OR about = ?1',
  'DELETE FROM nest WHERE child = ?1 OR parent = ?1',
  'DELETE FROM allowances WHERE sender = ?1 OR target = ?1',
  'DELETE FROM watches WHERE watcher = ?1 OR target = ?1',
  'DELETE FROM watches_out WHERE watcher = ?1',
  'DELETE FROM watches_in WHERE target = ?1',
  'DELETE FROM cutoffs WHERE session = ?1',
  "UPDATE published SET entry = '' WHERE id = ?1",
  `DELETE FROM sidecars WHERE parent = ?1 AND (worktree IS NULL OR worktree ->> 'removed')
     AND NOT EXISTS (SELECT 1 FROM sidecar_runs WHERE sidecar = sidecars.id AND live)`,
  // A worktree can hold unmerged work. Without a parent, the user can merge or discard it from any conversation.
  'UPDATE sidecars SET parent = NULL WHERE parent = ?1',
]

/** Its inherited rules still bind such a descendant. */
const hasExistingDescendant = (store: Store, id: string) =>
  store.get(
    `WITH RECURSIVE descendants (id) AS (
       SELECT ?1 UNION SELECT c.id FROM conversations c JOIN descendants d ON c.spawnedBy = d.id
       UNION SELECT f.id FROM forks f JOIN descendants d ON f.source = d.id WHERE d.id != ?1)
     SELECT 1 FROM descendants d LEFT JOIN conversation_locations l ON l.conversation = d.id
     WHERE d.id != ?1 AND l.isPurged IS NOT 1`,
    id,
  ) !== undefined

/** Inside a transaction. The id and the handle stay, since other logs name them and a handle must not be reused. */
function purgeConversation(store: Store, id: string): void {
  const conversation = findConversation(store, id)
  // It can have been opened while this transaction waited.
  if (!conversation?.gone || conversation.status !== 'inactive') return
  const keepsInheritedRules = hasExistingDescendant(store, id)
  const rulesSql = "DELETE FROM rules WHERE scope = 'conversation' AND owner = ? AND NOT (inherit AND ?)"
  let rowCount = store.run(rulesSql, id, Number(keepsInheritedRules))
  for (const sql of PURGE_STATEMENTS) rowCount += store.run(sql, id)
  // An inherited `path` starts at its owner's directory, which also selects the workspace rules that it passes on.
  const cwd = keepsInheritedRules ? conversation.cwd : ''
  update(store, id, { title: '', cwd, spawnModel: null, chain: null })
  if (!keepsInheritedRules) markPurged(store, id)
  if (rowCount === 0 && !conversation.title && conversation.cwd === cwd) return
  for (const topic of ['relations', 'rules', 'watches', 'sidecars'] as const) store.announce(topic, id)
  requestCompaction(store)
}

/** Call it only after a listing of `sessionRoot` has been recorded, which confirms that they are still missing. */
export async function purgeDeletedConversations({ store, settings }: Core, sessionRoot: string): Promise<void> {
  const cutoffTime = Date.now() - Math.max(settings.keepDays, MIN_MISSING_DAYS) * 86_400_000
  for (const id of listDeletedIds(store, sessionRoot, cutoffTime)) {
    await store.record(() => purgeConversation(store, id))
    await yieldTurn()
  }
}

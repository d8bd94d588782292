// Which session root each conversation is stored under, and since when it has been missing from it.
// Profiles can have different roots, so a conversation that one process cannot list may still exist.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import type { Host } from '../ports/host.ts'
import type { Store } from '../store/store.ts'

const BATCH_SIZE = 500

export const getSessionRoot = (host: Host): string => host.getSessionRoot?.() ?? ''

/** Whether `host` can neither list nor open the conversation, and must leave it to a process that can. */
export const isInOtherRoot = (store: Store, host: Host, conversationId: string): boolean =>
  store.get(
    'SELECT 1 FROM conversation_locations WHERE conversation = ? AND sessionRoot != ? AND missingSince IS NULL',
    conversationId,
    getSessionRoot(host),
  ) !== undefined

/** Inside a transaction. */
export function markPresent(store: Store, sessionRoot: string, conversationIds: string[]): void {
  store.run(
    `INSERT INTO conversation_locations (conversation, sessionRoot) SELECT value, ?1 FROM json_each(?2) WHERE true
     ON CONFLICT DO UPDATE SET sessionRoot = ?1, missingSince = NULL, isPurged = 0
     WHERE sessionRoot != ?1 OR missingSince IS NOT NULL`,
    sessionRoot,
    JSON.stringify(conversationIds),
  )
}

/** `listedIds` is a complete listing of `sessionRoot`, with which the index has been reconciled. */
export async function recordListing(store: Store, sessionRoot: string, listedIds: ReadonlySet<string>): Promise<void> {
  const ids = [...listedIds]
  for (let index = 0; index < ids.length; index += BATCH_SIZE) {
    await store.record(() => markPresent(store, sessionRoot, ids.slice(index, index + BATCH_SIZE)))
    await yieldTurn()
  }
  // A conversation that no process has located yet is attributed to this root until one does.
  await store.record(() =>
    store.run(
      `INSERT INTO conversation_locations (conversation, sessionRoot, missingSince)
       SELECT id, ?1, ?2 FROM conversations WHERE kind = 'local' AND gone
       ON CONFLICT DO UPDATE SET missingSince = ?2 WHERE sessionRoot = ?1 AND missingSince IS NULL`,
      sessionRoot,
      Date.now(),
    ),
  )
}

const SELECT_DELETED = `
  SELECT id FROM conversation_locations JOIN conversations ON id = conversation
  WHERE sessionRoot = ?1 AND missingSince < ?2 AND NOT isPurged AND gone`

/** The conversations with data left that have been missing from `sessionRoot` since before `cutoffTime`. */
export const listDeletedIds = (store: Store, sessionRoot: string, cutoffTime: number): string[] =>
  store.column(SELECT_DELETED, sessionRoot, cutoffTime)

/** Inside a transaction. */
export function markPurged(store: Store, conversationId: string): void {
  store.run('UPDATE conversation_locations SET isPurged = 1 WHERE conversation = ?', conversationId)
}

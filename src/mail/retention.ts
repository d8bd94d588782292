// Forgets finished messages and chains after `keepDays`, a little at a time.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { requestCompaction } from '../store/compaction.ts'
import type { Core } from './core.ts'

const BATCH = 200

const SWEEPS = [
  `DELETE FROM messages WHERE seq IN (
     SELECT seq FROM messages WHERE NOT open AND queuedAt < ?1 AND waiter IS NULL LIMIT ${BATCH})`,
  `DELETE FROM chains WHERE id IN (
     SELECT id FROM chains WHERE startedAt < ?1 AND NOT EXISTS (SELECT 1 FROM messages WHERE chain = chains.id)
       AND id NOT IN (SELECT chain FROM conversations WHERE chain IS NOT NULL) LIMIT ${BATCH})`,
]

export async function forgetOldMail({ store, settings }: Core): Promise<void> {
  const before = Date.now() - settings.keepDays * 86_400_000
  for (const sql of SWEEPS) {
    const deleteBatch = () => {
      const rowCount = store.run(sql, before)
      if (rowCount > 0) requestCompaction(store)
      return rowCount
    }
    while ((await store.record(deleteBatch)) === BATCH) await yieldTurn()
  }
}

// A message that is in two stores, and whether the other one knows how it stands here.
import { type Envelope, envelopes } from '../mail/messages.ts'
import type { Store } from '../store/store.ts'

/** All of a row that the other machine mirrors. */
const STAMP = 'json_array(state, reason, route, warnedAt)'

/** Inside a transaction: both machines now have the row as it stands. */
export function agree(store: Store, id: string): void {
  store.run(
    `INSERT INTO crossings (message, target, told) SELECT id, target, ${STAMP} FROM messages WHERE id = ?
     ON CONFLICT DO UPDATE SET told = excluded.told`,
    id,
  )
}

/** Inside a transaction: has the row told again, whether or not it changes. */
export function disagree(store: Store, { id, target }: Envelope): void {
  store.run("UPDATE crossings SET told = '' WHERE message = ?", id)
  store.announce('inbox', target)
}

/** Inside a transaction. */
export function finish(store: Store, id: string): void {
  store.run('DELETE FROM crossings WHERE message = ?', id)
}

export const isCrossing = (store: Store, id: string): boolean =>
  store.get('SELECT 1 FROM crossings WHERE message = ?', id) !== undefined

export const untold = (store: Store, target: string, limit: number): Envelope[] =>
  envelopes(
    store,
    `id IN (SELECT message FROM crossings x JOIN messages ON id = message WHERE x.target = ? AND told != ${STAMP})
     ORDER BY seq LIMIT ?`,
    target,
    limit,
  )

export const uncarried = (store: Store, target: string, limit: number): Envelope[] =>
  envelopes(
    store,
    'open AND target = ? AND id NOT IN (SELECT message FROM crossings) ORDER BY seq LIMIT ?',
    target,
    limit,
  )

// Which notices a watcher has asked for. Any conversation can link itself to a watcher of `*`, and so be covered.
import { findConversation } from '../directory/conversations.ts'
import { linkOf } from '../directory/links.ts'
import { hasConsent } from '../mail/consent.ts'
import type { Envelope } from '../mail/messages.ts'
import type { Session } from '../ports/host.ts'
import type { Store } from '../store/store.ts'
import type { Watch } from './watches.ts'

/** Whether the watcher chose `originId`: as the target of `watch`, by a link of its own, or by spawning it. */
export const isChosenByWatcher = (store: Store, { watcher, target }: Watch, originId: string): boolean =>
  target === originId ||
  linkOf(store, watcher, originId) !== undefined ||
  findConversation(store, originId)?.spawnedBy === watcher

/** Whether the user nested the origin of `notice` with `watcher`, and permissions let the notice in now. */
export function isPermittedByNest(store: Store, notice: Envelope, watcher: Session | undefined): boolean {
  const sql = 'SELECT 1 FROM nest WHERE (parent = ?1 AND child = ?2) OR (parent = ?2 AND child = ?1)'
  if (!watcher || !store.get(sql, notice.sender, notice.target)) return false
  return hasConsent(store, notice, watcher.getPermissions())
}

// Nobody gains permissions by way of a peer: writing to a wider conversation takes an allowance.
import type { PermissionMode } from '../ports/log.ts'
import { exceedsPermissions, type Permissions, toPermissionMode } from '../ports/permissions.ts'
import type { Store } from '../store/store.ts'
import type { Envelope } from './messages.ts'

/** The person said so, nested the two, or brought their link along; or the wider one wrote first. */
export type Basis = 'person' | 'nest' | 'import' | 'wrote'

export interface Allowance {
  sender: string
  target: string
  basis: Basis
  /**
   * The gap that was allowed. Null where it could not be read: the first message then fixes it. A grant also covers
   * the agent presets of its pair, which cannot change after the first turn.
   */
  senderMode: PermissionMode | null
  targetMode: PermissionMode | null
}

/** Inside a transaction. */
export function allow(store: Store, { sender, target, basis, senderMode, targetMode }: Allowance): void {
  store.run('INSERT OR REPLACE INTO allowances VALUES (?, ?, ?, ?, ?)', sender, target, basis, senderMode, targetMode)
  store.announce('relations', target)
}

/** Inside a transaction. Works in both directions. */
export function revoke(store: Store, one: string, other: string, basis: Basis): void {
  const sql = 'DELETE FROM allowances WHERE sender = ? AND target = ? AND basis = ?'
  store.run(sql, one, other, basis)
  store.run(sql, other, one, basis)
  for (const id of [one, other]) store.announce('inbox', id)
}

/** Inside a transaction. Records `mode` in the grants of conversation `id` that were stored without it. */
export function pinMode(store: Store, id: string, mode: PermissionMode): void {
  store.run('UPDATE allowances SET senderMode = ? WHERE sender = ? AND senderMode IS NULL', mode, id)
  store.run('UPDATE allowances SET targetMode = ? WHERE target = ? AND targetMode IS NULL', mode, id)
}

export function hasConsent(
  store: Store,
  { sender, target, sandbox }: Envelope,
  targetPermissions: Permissions,
): boolean {
  if (!sandbox || !exceedsPermissions(targetPermissions, sandbox)) return true
  const [senderMode, targetMode] = [toPermissionMode(sandbox), toPermissionMode(targetPermissions)]
  return store
    .all<Allowance>('SELECT * FROM allowances WHERE sender = ? AND target = ?', sender, target)
    .some(
      (grant) =>
        !exceedsPermissions(grant.senderMode ?? senderMode, senderMode) &&
        !exceedsPermissions(targetMode, grant.targetMode ?? targetMode),
    )
}

/** Inside a transaction, as a message reaches its target: remembers the gap that it crossed. */
export function noteGap(
  store: Store,
  { kind, sender, target, sandbox }: Envelope,
  targetPermissions: Permissions,
): void {
  if (!sender || !sandbox) return
  const [senderMode, targetMode] = [toPermissionMode(sandbox), toPermissionMode(targetPermissions)]
  store.run(
    `UPDATE allowances SET senderMode = coalesce(senderMode, ?3), targetMode = coalesce(targetMode, ?4)
     WHERE sender = ?1 AND target = ?2 AND (senderMode IS NULL OR targetMode IS NULL)`,
    ...[sender, target, senderMode, targetMode],
  )
  // A watch's notice is not its sender's choice to write, so it grants no reply.
  if (kind === 'notice' || !exceedsPermissions(sandbox, targetPermissions)) return
  allow(store, { sender: target, target: sender, basis: 'wrote', senderMode: targetMode, targetMode: senderMode })
}

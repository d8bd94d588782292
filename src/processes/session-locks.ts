// One file lock for each open session. It excludes a second writer of the log even when the store's leases cannot:
// the store was deleted, replaced or damaged, or two profiles use different stores.
import { unlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { causeOf, HuddleError } from '../errors.ts'
import { contain, report } from '../faults.ts'
import { getHostLockDirectory } from '../paths.ts'
import type { Host } from '../ports/host.ts'
import { getFileId } from '../store/files.ts'
import { tryExclusiveLock } from '../store/lock.ts'

/** A process that is exiting, or that only probes the lock, holds it for a moment. */
const RETRY_DELAYS_MS = [5, 20, 100]

type LocksBySessionId = Map<string, { file: string; fileId: string; connection: DatabaseSync }>

/** Sessions stay open when the plugin reloads, so their locks last as long as the process. */
function getProcessLocks(): LocksBySessionId {
  const key = Symbol.for('dsh-huddle.session-locks')
  const globals = globalThis as Record<symbol, LocksBySessionId | undefined>
  if (globals[key]) return globals[key]
  globals[key] = new Map()
  process.once('exit', () => {
    for (const sessionId of getProcessLocks().keys()) releaseSessionLock(sessionId)
  })
  return globals[key]
}

/** Returns false if another process has the lock. */
function trySessionLock(sessionId: string): boolean {
  const locks = getProcessLocks()
  const held = locks.get(sessionId)
  if (held && getFileId(held.file) === held.fileId) return true
  releaseSessionLock(sessionId)
  const file = join(getHostLockDirectory(), `session-${encodeURIComponent(sessionId)}.lock`)
  for (;;) {
    const fileId = getFileId(file)
    const connection = tryExclusiveLock(file)
    if (!connection) return false
    // A holder unlinks the file on release, and a lock on an unlinked file excludes nobody.
    if (fileId && fileId === getFileId(file)) {
      locks.set(sessionId, { file, fileId, connection })
      return true
    }
    connection.close()
  }
}

function releaseSessionLock(sessionId: string): void {
  const locks = getProcessLocks()
  const held = locks.get(sessionId)
  if (!held) return
  locks.delete(sessionId)
  // Windows cannot unlink an open file. Elsewhere, unlinking after the close could remove the next holder's file.
  if (process.platform === 'win32') held.connection.close()
  try {
    if (getFileId(held.file) === held.fileId) unlinkSync(held.file)
  } catch {} // The next holder reuses the file.
  if (held.connection.isOpen) held.connection.close()
}

async function acquireSessionLock(sessionId: string): Promise<void> {
  try {
    if (trySessionLock(sessionId)) return
    for (const delayMs of RETRY_DELAYS_MS) {
      await sleep(delayMs)
      if (trySessionLock(sessionId)) return
    }
  } catch (error) {
    // A full or read-only disk must not block the user. The lease in the store still applies.
    return report(`Could not create a session lock in ${getHostLockDirectory()}: ${causeOf(error)}`)
  }
  throw new HuddleError(
    'refused',
    'This conversation is open in another dsh process, and two writers would corrupt its log. ' +
      'Use it there, or end that process first.',
  )
}

export function lockOpenSessions(host: Host): void {
  const ensureLocked = (id: string) => contain(`lock the session ${id}`, () => trySessionLock(id))
  host.beforeOpening(acquireSessionLock)
  host.on((event) => {
    if (event.type === 'closed' && !host.session(event.id)) releaseSessionLock(event.id)
    // Checking at each turn recreates a lock file that was deleted.
    else if (event.type === 'opened' || (event.type === 'running' && event.running)) ensureLocked(event.session.id)
  })
  // After a reload, sessions may have opened or closed without an event.
  for (const id of getProcessLocks().keys()) if (!host.session(id)) releaseSessionLock(id)
  for (const { id } of host.sessions()) ensureLocked(id)
}

// Replaces the store with a backup while no dsh runs.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'
import { causeOf, HuddleError } from '../errors.ts'
import { getHostLockDirectory } from '../paths.ts'
import { findSentFrame } from '../remote/packets.ts'
import { getRunNoticeId } from '../sidecars/notice.ts'
import { runsWhere, sidecarOf } from '../sidecars/records.ts'
import { getFileId, getStoreFile, getStoreLockFile, listDatabaseFiles } from '../store/files.ts'
import { isLocked, tryExclusiveLock } from '../store/lock.ts'
import { replaceStoreFile, stageBackup } from '../store/replacement.ts'
import { Store } from '../store/store.ts'

const RESTORE_REASON = 'The store was restored from a backup, so its outcome is unknown.'

/** Until the returned lock is closed, no process can open the store. */
function lockUnusedStore(stateDir: string): DatabaseSync {
  const storeLockFile = getStoreLockFile(stateDir)
  const lock = tryExclusiveLock(storeLockFile)
  // These also reveal a host whose plugin is unloaded, whose store is damaged, or whose state directory was deleted.
  const otherLockFiles = [dirname(storeLockFile), getHostLockDirectory()]
    .filter(existsSync)
    .flatMap((directory) => readdirSync(directory).map((name) => join(directory, name)))
    .filter((file) => file.endsWith('.lock') && file !== storeLockFile)
  if (lock && !otherLockFiles.some(isLocked)) return lock
  lock?.close()
  throw new Error('dsh or dsh-huddle is running. Stop every such process, including MCP servers, and try again')
}

/**
 * Inside a transaction. Work that the backup has as unfinished may have finished since, so none of it may start a turn
 * or produce a second answer. Delivery finds a message that is in its target's log already, and does not repeat it.
 */
function deactivateUnfinishedWork(store: Store) {
  store.run('DELETE FROM processes')
  store.run('DELETE FROM cutoffs')
  store.run('UPDATE messages SET waiter = NULL WHERE waiter IS NOT NULL')
  // Only a local target has a log that shows whether a message was delivered.
  const remoteOrExternal = "target NOT IN (SELECT id FROM conversations WHERE kind = 'local')"
  store.run(`DELETE FROM crossings WHERE ${remoteOrExternal}`)
  deleteMessageFrames(store)
  const failedCount = store.run(
    `UPDATE messages SET state = 'failed', reason = ? WHERE open AND (state = 'delivered' OR ${remoteOrExternal})`,
    RESTORE_REASON,
  )
  const quietCount = store.run("UPDATE messages SET mode = 'quiet' WHERE open AND mode != 'quiet'")
  store.run("UPDATE messages SET kind = 'message' WHERE open AND kind IN ('question', 'task')")
  // A host will finalize these runs again. Taking the id of each notice keeps it from being logged a second time.
  for (const { session, sidecar } of runsWhere(store, 'live')) {
    const { parent } = sidecarOf(store, sidecar)
    if (parent) insertWithdrawnNotice(store, getRunNoticeId(session), parent)
  }
  // The other machines have newer entries than the backup records.
  store.run("UPDATE published SET entry = ''")
  return { quietCount, failedCount }
}

/** The bridge would send them again, and a receiver detects a duplicate only for its own `keepDays`. */
function deleteMessageFrames(store: Store): void {
  const previousEndSeqs = new Map<string, number>()
  const sql = 'SELECT machine, seq FROM packets_out WHERE NOT more ORDER BY seq'
  for (const { machine, seq } of store.all<{ machine: string; seq: number }>(sql)) {
    if (findSentFrame(store, machine, seq)?.type === 'mail') {
      const previousEndSeq = previousEndSeqs.get(machine) ?? 0
      store.run('DELETE FROM packets_out WHERE machine = ? AND seq > ? AND seq <= ?', machine, previousEndSeq, seq)
    }
    previousEndSeqs.set(machine, seq)
  }
}

function insertWithdrawnNotice(store: Store, id: string, target: string): void {
  store.run(
    `INSERT OR IGNORE INTO messages (id, kind, target, mode, state, reason, hops, createdAt, queuedAt, dueAt, body)
     VALUES (?1, 'notice', ?2, 'quiet', 'withdrawn', ?3, 0, ?4, ?4, ?4, '')`,
    ...[id, target, RESTORE_REASON, Date.now()],
  )
}

export async function restoreBackup(stateDir: string, backupFile: string) {
  const storeFile = getStoreFile(stateDir)
  // Beside the database, since a rename cannot cross file systems.
  const stagingDirectory = `${listDatabaseFiles(storeFile)[0]}.restoring`
  const stagedFile = getStoreFile(stagingDirectory)
  let lock: DatabaseSync | undefined
  try {
    if (!existsSync(backupFile)) throw new Error('there is no such file')
    if (getFileId(backupFile) === getFileId(storeFile))
      throw new Error('it is the store itself. Move it elsewhere first')
    lock = lockUnusedStore(stateDir)
    rmSync(stagingDirectory, { recursive: true, force: true })
    mkdirSync(stagingDirectory, { mode: 0o700 })
    const format = stageBackup(backupFile, stagedFile)
    const staged = await Store.open(stagingDirectory)
    const counts = await staged.write(() => deactivateUnfinishedWork(staged)).finally(() => staged.close())
    // Closing checkpoints and deletes the WAL, and reports no error if it cannot.
    if (existsSync(`${stagedFile}-wal`))
      throw new Error('its copy could not be written. Check that the disk is not full')
    return { path: storeFile, format, ...counts, replacedPath: replaceStoreFile(storeFile, stagedFile) }
  } catch (cause) {
    throw new HuddleError('refused', `Could not restore ${backupFile}: ${causeOf(cause)}.`, { cause })
  } finally {
    if (lock) rmSync(stagingDirectory, { recursive: true, force: true })
    lock?.close()
  }
}

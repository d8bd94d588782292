// Opens the database so that all processes use the same files, and detects when those are deleted or replaced.
// SQLite detects neither: it keeps writing to an unlinked file, and pairs a database with any WAL of the same name.
import { closeSync, existsSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { HuddleError } from '../errors.ts'
import { contain, report } from '../faults.ts'
import { isBusy } from './failures.ts'
import { findFileChange, getFileId, getStoreFile, getStoreLockFile, isBackupFile, listDatabaseFiles } from './files.ts'
import { takeLock, tryExclusiveLock } from './lock.ts'

/** How long a caller waits for another process's lock. */
export const LOCK_TIMEOUT_MS = 5000
/** The files also differ for a moment while the last other connection closes. */
const FILE_MISMATCH_TIMEOUT_MS = 500

/** Slow to grow: a busy process frees the lock only for moments, and one that seldom tries would starve. */
export const getRetryDelayMs = (attempt: number): number => Math.min(1 + (attempt >> 4), 50)

class FileMismatchError extends HuddleError {}

/** Runs `attempt` until it stops failing on another process's lock, or the timeout expires. */
export async function retryWhileLocked<Result>(attempt: () => Result): Promise<Result> {
  const startedAt = Date.now()
  for (let attemptCount = 0; ; attemptCount++) {
    try {
      return attempt()
    } catch (error) {
      const isMismatch = error instanceof FileMismatchError
      const timeoutMs = isMismatch ? FILE_MISMATCH_TIMEOUT_MS : LOCK_TIMEOUT_MS
      if (!(isMismatch || isBusy(error)) || Date.now() - startedAt > timeoutMs) throw error
      await sleep(getRetryDelayMs(attemptCount))
    }
  }
}

/**
 * Calls `connect` and returns a shared lock. The first connection records the ids of its files, and while any
 * connection holds the lock, a later one must find the same files.
 */
function registerConnection(stateDir: string, connect: (isFirst: boolean) => void): DatabaseSync {
  const lockFile = getStoreLockFile(stateDir)
  const idsFile = join(stateDir, 'run', 'store.json')
  const listFiles = () => listDatabaseFiles(getStoreFile(stateDir))
  const exclusiveLock = tryExclusiveLock(lockFile)
  if (exclusiveLock) {
    try {
      connect(true)
      // The ids of an earlier run must not remain if the write fails.
      rmSync(idsFile, { force: true })
      // On a full disk the store must still open, because rules are read from it.
      contain(`write ${idsFile}`, () => writeFileSync(idsFile, JSON.stringify(listFiles().map(getFileId))))
    } finally {
      exclusiveLock.close()
    }
  }
  const sharedLock = takeLock(lockFile, 'shared')
  const assertSameFiles = () => {
    const expectedIds = existsSync(idsFile) && readFileSync(idsFile, 'utf8')
    const change = expectedIds && findFileChange(listFiles(), JSON.parse(expectedIds))
    if (!change) return
    throw new FileMismatchError(
      'store',
      `cannot be used: ${change} while another process had it open. Stop every dsh and dsh-huddle process`,
    )
  }
  try {
    assertSameFiles()
    if (!exclusiveLock) connect(false)
    // If the last other connection closed in between, SQLite has created a new WAL.
    assertSameFiles()
    return sharedLock
  } catch (error) {
    sharedLock.close()
    throw error
  }
}

function openDatabase(file: string, isFirst: boolean): DatabaseSync {
  if (isFirst && !existsSync(file)) {
    for (const orphan of listDatabaseFiles(file).slice(1)) rmSync(orphan, { force: true })
    // SQLite would create it readable by all. Closing any other handle on a file in use would drop our locks.
    closeSync(openSync(file, 'a', 0o600))
  }
  if (isBackupFile(file)) {
    throw new HuddleError(
      'store',
      'is a backup that was copied into place. Move it elsewhere and run dsh-huddle restore on it',
    )
  }
  return new DatabaseSync(file)
}

export class Connection {
  readonly db: DatabaseSync
  readonly stateDir: string
  readonly #files: ReturnType<typeof listDatabaseFiles>
  readonly #fileIds: (string | null)[]
  #sharedLock: DatabaseSync
  #checkedModifiedAt = 0
  #fileError: HuddleError | undefined

  /** `initialize` must read from the database, which is when SQLite opens the WAL. */
  static open(stateDir: string, initialize: (db: DatabaseSync) => void): Promise<Connection> {
    return retryWhileLocked(() => {
      let db: DatabaseSync | undefined
      try {
        const sharedLock = registerConnection(stateDir, (isFirst) => {
          db = openDatabase(getStoreFile(stateDir), isFirst)
          // A savepoint would otherwise spill into /var/tmp, which a sandbox may forbid.
          db.exec('PRAGMA temp_store = MEMORY')
          initialize(db)
        })
        return new Connection(stateDir, db as DatabaseSync, sharedLock)
      } catch (error) {
        db?.close()
        throw error
      }
    })
  }

  private constructor(stateDir: string, db: DatabaseSync, sharedLock: DatabaseSync) {
    this.db = db
    this.stateDir = stateDir
    this.#sharedLock = sharedLock
    this.#files = listDatabaseFiles(getStoreFile(stateDir))
    this.#fileIds = this.#files.map(getFileId)
  }

  /** Once it has thrown it always does. Reads still work, so that rules stay in force. */
  assertFilesUnchanged(): void {
    if (this.#fileError) throw this.#fileError
    const change = findFileChange(this.#files, this.#fileIds) ?? this.#findOverwrite()
    if (!change) return
    this.#fileError = new HuddleError(
      'store',
      `Huddle has stopped and stores nothing: ${change} while in use. Stop every dsh and dsh-huddle process. ` +
        'If the store is lost and you have a backup, run dsh-huddle restore <backup>. Then start dsh again.',
    )
    report(this.#fileError.message)
    const [database, wal] = this.#files
    if (getFileId(database) === this.#fileIds[0] && !existsSync(wal)) {
      // Only open file descriptors still reach the commits in a deleted WAL.
      contain('checkpoint the deleted WAL', () => this.db.exec('PRAGMA wal_checkpoint(PASSIVE)'))
    }
    throw this.#fileError
  }

  /** For when the lock file may have been deleted. */
  async renewLock(): Promise<void> {
    await retryWhileLocked(() => {
      if (!this.db.isOpen) return
      if (this.#sharedLock.isOpen) this.#sharedLock.close()
      this.#sharedLock = registerConnection(this.stateDir, () => this.assertFilesUnchanged())
    })
  }

  close(): void {
    this.db.close()
    if (this.#sharedLock.isOpen) this.#sharedLock.close()
  }

  /** An overwrite keeps the inode. Apart from one, only a checkpoint changes the modification time. */
  #findOverwrite(): string | undefined {
    const [database] = this.#files
    const { mtimeMs, size } = statSync(database)
    if (mtimeMs === this.#checkedModifiedAt) return undefined
    this.#checkedModifiedAt = mtimeMs
    return size === 0 || isBackupFile(database) ? `${database} was overwritten` : undefined
  }
}

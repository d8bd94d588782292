// File locks that outlast a pause of their process, and that the operating system releases when it exits.
import { mkdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { isBusy, isDamage } from './failures.ts'

/** Held until the connection closes. Touching the file other than through SQLite would drop it. */
export function takeLock(file: string, mode: 'exclusive' | 'shared' = 'exclusive'): DatabaseSync {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const lock = new DatabaseSync(file)
  try {
    lock.exec(mode === 'shared' ? 'BEGIN; PRAGMA schema_version' : 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return lock
  } catch (error) {
    lock.close()
    throw error
  }
}

/** Returns undefined if another connection has a lock on `file`. */
export function tryExclusiveLock(file: string): DatabaseSync | undefined {
  try {
    return takeLock(file)
  } catch (error) {
    if (isBusy(error)) return undefined
    throw error
  }
}

/** False only on proof. Taking a living process for dead would let two write one log; the reverse only delays mail. */
export function isLocked(file: string): boolean {
  let probe: DatabaseSync | undefined
  try {
    probe = new DatabaseSync(file, { readOnly: true })
    // A read, so that two probes never take each other for the owner.
    probe.exec('PRAGMA schema_version')
    return false
  } catch (error) {
    // SQLite finds a file damaged only once it has got the lock to read it.
    return !isDamage(error) && !isMissing(file)
  } finally {
    probe?.close()
  }
}

function isMissing(file: string): boolean {
  try {
    return !statSync(file, { throwIfNoEntry: false })
  } catch {
    return false
  }
}

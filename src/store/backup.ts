// Writes a consistent copy of the store, including its WAL, while other processes use it.
import { closeSync, existsSync, fsyncSync, lstatSync, openSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { causeOf, HuddleError } from '../errors.ts'
import { Connection } from './connection.ts'
import { explainOpening } from './failures.ts'
import { getFileId, getStoreFile } from './files.ts'
import { BACKUP_APPLICATION_ID, formatOf, MIGRATIONS } from './schema.ts'

/** Flushes a file that no connection of this process has open, or a directory. */
export function syncPath(path: string): void {
  const isDirectory = statSync(path).isDirectory()
  // Windows cannot open a directory, and flushes only a file that is open for writing.
  if (isDirectory && process.platform === 'win32') return
  const descriptor = openSync(path, isDirectory ? 'r' : 'r+')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

export function assertIntegrity(db: DatabaseSync): void {
  const result = db.prepare('PRAGMA integrity_check(1)').get()?.integrity_check
  if (result !== 'ok') throw new Error(`the integrity check failed: ${String(result).replaceAll('\n', ' ')}`)
}

function assertNewFile(stateDir: string, outputFile: string): void {
  if (lstatSync(outputFile, { throwIfNoEntry: false })) throw new Error('it exists already. Name a new file')
  const isInStateDir = getFileId(dirname(outputFile)) === getFileId(stateDir)
  if (isInStateDir && /^huddle\.db-(wal|shm|journal)$/i.test(basename(outputFile))) {
    throw new Error('SQLite uses that name for the store. Name another file')
  }
}

/** Does not migrate the store, so the backup has the format that the store has. */
export async function createBackup(stateDir: string, outputFile: string) {
  const storeFile = getStoreFile(stateDir)
  if (!existsSync(storeFile) || statSync(storeFile).size === 0) {
    throw new HuddleError('store', `There is no store at ${storeFile}. Say where it is with DSH_HOME or --state-dir.`)
  }
  let format = 0
  const connection = await Connection.open(stateDir, (db) => {
    format = formatOf(db, MIGRATIONS.length)
  }).catch((error) => Promise.reject(explainOpening(error, storeFile)))
  // `outputFile` never names an incomplete backup, even if this process is killed.
  const partialFile = `${outputFile}.${process.pid}.partial`
  let isPartialCreated = false
  try {
    assertNewFile(stateDir, outputFile)
    closeSync(openSync(partialFile, 'wx', 0o600))
    isPartialCreated = true
    // Unlike the backup API, this reads one snapshot however busy the writers are, and copies no deleted text.
    connection.db.prepare('VACUUM INTO ?').run(partialFile)
    const backup = new DatabaseSync(partialFile)
    try {
      backup.exec(`PRAGMA application_id = ${BACKUP_APPLICATION_ID}`)
      assertIntegrity(backup)
    } finally {
      backup.close()
    }
    syncPath(partialFile)
    assertNewFile(stateDir, outputFile)
    renameSync(partialFile, outputFile)
  } catch (cause) {
    if (isPartialCreated) for (const file of [partialFile, `${partialFile}-journal`]) rmSync(file, { force: true })
    throw new HuddleError('refused', `Could not back up to ${outputFile}: ${causeOf(cause)}.`, { cause })
  } finally {
    connection.close()
  }
  syncPath(dirname(outputFile))
  return { path: outputFile, format, bytes: statSync(outputFile).size }
}

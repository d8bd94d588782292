// The file operations of a restore. Whenever the process is killed, the store is either the old one or the new one.
import { chmodSync, constants, copyFileSync, existsSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { assertIntegrity, syncPath } from './backup.ts'
import { isBusy, isDamage } from './failures.ts'
import { listDatabaseFiles } from './files.ts'
import { APPLICATION_ID, BACKUP_APPLICATION_ID, MIGRATIONS, migrate } from './schema.ts'

function copyPrivately(source: string, destination: string): void {
  copyFileSync(source, destination, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE)
  chmodSync(destination, 0o600)
  syncPath(destination)
}

function listSchemaNames(db: DatabaseSync): Set<unknown> {
  const rows = db.prepare('SELECT name FROM sqlite_schema').all()
  return new Set(rows.map(({ name }) => name))
}

/** Copies a backup, or a store and its WAL, to `stagedFile` and validates and migrates the copy. Returns its format. */
export function stageBackup(backupFile: string, stagedFile: string): number {
  if (!statSync(backupFile).isFile()) throw new Error('it is not a regular file')
  const [database, wal] = listDatabaseFiles(backupFile)
  copyPrivately(database, stagedFile)
  if (existsSync(wal)) copyPrivately(wal, `${stagedFile}-wal`)
  const [db, reference] = [new DatabaseSync(stagedFile), new DatabaseSync(':memory:')]
  try {
    const { application_id: applicationId, user_version: format } = db
      .prepare('SELECT * FROM pragma_application_id, pragma_user_version')
      .get() as { application_id: number; user_version: number }
    if (![APPLICATION_ID, BACKUP_APPLICATION_ID].includes(applicationId)) throw new Error('it is not a huddle store')
    if (format > MIGRATIONS.length) {
      throw new Error(`it has format ${format}, and this release reads up to ${MIGRATIONS.length}. Upgrade dsh-huddle`)
    }
    assertIntegrity(db)
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA journal_mode = WAL`)
    migrate(db)
    migrate(reference)
    const [missingName] = listSchemaNames(reference).difference(listSchemaNames(db))
    if (missingName) throw new Error(`its schema lacks "${missingName}"`)
    return format
  } finally {
    db.close()
    reference.close()
  }
}

/** Moves the WAL's commits into the database. Returns false if it is damaged, and throws if a program has it open. */
function checkpointExclusively(file: string): boolean {
  const db = new DatabaseSync(file)
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)')
    return true
  } catch (error) {
    if (isDamage(error)) return false
    throw isBusy(error) ? new Error(`another program has ${file} open. Close it first`, { cause: error }) : error
  } finally {
    db.close()
  }
}

/** Returns the path of the copy that it keeps of the replaced store, if there was one. */
export function replaceStoreFile(storeFile: string, stagedFile: string): string | undefined {
  const [database, wal, walIndex] = listDatabaseFiles(storeFile)
  const keptFile = `${database}.replaced-${new Date().toISOString().replace(/[-:.]/g, '')}`
  const keptWal = `${keptFile}-wal`
  // First, because SQLite can delete the WAL of a damaged database when it opens it.
  if (existsSync(wal)) copyPrivately(wal, keptWal)
  if (existsSync(database)) {
    try {
      const isCheckpointed = statSync(database).size > 0 && checkpointExclusively(database)
      copyPrivately(database, keptFile)
      if (isCheckpointed) rmSync(keptWal, { force: true })
    } catch (error) {
      for (const file of [keptFile, keptWal]) rmSync(file, { force: true })
      throw error
    }
  }
  // Before the rename, or SQLite would apply the old WAL to the new database.
  for (const file of [wal, walIndex, `${database}-journal`]) rmSync(file, { force: true })
  syncPath(dirname(database))
  syncPath(stagedFile)
  renameSync(stagedFile, database)
  syncPath(dirname(database))
  return [keptFile, keptWal].find(existsSync)
}

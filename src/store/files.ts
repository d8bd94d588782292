// The files of a store, and how to tell that one was deleted or replaced.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { pathToFileURL } from 'node:url'
import { BACKUP_APPLICATION_ID } from './schema.ts'

export const getStoreFile = (stateDir: string): string => join(stateDir, 'huddle.db')

/** Every connection holds a shared lock on this file, and a restore holds an exclusive one. */
export const getStoreLockFile = (stateDir: string): string => join(stateDir, 'run', 'store.lock')

/** Locked while a process compacts the store. */
export const getCompactionLockFile = (stateDir: string): string => join(stateDir, 'run', 'compaction.lock')

/** The database, its WAL and the WAL's index. SQLite puts the last two beside the target of a symbolic link. */
export function listDatabaseFiles(path: string): [database: string, wal: string, walIndex: string] {
  const file = existsSync(path) ? realpathSync(path) : path
  return [file, `${file}-wal`, `${file}-shm`]
}

/** Device and inode, or null for a missing file. An inode number is not reused while its file is open. */
export function getFileId(path: string): string | null {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stats ? `${stats.dev}:${stats.ino}` : null
}

/** Describes the first of `files` whose id is not the one at its index in `expectedIds`. */
export function findFileChange(files: string[], expectedIds: (string | null)[]): string | undefined {
  for (const [index, file] of files.entries()) {
    const id = getFileId(file)
    if (id !== expectedIds[index]) return `${file} was ${id ? 'replaced' : 'deleted or moved'}`
  }
  return undefined
}

/** Reads the header of `file` itself: `immutable` bypasses the WAL, which may belong to the overwritten database. */
export function isBackupFile(file: string): boolean {
  let db: DatabaseSync | undefined
  try {
    db = new DatabaseSync(new URL('?immutable=1', pathToFileURL(file)), { readOnly: true })
    return db.prepare('PRAGMA application_id').get()?.application_id === BACKUP_APPLICATION_ID
  } catch {
    // A file that is missing, damaged or in the middle of a checkpoint is not a backup.
    return false
  } finally {
    db?.close()
  }
}

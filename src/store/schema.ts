// The store's format. A released migration never changes: a new format appends one.
import type { DatabaseSync } from 'node:sqlite'
import { HuddleError } from '../errors.ts'
import { CORE_TABLES } from './tables/core.ts'
import { FORMAT_2 } from './tables/format-2.ts'
import { IMPORTS_TABLES } from './tables/imports.ts'
import { REMOTE_TABLES } from './tables/remote.ts'
import { RULES_TABLES } from './tables/rules.ts'
import { SHELLS_TABLES } from './tables/shells.ts'
import { SIDECARS_TABLES } from './tables/sidecars.ts'
import { WATCHES_TABLES } from './tables/watches.ts'

/** Entry n takes a store from format n to n + 1. */
export const MIGRATIONS: readonly string[] = [
  [CORE_TABLES, RULES_TABLES, WATCHES_TABLES, SIDECARS_TABLES, REMOTE_TABLES, SHELLS_TABLES, IMPORTS_TABLES].join(''),
  FORMAT_2,
]

/** "Hudl", in the header of the file. */
export const APPLICATION_ID = 0x4875646c
/** "Hudb". Marks a backup, so that one which is copied over the store is detected. */
export const BACKUP_APPLICATION_ID = 0x48756462

/** Brings the file to the latest format. One that is not ours, or is from a later release, is only read. */
export function migrate(db: DatabaseSync, migrations = MIGRATIONS): void {
  if (formatOf(db, migrations.length) === migrations.length) return
  db.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE')
  // Read again under the lock: another process may have got here first.
  for (const migration of migrations.slice(formatOf(db, migrations.length))) db.exec(migration)
  db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}; COMMIT`)
}

export function formatOf(db: DatabaseSync, latest: number): number {
  const { format, application, tables } = db
    .prepare(
      `SELECT user_version AS format, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { format: number; application: number; tables: number }
  if (tables > 0 && application !== APPLICATION_ID) {
    throw new HuddleError('store', 'belongs to another program. Move it away, or choose another stateDir')
  }
  if (format > latest) {
    throw new HuddleError(
      'store',
      `is from a later release (format ${format}; this one reads ${latest}). Upgrade dsh-huddle`,
    )
  }
  return format
}

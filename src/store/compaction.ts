// Rewrites the database after a deletion, so that the deleted text is in no file and the file shrinks.
// `secure_delete` is not enough: it misses the copies that SQLite leaves in a page when it rebalances a tree.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { LOCK_TIMEOUT_MS } from './connection.ts'
import { getCompactionLockFile } from './files.ts'
import { tryExclusiveLock } from './lock.ts'
import { readMeta, writeMeta } from './meta.ts'
import type { Store } from './store.ts'

/** Inline, so that the bundle needs no entry for it. A failed VACUUM also leaves a large WAL to truncate. */
const WORKER_SOURCE = `
const { file, timeout } = process.getBuiltinModule('worker_threads').workerData
const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(file, { timeout })
let isBlocked
try {
  db.exec('PRAGMA wal_autocheckpoint = 0; VACUUM')
} finally {
  isBlocked = db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy
  db.close()
}
if (isBlocked) throw new Error('another program kept a transaction open on ' + file)
`

/** Inside a transaction. The request is stored, so that a process that exits first leaves it to the next. */
export const requestCompaction = (store: Store): void => writeMeta(store, 'compactionRequest', randomUUID())

/** Reads continue meanwhile. Writes, in every process, wait for it beyond their usual timeout. */
export async function compactIfRequested(store: Store): Promise<void> {
  const request = readMeta(store, 'compactionRequest')
  if (!request) return
  const { connection } = store
  connection.assertFilesUnchanged()
  const lock = tryExclusiveLock(getCompactionLockFile(connection.stateDir))
  if (!lock) return
  const checkpointPageCount = store.value<number>('PRAGMA wal_autocheckpoint')
  try {
    // Otherwise a commit on this thread could be the one that copies the rewritten database out of the WAL.
    connection.db.exec('PRAGMA wal_autocheckpoint = 0')
    const workerData = { file: store.file, timeout: LOCK_TIMEOUT_MS }
    await once(new Worker(WORKER_SOURCE, { eval: true, workerData, execArgv: ['--no-warnings'] }), 'exit')
  } finally {
    lock.close()
    if (!store.closed) connection.db.exec(`PRAGMA wal_autocheckpoint = ${checkpointPageCount}`)
  }
  await store.record(() => store.run("DELETE FROM meta WHERE key = 'compactionRequest' AND value = ?", request))
}

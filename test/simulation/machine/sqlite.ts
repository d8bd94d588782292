// Real SQLite, with a crash point on each side of every commit, and a disk that can fill up.
import { DatabaseSync } from 'node:sqlite'
import { current } from './clock.ts'

const { exec } = DatabaseSync.prototype
const diskFull = () => Object.assign(new Error('database or disk is full'), { errcode: 13 })

DatabaseSync.prototype.exec = function (sql) {
  const owner = current()
  if (!owner) return exec.call(this, sql)
  owner.handles.add(this)
  owner.checkAlive()
  // A crash of a process loses nothing that it wrote, so syncing would only slow the run.
  if (sql !== 'COMMIT') return exec.call(this, sql.replace(/synchronous = \w+/, 'synchronous = OFF'))
  owner.crashPoint('before a commit')
  if (owner.world.outage?.kind === 'full') throw diskFull()
  exec.call(this, sql)
  owner.crashPoint('after a commit')
}

/** Takes the store's write lock, as another program would. Returns how to release it. */
export function lock(file) {
  const db = new DatabaseSync(file)
  exec.call(db, 'BEGIN IMMEDIATE')
  return () => db.close()
}

// The watch table. A row is self-contained: neither side has to be a session of this machine.
import { randomBytes } from 'node:crypto'
import { relativesOf } from '../directory/relations.ts'
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'

export const WATCH_EVENTS = ['done', 'error', 'approval', 'tool'] as const
export type WatchEvent = (typeof WATCH_EVENTS)[number]

/** The target of a watch on every conversation that is related to the watcher, now or later. */
export const EVERYONE = '*'

const MAX_WATCHES = 100

export interface Watch {
  id: string
  watcher: string
  target: string
  events: WatchEvent[]
  /** These two narrow `tool`. A relative path starts at the folder of the conversation that is watched. */
  command?: string
  path?: string
  wake: boolean
  once: boolean
  createdAt: number
}

type Row = Pick<Watch, 'id' | 'watcher' | 'target' | 'createdAt'> & {
  events: string
  command: string | null
  path: string | null
  wake: number
  once: number
}

/** Short, since models repeat it, yet unique across machines. */
export const newWatchId = (): string => `watch-${randomBytes(6).readUIntBE(0, 6).toString(36)}`

export const watchesWhere = (store: Store, where: string, ...values: (string | null)[]): Watch[] =>
  store.all<Row>(`SELECT * FROM watches WHERE ${where} ORDER BY +rowid`, ...values).map((row) => ({
    ...row,
    events: row.events.split(',') as WatchEvent[],
    command: row.command ?? undefined,
    path: row.path ?? undefined,
    wake: row.wake === 1,
    once: row.once === 1,
  }))

export const watchesOf = (store: Store, watcher: string): Watch[] => watchesWhere(store, 'watcher = ?', watcher)

/** The watches that cover a conversation. One that nobody watches pays one look at an index. */
export function watchesOn(store: Store, target: string): Watch[] {
  if (!store.get('SELECT 1 FROM watches WHERE target IN (?, ?) LIMIT 1', target, EVERYONE)) return []
  return watchesWhere(
    store,
    'target = ? OR (target = ? AND watcher IN (SELECT value FROM json_each(?)))',
    ...[target, EVERYONE, JSON.stringify([...relativesOf(store, target)])],
  )
}

/** Inside a transaction. Asking again for the same events changes that watch, and makes no second one. */
export function saveWatch(store: Store, watch: Watch): Watch {
  const events = WATCH_EVENTS.filter((event) => watch.events.includes(event))
  const subject = [watch.watcher, watch.target, events.join(), watch.command ?? null, watch.path ?? null]
  const [known] = watchesWhere(
    store,
    'id = ? OR (watcher = ? AND target = ? AND events = ? AND command IS ? AND path IS ?)',
    ...[watch.id, ...subject],
  )
  if (!known && watchesOf(store, watch.watcher).length >= MAX_WATCHES) {
    throw new HuddleError('limit', `A conversation has at most ${MAX_WATCHES} watches. Remove some, or watch "*".`)
  }
  const saved = { ...watch, events, id: known?.id ?? watch.id, createdAt: known?.createdAt ?? watch.createdAt }
  insertWatch(store, saved)
  return saved
}

/** Inside a transaction. */
export function insertWatch(store: Store, watch: Watch): void {
  const { id, watcher, target, events, command = null, path = null, wake, once, createdAt } = watch
  store.run(
    'INSERT OR REPLACE INTO watches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[id, watcher, target, events.join(), command, path, Number(wake), Number(once), createdAt],
  )
  store.announce('watches', watcher)
}

/** Inside a transaction. */
export function deleteWatch(store: Store, { id, watcher }: Watch): void {
  store.run('DELETE FROM watches WHERE id = ?', id)
  store.announce('watches', watcher)
}

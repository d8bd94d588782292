// What imports have brought and which files they have read. Every change runs inside a transaction.
import type { Store } from '../store/store.ts'
import type { Source } from './holdings.ts'

export type Kind =
  'handle' | 'lineage record' | 'link' | 'nest relation' | 'rule' | 'watch' | 'sidecar result' | 'worktree'

export const wasImported = (store: Store, kind: Kind, item: string, source?: Source): boolean =>
  store.get(
    'SELECT 1 FROM imported WHERE kind = ?1 AND item = ?2 AND source = coalesce(?3, source)',
    ...[kind, item, source ?? null],
  ) !== undefined

export function markImported(store: Store, kind: Kind, item: string, source: Source): void {
  store.run('INSERT OR IGNORE INTO imported VALUES (?, ?, ?)', kind, item, source)
}

export const takenOver = (store: Store): { kind: Kind; count: number }[] =>
  store.all("SELECT kind, count(*) AS count FROM imported WHERE source = 'predecessor' GROUP BY kind")

export const stampsOf = (store: Store): Map<string, string | null> =>
  new Map(
    store
      .all<{ path: string; stamp: string | null }>('SELECT path, stamp FROM imported_files')
      .map(({ path, stamp }) => [path, stamp]),
  )

export function markRead(store: Store, path: string, stamp: string | null, problems: string[]): void {
  store.run('INSERT OR REPLACE INTO imported_files VALUES (?, ?, ?)', path, stamp, JSON.stringify(problems))
}

export function forgetFile(store: Store, path: string): void {
  store.run('DELETE FROM imported_files WHERE path = ?', path)
}

export const keptProblems = (store: Store): { path: string; problems: string[] }[] =>
  store
    .all<{ path: string; problems: string }>("SELECT path, problems FROM imported_files WHERE problems != '[]'")
    .map(({ path, problems }) => ({ path, problems: JSON.parse(problems) }))

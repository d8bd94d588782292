// What the store keeps about sidecars and their runs. Every change of a row goes through here, inside a transaction.
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import type { Cleanup, FileChange, Worktree } from './worktrees/index.ts'

export interface Sidecar {
  /** The session id of its first run. */
  id: string
  /** Null for an imported worktree that no result named an owner for. */
  parent: string | null
  name: string
  cwd: string
  /** It works in a worktree, which is null until git has made it. */
  isolated: 0 | 1
  worktree: Worktree | null
  /** What the person did with the work of its latest worktree. */
  settled: 'merged' | 'discarded' | null
  /** The process that is merging or discarding it now. */
  settler: string | null
  createdAt: number
}

export type Outcome = 'completed' | 'failed' | 'cancelled' | 'interrupted'
export type RunState = 'queued' | 'running' | Outcome

/** A run without its texts, which can be large. */
export interface Run {
  seq: number
  session: string
  sidecar: string
  state: RunState
  live: 0 | 1
  /** Who carries it out. A live run without one has been interrupted, and any process may conclude it. */
  process: string | null
  /** Its worktree is checked out but not set up, so it holds nothing of the child's. */
  preparing: 0 | 1
  /** Somebody has asked for it to end. */
  cancelled: 0 | 1
  unread: 0 | 1
  createdAt: number
  /** When its child was created. Null means that it has no log. */
  startedAt: number | null
  endedAt: number | null
  label: string
}

export interface Findings extends Omit<Cleanup, 'worktree'> {
  /** Why it did not complete. */
  cause?: string
  answer: string
  evidence: string
  /** From git for a worktree. Elsewhere `written` lists what its editing tools wrote. */
  files: (FileChange | { path: string; status: 'written' })[]
  /** What it wrote in its worktree that no commit holds. */
  uncommitted?: string[]
  /** Why its work could not be committed. The work is then still in the folder. */
  saveError?: string
}

/** `imported` is a result of dsh-sidecar, which is shown as it is. */
type Report = Findings | { imported: string }

export interface FullRun extends Run {
  task: string
  report: Report | null
}

const RUN = `seq, session, sidecar, state, live, process, preparing, cancelled, unread, createdAt, startedAt, endedAt, label`

/** `where` may also order and limit. */
export const sidecarsWhere = (store: Store, where: string, ...values: (string | number | null)[]): Sidecar[] =>
  store
    .all<Omit<Sidecar, 'worktree'> & { worktree: string | null }>(`SELECT * FROM sidecars WHERE ${where}`, ...values)
    .map((row) => ({ ...row, worktree: JSON.parse(row.worktree ?? 'null') }))

/** For an id that came from the store. */
export const sidecarOf = (store: Store, id: string): Sidecar => sidecarsWhere(store, 'id = ?', id)[0] as Sidecar

export const runsWhere = (store: Store, where: string, ...values: string[]): Run[] =>
  store.all(`SELECT ${RUN} FROM sidecar_runs WHERE ${where}`, ...values)

export const runOf = (store: Store, session: string): Run | undefined => runsWhere(store, 'session = ?', session)[0]

/** Oldest first. A sidecar has at least one, and only the last can be live. */
export const runsOf = (store: Store, sidecar: string): Run[] => runsWhere(store, 'sidecar = ? ORDER BY seq', sidecar)

export const latestRun = (store: Store, sidecar: string): Run => runsOf(store, sidecar).at(-1) as Run

export function withTexts(store: Store, run: Run): FullRun {
  const sql = 'SELECT task, report FROM sidecar_runs WHERE seq = ?'
  const texts = store.get<{ task: string; report: string | null }>(sql, run.seq)
  return { ...run, task: texts?.task ?? '', report: JSON.parse(texts?.report ?? 'null') }
}

export function insertSidecar(store: Store, sidecar: Omit<Sidecar, 'settled' | 'settler'>): void {
  insert(store, 'sidecars', { ...sidecar, nameKey: nameKey(sidecar.name) })
}

export function insertRun(
  store: Store,
  run: Pick<FullRun, 'session' | 'sidecar' | 'state' | 'task'> & Partial<FullRun>,
) {
  insert(store, 'sidecar_runs', { createdAt: Date.now(), label: clip(run.task.slice(0, 1000), 60), ...run })
  announce(store, run.sidecar)
}

export function amendSidecar(store: Store, id: string, changes: Partial<Sidecar>): void {
  amend(store, 'sidecars', 'id', id, changes)
  announce(store, id)
}

export function amendRun(store: Store, run: Pick<Run, 'session' | 'sidecar'>, changes: Partial<FullRun>): void {
  amend(store, 'sidecar_runs', 'session', run.session, changes)
  announce(store, run.sidecar)
}

/** For a start that was refused: a sidecar without a run goes too, and its name is free again. */
export function forgetRun(store: Store, { session, sidecar }: Pick<Run, 'session' | 'sidecar'>): void {
  announce(store, sidecar)
  store.run('DELETE FROM sidecar_runs WHERE session = ?', session)
  if (runsOf(store, sidecar).length === 0) store.run('DELETE FROM sidecars WHERE id = ?', sidecar)
}

const valuesOf = (row: object) =>
  Object.values(row).map((value) => (value && typeof value === 'object' ? JSON.stringify(value) : value))

function insert(store: Store, table: string, row: object): void {
  const columns = Object.keys(row)
  store.run(`INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`, ...valuesOf(row))
}

function amend(store: Store, table: string, key: string, id: string, changes: object): void {
  const assignments = Object.keys(changes).map((column) => `${column} = ?`)
  store.run(`UPDATE ${table} SET ${assignments.join()} WHERE ${key} = ?`, ...valuesOf(changes), id)
}

function announce(store: Store, id: string): void {
  store.announce('sidecars', store.value<string>('SELECT parent FROM sidecars WHERE id = ?', id))
}

// Looking at sidecars: lists, results, transcripts and diffs. Each works from any process.
import { causeOf, HuddleError } from '../../errors.ts'
import { findSidecar, REACHED, type Reach, reachValues } from '../../sidecars/names.ts'
import {
  amendRun,
  type FullRun,
  type Run,
  type RunState,
  runsOf,
  type Sidecar,
  sidecarsWhere,
  withTexts,
} from '../../sidecars/records.ts'
import { type Page, type Piece, pageOf, transcriptOf } from '../../sidecars/transcript.ts'
import { changedFiles, diffWorktree } from '../../sidecars/worktrees/index.ts'
import type { Store } from '../../store/store.ts'
import type { Huddle } from '../huddle.ts'
import { commitWork, worktreeOf } from './control.ts'

/** A sidecar as of its latest run. */
export interface Summary extends Pick<Sidecar, 'id' | 'parent' | 'name' | 'cwd' | 'settled'> {
  state: RunState
  live: boolean
  label: string
  unread: boolean
  createdAt: number
  endedAt: number | null
  branch: string | null
  /** It has ended, and its worktree waits to be merged or discarded. */
  leftover: boolean
}

/** Running, unread or left over. */
const PENDING = `(id IN (SELECT sidecar FROM sidecar_runs WHERE live UNION SELECT sidecar FROM sidecar_runs WHERE unread)
  OR NOT worktree ->> 'removed')`

function summaryOf(store: Store, { id, parent, name, cwd, settled, worktree }: Sidecar): Summary {
  const runs = runsOf(store, id)
  const { state, live, label, createdAt, endedAt } = runs.at(-1) as Run
  return {
    ...{ id, parent, name, cwd, settled, state, label, createdAt, endedAt },
    live: live === 1,
    unread: runs.some(({ unread }) => unread),
    branch: worktree?.branch ?? null,
    leftover: !live && worktree?.removed === false,
  }
}

/** Newest first: all that are running, unread or left over, then the latest `done` of the rest. */
export function listSidecars({ store }: { store: Store }, reach?: Reach, done = 0): Summary[] {
  const where = (condition: string, limit: number) =>
    sidecarsWhere(store, `${REACHED} AND ${condition} ORDER BY rowid DESC LIMIT ?3`, ...reachValues(reach), limit)
  const rest = done > 0 ? where(`${PENDING} IS NOT TRUE`, done) : []
  return [...where(PENDING, -1), ...rest].map((sidecar) => summaryOf(store, sidecar))
}

/** How many sidecars have an unread result, by conversation. */
export const unreadCounts = ({ store }: { store: Store }): Record<string, number> =>
  Object.fromEntries(
    store
      .all<{ parent: string; count: number }>(
        `SELECT parent, count(DISTINCT id) AS count FROM sidecar_runs JOIN sidecars ON id = sidecar
         WHERE unread AND parent IS NOT NULL GROUP BY parent`,
      )
      .map(({ parent, count }) => [parent, count]),
  )

export interface Result extends Summary {
  /** Oldest first: any unread earlier runs, the last that ended, and one that is still live, which has no report. */
  runs: FullRun[]
}

/** Marks what it returns as read. */
export async function sidecarResult({ store }: { store: Store }, selector: string, reach?: Reach): Promise<Result> {
  const sidecar = findSidecar(store, selector, reach)
  const all = runsOf(store, sidecar.id)
  const lastEnded = all.findLast(({ live }) => !live)
  const runs = all.filter((run) => run.live || run.unread || run === lastEnded).map((run) => withTexts(store, run))
  const summary = summaryOf(store, sidecar)
  if (summary.unread) {
    await store.write(() => {
      for (const run of runs) if (run.unread) amendRun(store, run, { unread: 0 })
    })
  }
  return { ...summary, unread: false, runs }
}

/** The transcripts of all its runs, one after another. */
export function readSidecarTranscript({ store, host }: Huddle, sidecarId: string): Promise<Piece[]> {
  const begun = runsOf(store, sidecarId).filter(({ startedAt }) => startedAt !== null)
  return transcriptOf(store, host, begun)
}

export async function sidecarLog(
  huddle: Huddle,
  { selector, offset = 0 }: { selector: string; offset?: number | undefined },
  reach?: Reach,
): Promise<Page & Summary> {
  if (!Number.isSafeInteger(offset)) throw new HuddleError('invalid', 'The offset must be a whole number.')
  const sidecar = findSidecar(huddle.store, selector, reach)
  return { ...summaryOf(huddle.store, sidecar), ...pageOf(await readSidecarTranscript(huddle, sidecar.id), offset) }
}

/** What a merge would bring, so what lies in the folder is committed first. It still works after a merge or a discard. */
export async function sidecarDiff(huddle: Huddle, selector: string, reach?: Reach) {
  const sidecar = findSidecar(huddle.store, selector, reach)
  const summary = summaryOf(huddle.store, sidecar)
  let worktree = worktreeOf(sidecar)
  let saveError: string | undefined
  try {
    if (summary.leftover && !sidecar.settler) worktree = await commitWork(huddle, sidecar)
  } catch (error) {
    saveError = causeOf(error)
  }
  const [files, diff] = await Promise.all([changedFiles(worktree), diffWorktree(worktree)])
  return { ...summary, files, ...diff, saveError, base: worktree.base, head: worktree.head }
}

// Cancelling a run, and settling a worktree. Each works from any process.
import { HuddleError } from '../../errors.ts'
import { contain } from '../../faults.ts'
import { findSidecar, type Reach } from '../../sidecars/names.ts'
import {
  amendRun,
  amendSidecar,
  latestRun,
  type RunState,
  runOf,
  type Sidecar,
  sidecarOf,
} from '../../sidecars/records.ts'
import {
  type Discarded,
  discardWorktree,
  type Merge,
  mergeWorktree,
  restoreCommand,
  saveWorktree,
  type Worktree,
} from '../../sidecars/worktrees/index.ts'
import type { Store } from '../../store/store.ts'
import { startWait } from '../../store/waiting.ts'
import type { Huddle } from '../huddle.ts'

/** How long a cancellation waits to report the outcome. The request stands after that. */
const CANCEL_WAIT_MS = 10_000

/** `state` is `completed` if the run got there first, and still live if its process has not answered. */
export async function cancelSidecar(
  { store, closing }: Huddle,
  selector: string,
  reach?: Reach,
): Promise<{ name: string; state: RunState }> {
  const { id, name } = findSidecar(store, selector, reach)
  const { session } = await store.write(() => {
    const run = latestRun(store, id)
    if (!run?.live)
      throw new HuddleError('refused', `${name} is not running: it has ended (${run?.state ?? 'failed'}).`)
    amendRun(store, run, { cancelled: 1 })
    return run
  })
  const look = (): unknown => runOf(store, session)?.live || end()
  const patience = { deadline: Date.now() + CANCEL_WAIT_MS, signal: closing }
  const { ended, end } = startWait(patience, () => [store.on('sidecars', look)])
  look()
  await ended
  return { name, state: runOf(store, session)?.state ?? 'cancelled' }
}

export const mergeSidecar = (huddle: Huddle, selector: string, reach?: Reach): Promise<Merge & { name: string }> =>
  settle(huddle, findSidecar(huddle.store, selector, reach), mergeWorktree, (merge) =>
    'commit' in merge ? 'merged' : null,
  )

export const discardSidecar = (
  huddle: Huddle,
  selector: string,
  reach?: Reach,
): Promise<Discarded & { name: string }> =>
  settle(huddle, findSidecar(huddle.store, selector, reach), discardWorktree, () => 'discarded')

export function worktreeOf({ name, worktree, isolated, cwd }: Sidecar): Worktree {
  if (worktree) return worktree
  const why = isolated ? 'it never got one' : `it works directly in ${cwd}. Start a sidecar with --worktree for that`
  throw new HuddleError('not-found', `${name} has no worktree: ${why}.`)
}

/** Inside a transaction: one thing at a time happens in a sidecar's folder. */
export function refuseIfBusy(store: Store, id: string): void {
  const { name, settler } = sidecarOf(store, id)
  if (settler) throw new HuddleError('refused', `${name} is being merged or discarded. Try again in a moment.`)
  const { live, state } = latestRun(store, id)
  if (live) throw new HuddleError('refused', `${name} is still ${state}. Wait for it to end, or cancel it first.`)
}

/** Commits what is in the folder of a sidecar that has ended: the person's edits, or an imported worktree's work. */
export async function commitWork(huddle: Huddle, sidecar: Sidecar): Promise<Worktree> {
  return (await settle(huddle, sidecar, saveWorktree, () => null)).worktree
}

function standingWorktree(sidecar: Sidecar): Worktree {
  const worktree = worktreeOf(sidecar)
  if (!worktree.removed) return worktree
  const why = {
    merged: 'its work has been merged already',
    discarded: 'it has been discarded already',
    none: 'it left no changes',
  }[sidecar.settled ?? 'none']
  const isLost = sidecar.settled !== 'merged' && worktree.head !== worktree.base
  const next = isLost ? ` To get its work back: ${restoreCommand(worktree)}` : ''
  throw new HuddleError('not-found', `${sidecar.name} has no worktree any more: ${why}.${next}`)
}

async function settle<Result extends { worktree: Worktree }>(
  { store, processes }: Huddle,
  { id, name }: Sidecar,
  act: (worktree: Worktree, message: string) => Promise<Result>,
  fateOf: (result: Result) => Sidecar['settled'],
): Promise<Result & { name: string }> {
  const worktree = await store.write(() => {
    refuseIfBusy(store, id)
    amendSidecar(store, id, { settler: processes.self })
    return standingWorktree(sidecarOf(store, id))
  })
  let changes: Partial<Sidecar> = {}
  try {
    const result = await act(worktree, `${name}: ${latestRun(store, id).label}`)
    changes = { worktree: result.worktree, settled: result.worktree.removed ? fateOf(result) : null }
    return { ...result, name }
  } finally {
    // Git has done its part, so the reply must not wait for a store in trouble.
    contain(`record what became of ${name}`, () =>
      store.record(() => amendSidecar(store, id, { ...changes, settler: null })),
    )
  }
}

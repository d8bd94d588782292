// The ways that a worktree's run or life ends. Each commits the work first, and returns the record to store.

import { changedFiles } from './changes.ts'
import { mergeSaved } from './merge.ts'
import { removeWorktree } from './remove.ts'
import { hasFolder, hasRepository } from './repository.ts'
import { saveWork } from './save.ts'
import type { Discarded, Finished, Merge, Saved, Worktree } from './types.ts'

const queues = new Map<string, Promise<unknown>>()

/** One at a time in a repository, or two merges would race for the parent's index. */
function afterSaving<T>(worktree: Worktree, message: string | undefined, then: (saved: Saved) => Promise<T>) {
  const { commonDir } = worktree
  const result = Promise.resolve(queues.get(commonDir)).then(async () => then(await saveWork(worktree, message)))
  const tail: Promise<unknown> = result
    .catch(() => {})
    .then(() => queues.get(commonDir) === tail && queues.delete(commonDir))
  queues.set(commonDir, tail)
  return result
}

export const restoreCommand = ({ branch, head }: Worktree): string => `git branch ${branch} ${head}`

export const saveWorktree = (worktree: Worktree, message?: string): Promise<Saved> =>
  afterSaving(worktree, message, async (saved) => saved)

/** For when the child has ended. Removes the worktree only if the child left nothing at all. */
export const finishWorktree = (worktree: Worktree, message?: string): Promise<Finished> =>
  afterSaving(worktree, message, async (saved) => {
    const isUntouched = saved.worktree.head === worktree.base && saved.uncommitted.length === 0
    if (isUntouched) return { ...saved, ...(await removeWorktree(saved)), files: [] }
    return { ...saved, files: await changedFiles(saved.worktree) }
  })

export const mergeWorktree = (worktree: Worktree, message?: string): Promise<Merge> =>
  afterSaving(worktree, message, mergeSaved)

export async function discardWorktree(worktree: Worktree, message?: string): Promise<Discarded> {
  if (!(await hasRepository(worktree)) && !(await hasFolder(worktree)))
    return { worktree: { ...worktree, removed: true } }
  return afterSaving(worktree, message, async (saved) => ({
    ...(await removeWorktree(saved)),
    ...(saved.worktree.head !== worktree.base && { restore: restoreCommand(saved.worktree) }),
  }))
}

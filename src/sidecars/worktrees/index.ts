// The git side of sidecars: plain functions over a `Worktree` record, which the caller stores.

export { adoptWorktree } from './adopt.ts'
export { changedFiles, diffWorktree } from './changes.ts'
export { discardWorktree, finishWorktree, mergeWorktree, restoreCommand, saveWorktree } from './close.ts'
export { abandonWorktree, createWorktree, reopenWorktree } from './open.ts'
export type { Cleanup, Discarded, FileChange, Merge, Opened, Worktree } from './types.ts'

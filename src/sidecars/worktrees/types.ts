// What the store keeps about a worktree, and what the operations on one report.

/** Holds only what git said before the child ran, so nothing that the child writes can redirect us. */
export interface Worktree {
  /** The child's folder. It is never given to another sidecar. */
  path: string
  branch: string
  /** The top folder of the parent's checkout, which receives the merge. */
  parentRoot: string
  /** Where the parent was below its top folder, with forward slashes; empty at the top. */
  subfolder: string
  /** Git's folder for the whole repository. */
  commonDir: string
  /** Git's folder for this worktree, which the child cannot write. */
  gitDir: string
  /** The commit that the work started from. */
  base: string
  /** The last commit of the work, or `base` while there is none. */
  head: string
  /** The folder and the branch are gone; the branch's name may be someone else's by now. */
  removed: boolean
  /** Only the child-writable `.git` file vouches for the repository, so nothing in its config may run. */
  unverified?: true
}

export interface Preparation {
  /** The `worktreeSetup` shell command. */
  setup?: string | undefined
  signal?: AbortSignal | undefined
  /** Called before the setup command, so that a crash during it leaves a recorded worktree. */
  onCheckedOut?: (opened: Opened) => void | Promise<void>
}

export interface Opened {
  worktree: Worktree
  /** The parent has uncommitted changes, which the new worktree lacks. */
  changesLeftBehind: boolean
}

export interface FileChange {
  path: string
  status: 'added' | 'modified' | 'deleted'
}

export interface Saved {
  worktree: Worktree
  /** What the child wrote that no commit holds: ignored files, submodules, nested repositories' history. */
  uncommitted: string[]
}

export interface Cleanup {
  worktree: Worktree
  /** Where the files that no commit holds were moved. */
  kept?: { folder: string; paths: string[] }
  /** What could not be cleaned up, and why. The operation itself succeeded. */
  cleanupError?: string
}

export type Finished = Saved & Cleanup & { files: FileChange[] }

export type Merge =
  | ({ outcome: 'merged' | 'nothing-to-merge'; into: string; commit: string } & Cleanup)
  /** `filtered`: writing these files would run a git filter, which the same merge may have replaced. */
  | { outcome: 'conflict' | 'local-changes' | 'filtered'; into: string; files: string[]; worktree: Worktree }

export interface Discarded extends Cleanup {
  /** The command that brings the work back; absent if there was none. */
  restore?: string
}

// Takes in what dsh-sidecar left behind. It needs no host.
import { remember } from '../directory/conversations.ts'
import type { Core } from '../mail/core.ts'
import { clip } from '../text.ts'
import { tellParent } from './notice.ts'
import { insertRun, insertSidecar, runOf, sidecarOf } from './records.ts'
import type { Worktree } from './worktrees/index.ts'

export interface ImportedSidecar {
  /** The child's session id. For a worktree without a result, any id that stays the same. */
  id: string
  /** Left out for a worktree whose owner is unknown: the person then reaches it from every conversation. */
  parent?: string
  /** Kept even if it is taken. */
  name: string
  cwd: string
  createdAt: number
  /** Left out for a worktree whose result is gone. */
  result?: { text: string; label: string; failed: boolean; noticeOwed: boolean }
  /** From `adoptWorktree`. */
  worktree?: Worktree
}

const NO_RESULT = 'dsh-sidecar left this worktree behind, and its result is gone.'

/** Inside a transaction. Returns false, and changes nothing, if the id is known. */
export function importSidecar(core: Core, imported: ImportedSidecar): boolean {
  const { store } = core
  const { id, parent = null, name, cwd, createdAt, result, worktree = null } = imported
  if (runOf(store, id)) return false
  const state = result?.failed ? 'failed' : 'completed'
  if (parent) remember(store, parent, {})
  insertSidecar(store, { id, parent, name, cwd, createdAt, worktree, isolated: worktree ? 1 : 0 })
  insertRun(store, {
    session: id,
    sidecar: id,
    state,
    task: '',
    label: clip(result?.label ?? 'left by dsh-sidecar', 120),
    report: { imported: result?.text ?? NO_RESULT },
    unread: result ? 1 : 0,
    createdAt,
    startedAt: result ? createdAt : null,
    endedAt: createdAt,
  })
  if (result?.noticeOwed) tellParent(core, sidecarOf(store, id), id, state)
  return true
}

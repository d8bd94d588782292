// Shows a sidecar's committed work. It reads only objects, so it also works after a merge or a discard.

import { fields, type Git } from './git.ts'
import { repositoryGit } from './guard.ts'
import { branchTip } from './repository.ts'
import type { FileChange, Worktree } from './types.ts'

const MAX_DIFF_BYTES = 256 * 1024
const STATUS: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' }

const tipOf = async (git: Git, { removed, branch, head }: Worktree): Promise<string> =>
  (!removed && (await branchTip(git, branch))) || head

export async function changesBetween(git: Git, from: string, to: string): Promise<FileChange[]> {
  const parts = fields(await git(['diff-tree', '-r', '-z', '--name-status', '--no-renames', from, to, '--']))
  return parts.flatMap((path, at) => (at % 2 ? { path, status: STATUS[parts[at - 1] ?? ''] ?? 'modified' } : []))
}

export async function changedFiles(worktree: Worktree): Promise<FileChange[]> {
  const git = await repositoryGit(worktree)
  return changesBetween(git, worktree.base, await tipOf(git, worktree))
}

export async function diffWorktree(worktree: Worktree, maxBytes = MAX_DIFF_BYTES) {
  const git = await repositoryGit(worktree)
  const flags = ['--patch', '--find-renames', '--no-ext-diff', '--no-textconv']
  const range = [worktree.base, await tipOf(git, worktree), '--']
  const { stdout, truncated } = await git(['diff-tree', ...flags, ...range], { maxBytes })
  return { patch: truncated ? stdout.slice(0, stdout.lastIndexOf('\n') + 1) : stdout, truncated }
}

// Removes a worktree and its branch, first moving aside the child's files that no commit holds.

import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { causeOf } from '../../errors.ts'
import { isFileInUseError, retryWhileInUse } from './file-retry.ts'
import { repositoryGit } from './guard.ts'
import { branchTip, hasFolder, isRegistered } from './repository.ts'
import type { Cleanup, Saved } from './types.ts'

export const deleteFolder = (path: string): Promise<void> =>
  retryWhileInUse(() => rm(path, { recursive: true, force: true }))

export async function removeWorktree({ worktree, uncommitted }: Saved): Promise<Cleanup> {
  const cleanup: Cleanup = { worktree }
  if (worktree.removed) return cleanup
  const { path, branch } = worktree
  const aside = `${path}-removed-${Date.now().toString(36)}`
  let leftover = path
  try {
    // All or nothing: the next save would commit a half-deleted folder as the child's work.
    if (await hasFolder(worktree)) await retryWhileInUse(() => rename(path, aside))
    leftover = aside
    if (uncommitted.length > 0) {
      const folder = await mkdtemp(`${path}-kept-`)
      cleanup.kept = { folder, paths: uncommitted }
      for (const entry of uncommitted) {
        await mkdir(dirname(join(folder, entry)), { recursive: true })
        await retryWhileInUse(() => rename(resolve(aside, entry), resolve(folder, entry)))
      }
    }
    if (await isRegistered(worktree)) await deleteFolder(worktree.gitDir)
    await deleteFolder(aside)
    leftover = `the branch ${branch}`
    const git = await repositoryGit(worktree)
    const tip = await branchTip(git, branch)
    if (tip && tip !== worktree.head) throw new Error('it has new commits')
    if (tip) await git(['branch', '--delete', '--force', '--', branch])
    return { ...cleanup, worktree: { ...worktree, removed: true } }
  } catch (error) {
    const hint = isFileInUseError(error) ? '. Close any program that has it open.' : ''
    return { ...cleanup, cleanupError: `Could not remove ${leftover}: ${causeOf(error)}${hint}` }
  }
}

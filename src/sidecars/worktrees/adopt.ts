// Takes over a worktree that dsh-sidecar left behind, changing nothing in it.

import { lstat, readFile, realpath } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { HuddleError } from '../../errors.ts'
import { isSamePath, normalizePath } from '../../path-equality.ts'
import { isWithin } from '../../paths.ts'
import { gitAt, line } from './git.ts'
import { claimedGitDir, currentBranch, ifMissing, inspectParent, isRegistered } from './repository.ts'
import type { Worktree } from './types.ts'

/** `parentCwd`, where known, vouches for the repository and receives the merge; else its main checkout does. */
export async function adoptWorktree(folder: string, parentCwd?: string): Promise<Worktree> {
  const refusal = (why: string) =>
    new HuddleError('refused', `${folder} is not a sidecar's worktree: ${why}. Copy out the files that you need.`)
  const path = await realpath(folder).catch(ifMissing)
  if (!path) throw new HuddleError('not-found', `The worktree ${folder} no longer exists.`)
  if (!(await lstat(join(path, '.git')).catch(ifMissing))?.isFile()) throw refusal('it has no .git file')
  const gitDir = await claimedGitDir(path).catch(ifMissing)
  if (!gitDir || isWithin(path, gitDir) || !(await isRegistered({ gitDir, path }))) {
    throw refusal('its .git file points to no repository that knows it')
  }
  const commonDir = resolve(gitDir, '..', '..')
  const shared = await readFile(join(gitDir, 'commondir'), 'utf8').catch(ifMissing)
  if (normalizePath(resolve(gitDir, shared?.trim() ?? '')) !== normalizePath(commonDir))
    throw refusal('its entry in the repository is damaged')

  const parent = parentCwd === undefined ? undefined : await inspectParent(parentCwd)
  if (parent && !isSamePath(parent.commonDir, commonDir))
    throw refusal(`it belongs to another repository than ${parentCwd}`)
  if (!parent && basename(commonDir) !== '.git') throw refusal('its repository has no main checkout')

  const git = gitAt([`--git-dir=${gitDir}`])
  const branch = await currentBranch(git)
  if (!/^sidecar\/[\w.-]+$/.test(branch)) throw refusal('it is not on a sidecar branch')
  // Where the branch began is the oldest entry of its log, unless that has expired.
  const log = line(await git(['rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--']))
  const head = line(await git(['rev-parse', 'HEAD']))
  const base = log.split('\n').at(-1) || line(await git(['merge-base', head, parent?.head ?? 'main-worktree/HEAD']))
  const origin = parent
    ? { parentRoot: parent.parentRoot, subfolder: parent.subfolder }
    : { parentRoot: dirname(commonDir), subfolder: '', unverified: true as const }
  return { path, branch, ...origin, commonDir, gitDir, base, head, removed: false }
}

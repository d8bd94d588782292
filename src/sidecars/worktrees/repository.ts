// Finds out about the parent's repository, and about what is left of a worktree in it.

import { lstat, readFile, realpath } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { HuddleError } from '../../errors.ts'
import { normalizePath } from '../../path-equality.ts'
import { type Git, gitAt, gitFailure, line } from './git.ts'
import type { Worktree } from './types.ts'

export interface Parent extends Pick<Worktree, 'parentRoot' | 'commonDir' | 'subfolder' | 'head'> {
  /** The branches that a sidecar's might clash with. */
  branches: string[]
}

export async function inspectParent(cwd: string): Promise<Parent> {
  const places = ['--path-format=absolute', '--show-toplevel', '--git-common-dir', '--show-prefix']
  const revisions = ['HEAD^{commit}', '--symbolic', '--branches=[sS]idecar*']
  const result = await gitAt(['-C', resolve(cwd)])(['rev-parse', ...places, ...revisions], { answers: [128] })
  if (/not a git repository|must be run in a work tree/.test(result.stderr)) {
    throw new HuddleError('invalid', `${cwd} is not in a git repository. Run git init there, or leave out --worktree.`)
  }
  if (result.stderr.includes('unknown revision')) {
    throw new HuddleError('invalid', `The repository at ${cwd} has no commit yet. Make one, or leave out --worktree.`)
  }
  if (result.code !== 0) throw gitFailure('rev-parse', result)
  const [root = '', commonDir = '', prefix = '', head = '', ...branches] = line(result).split('\n')
  // Older versions echo an option that they do not know, and would ignore the settings that keep us safe.
  if (root === places[0]) throw new HuddleError('unsupported', 'Worktrees need git 2.38 or later. Update git.')
  return { parentRoot: resolve(root), commonDir: resolve(commonDir), subfolder: prefix.slice(0, -1), head, branches }
}

/** For `catch`: a missing file is an answer, any other failure is not. */
export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error
}

export const hasFolder = async ({ path, removed }: Worktree): Promise<boolean> =>
  !removed && (await lstat(path).catch(ifMissing))?.isDirectory() === true

export const hasRepository = async ({ commonDir }: Worktree): Promise<boolean> =>
  (await lstat(commonDir).catch(ifMissing)) !== undefined

/** Where the folder's `.git` file points. A child that has run may have rewritten it. */
export async function claimedGitDir(path: string): Promise<string> {
  const pointer = await readFile(join(path, '.git'), 'utf8')
  return realpath(resolve(path, pointer.replace(/^gitdir:/, '').trim()))
}

/** Whether git's own entry names this folder; it does not after `git worktree move` or `prune`. */
export async function isRegistered({ gitDir, path }: Pick<Worktree, 'gitDir' | 'path'>): Promise<boolean> {
  const pointer = await readFile(join(gitDir, 'gitdir'), 'utf8').catch(ifMissing)
  if (pointer === undefined) return false
  return normalizePath(resolve(gitDir, pointer.trim(), '..')).normalize() === normalizePath(path).normalize()
}

export async function branchTip(git: Git, branch: string): Promise<string | undefined> {
  return line(await git(['rev-parse', '--quiet', '--verify', `refs/heads/${branch}`], { answers: [1] })) || undefined
}

/** Empty when HEAD is detached. */
export const currentBranch = async (git: Git): Promise<string> => line(await git(['branch', '--show-current']))

export async function commitTree(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree]
  return line(await git(args, { input: `${message.replaceAll('\0', '').trim()}\n` }))
}

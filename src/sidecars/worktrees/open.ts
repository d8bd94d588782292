// Makes a sidecar's worktree, for its first run or for a follow-up.

import { randomBytes } from 'node:crypto'
import { mkdir, realpath } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { HuddleError } from '../../errors.ts'
import { type Git, gitFailure } from './git.ts'
import { filteringGit, readConfig, repositoryGit, worktreeGit } from './guard.ts'
import { copyIncludes, listIncludes } from './includes.ts'
import { recordSupplied } from './inventory.ts'
import { freeBranch, safeName } from './names.ts'
import { deleteFolder } from './remove.ts'
import { branchTip, claimedGitDir, hasFolder, inspectParent, isRegistered } from './repository.ts'
import { runSetup } from './setup.ts'
import type { Opened, Preparation, Worktree } from './types.ts'

interface NewWorktree extends Preparation {
  parentCwd: string
  name: string
  /** The folder that holds all worktrees. */
  root: string
}

export async function createWorktree({ parentCwd, name, root, ...preparation }: NewWorktree): Promise<Opened> {
  await mkdir(root, { recursive: true, mode: 0o700 })
  // The suffix keeps the folder this sidecar's own, so a follow-up finds it free.
  const path = join(await realpath(root), `${safeName(name)}-${randomBytes(3).toString('hex')}`)
  return branchOff(resolve(parentCwd), name, path, preparation)
}

/** Gives back the same folder: as it stands, restored from its branch, or else afresh from the parent's HEAD. */
export async function reopenWorktree(worktree: Worktree, preparation: Preparation = {}): Promise<Opened> {
  if (await hasFolder(worktree)) return { worktree, changesLeftBehind: false }
  const head = !worktree.removed && (await branchTip(await repositoryGit(worktree), worktree.branch))
  if (worktree.unverified) {
    throw new HuddleError('refused', `The worktree ${worktree.path} is gone. Start a new sidecar.`)
  }
  if (!worktree.removed && (await isRegistered(worktree))) await deleteFolder(worktree.gitDir)
  const { parentRoot, subfolder, branch, path, base } = worktree
  if (!head) return branchOff(parentRoot, branch.slice('sidecar/'.length), path, preparation, subfolder)

  const location = ['-C', parentRoot]
  const git = filteringGit(location, parentRoot, await readConfig(location))
  // Copies and setup come first, on the starting commit: the child's links and scripts must not steer them.
  return checkOut(git, { ...worktree, head }, base, preparation, async (prepared) => {
    await (await worktreeGit(prepared))(['switch', '--quiet', '--discard-changes', '--no-guess', branch])
  })
}

/** Removes a folder that was checked out but never made ready, and so holds nothing of the child's. Keeps the branch. */
export async function abandonWorktree(worktree: Worktree): Promise<void> {
  if (await isRegistered(worktree)) await deleteFolder(worktree.gitDir)
  await deleteFolder(worktree.path)
}

async function branchOff(cwd: string, name: string, path: string, preparation: Preparation, subfolder?: string) {
  preparation.signal?.throwIfAborted()
  const inspecting = inspectParent(cwd)
  const reading = readConfig(['-C', cwd])
  // The inspection explains a bad folder better.
  reading.catch(() => {})
  const { branches, ...parent } = await inspecting
  const git = filteringGit(['-C', parent.parentRoot], parent.parentRoot, await reading)
  const branch = await claimBranch(git, name, branches, parent.head)
  const planned = {
    ...parent,
    subfolder: subfolder ?? parent.subfolder,
    path,
    branch,
    base: parent.head,
    removed: false,
  }
  try {
    return await checkOut(git, planned, branch, preparation)
  } catch (error) {
    await git(['update-ref', '-d', `refs/heads/${branch}`, parent.head])
    throw error
  }
}

/** A status that fails is not a clean one. */
const hasChanges = (git: Git): Promise<boolean> =>
  git(['status', '--porcelain', '--untracked-files=normal', '--no-renames'], { maxBytes: 1024 }).then(
    ({ stdout }) => stdout !== '',
    () => true,
  )

/** Creating the branch is atomic, so of two starts that want one name the second takes the next. */
async function claimBranch(git: Git, name: string, taken: string[], head: string): Promise<string> {
  const branch = freeBranch(name, taken)
  const result = await git(['update-ref', '-m', 'sidecar: start', `refs/heads/${branch}`, head, ''], { answers: [128] })
  if (result.code === 0) return branch
  if (!/reference already exists|File exists/.test(result.stderr)) throw gitFailure('update-ref', result)
  return claimBranch(git, name, [...taken, branch], head)
}

/** Makes the folder ready for the child, or leaves nothing of it. */
async function checkOut(
  git: Git,
  planned: Omit<Worktree, 'gitDir'>,
  revision: string,
  { setup, signal, onCheckedOut }: Preparation,
  afterSetup?: (worktree: Worktree) => Promise<void>,
): Promise<Opened> {
  const { path } = planned
  // Fails if the folder exists, so that undoing a start deletes only what it made.
  await mkdir(path, { mode: 0o700 })
  const listing = listIncludes(planned.parentRoot)
  listing.catch(() => {})
  let gitDir: string | undefined
  try {
    // Starting a process takes milliseconds, so the slow one goes first.
    const adding = git(['worktree', 'add', '--quiet', '--', path, revision], { online: true })
    const [, changesLeftBehind] = await Promise.all([adding, hasChanges(git)])
    gitDir = await claimedGitDir(path)
    const worktree = { ...planned, gitDir }
    await onCheckedOut?.({ worktree, changesLeftBehind })
    const copies = await listing
    await copyIncludes(worktree, copies, signal)
    if (setup?.trim()) {
      await runSetup(setup, path, signal)
      await recordSupplied(worktree, copies, await worktreeGit(worktree))
    } else if (copies.length > 0) await recordSupplied(worktree, copies)
    await afterSetup?.(worktree)
    signal?.throwIfAborted()
    return { worktree, changesLeftBehind }
  } catch (error) {
    await Promise.allSettled([deleteFolder(path), gitDir && deleteFolder(gitDir)])
    throw error
  }
}

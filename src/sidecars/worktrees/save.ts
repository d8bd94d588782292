// Commits what the child left in its folder, with git's plumbing, which never enters a nested repository.

import { HuddleError } from '../../errors.ts'
import { type Git, line, terminated } from './git.ts'
import { repositoryGit, worktreeGit } from './guard.ts'
import { foldersOf, isAsSupplied, listUncommitted, readStatus, readSupplied, type Supplied } from './inventory.ts'
import { branchTip, commitTree, currentBranch, hasFolder, hasRepository, isRegistered } from './repository.ts'
import type { Saved, Worktree } from './types.ts'

const PLACEHOLDER = '.huddle-placeholder'

export async function saveWork(worktree: Worktree, message = `Work of ${worktree.branch}`): Promise<Saved> {
  const { path, branch } = worktree
  if (worktree.removed) return { worktree, uncommitted: [] }
  if (!(await hasRepository(worktree))) {
    const next = `Put it back, or copy what you need from ${path}, delete that folder and discard the sidecar.`
    throw new HuddleError('not-found', `The repository ${worktree.commonDir} has been moved or deleted. ${next}`)
  }
  if (!(await hasFolder(worktree))) {
    const head = await branchTip(await repositoryGit(worktree), branch)
    return { worktree: { ...worktree, head: head ?? worktree.head }, uncommitted: [] }
  }
  if (!(await isRegistered(worktree))) {
    throw new HuddleError('refused', `Git no longer knows the worktree ${path}. Copy out the files that you need.`)
  }
  const [git, supplied] = await Promise.all([worktreeGit(worktree), readSupplied(worktree)])
  const [current, tip] = await Promise.all([currentBranch(git), git(['rev-parse', 'HEAD', 'HEAD^{tree}'])])
  if (current !== branch) {
    throw new HuddleError('refused', `${path} is no longer on the branch ${branch}. Switch it back and try again.`)
  }
  await stage(git, worktree, supplied)
  const [parent = '', parentTree] = line(tip).split('\n')
  const tree = line(await git(['write-tree']))
  const head = tree === parentTree ? parent : await commitTree(git, tree, [parent], message)
  if (head !== parent) await git(['update-ref', '-m', 'sidecar: save', `refs/heads/${branch}`, head, parent])
  return { worktree: { ...worktree, head }, uncommitted: await listUncommitted(git, worktree, supplied) }
}

async function stage(git: Git, worktree: Worktree, supplied: Supplied, entered = new Set<string>()): Promise<void> {
  const changed: string[] = []
  const dropped: string[] = []
  const nested: string[] = []
  for (const { code, path, raw } of await readStatus(git)) {
    if (code === '!!') continue
    const isNew = code === '??' || code.includes('A')
    if (isNew && [path, ...foldersOf(path)].some((entry) => supplied.ignored.has(entry))) {
      if (code !== '??') dropped.push(raw)
    } else if (code[1] === ' ' || entered.has(raw) || (await isAsSupplied(worktree, supplied, path))) continue
    else if (path.endsWith('/')) nested.push(raw)
    else (code[1] === 'D' ? dropped : changed).push(raw)
  }
  const update = async (flags: string[], items: string[]) =>
    items.length > 0 && git(['update-index', '-z', ...flags], { input: terminated(items), encoding: 'latin1' })
  await update(['--force-remove', '--stdin'], dropped)
  await update(['--add', '--remove', '--replace', '--stdin'], changed)
  if (nested.length === 0) return

  // Git would record a nested repository as a bare commit id. With an index entry below it, it is a plain folder;
  // the next pass adds its files and drops the entry, which has no file.
  const blob = line(await git(['hash-object', '-w', '--stdin']))
  const placeholders = nested.map((folder) => `100644 ${blob}\t${folder}${PLACEHOLDER}`)
  await update(['--index-info'], placeholders)
  await stage(git, worktree, supplied, new Set([...entered, ...nested]))
}

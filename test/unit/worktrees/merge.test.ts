// Merging a sidecar's work, or changing nothing.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { finishWorktree, mergeWorktree } from '../../../src/sidecars/worktrees/index.ts'
import { commit, git, read, scratch, write } from './scratch.ts'

const stateOf = (repo) => [git(repo, 'status', '--porcelain=2', '--branch'), git(repo, 'diff', 'HEAD')]

test('merges several at once and keeps unrelated local changes, staged or not', async () => {
  const { repo, start, leftovers } = scratch()
  const worktrees = await Promise.all(['x', 'y', 'z'].map((name) => start({ [name]: name }, { name })))
  git(repo, 'config', 'branch.main.mergeOptions', '--squash')
  write(repo, { 'a.txt': 'staged', 'src/b.txt': 'edited' })
  git(repo, 'add', 'a.txt')
  const merges = await Promise.all(worktrees.map((worktree) => mergeWorktree(worktree)))
  expect(merges.map(({ outcome }) => outcome)).toEqual(['merged', 'merged', 'merged'])
  expect(['x', 'y', 'z'].map((name) => read(repo, name))).toEqual(['x', 'y', 'z'])
  expect([git(repo, 'status', '--porcelain'), leftovers()]).toEqual(['M  a.txt\n M src/b.txt', []])
})

test('a conflict changes nothing and names the files', async () => {
  const { repo, start } = scratch()
  const worktree = await start({ 'a.txt': 'theirs', '冲突.txt': 'theirs', 'fine.txt': 'fine' })
  commit(repo, { 'a.txt': 'ours', '冲突.txt': 'ours' })
  const before = stateOf(repo)
  expect(await mergeWorktree(worktree)).toMatchObject({ outcome: 'conflict', files: ['a.txt', '冲突.txt'] })
  expect([stateOf(repo), read(worktree.path, 'fine.txt')]).toEqual([before, 'fine'])
})

test('edited, untracked and ignored files in the way change nothing and are named', async () => {
  const { repo, start } = scratch()
  const files = ['.env', 'a.txt', '新.txt']
  const holding = (text) => Object.fromEntries(files.map((file) => [file, text]))
  const worktree = await start({ ...holding('theirs'), '.gitignore': '' })
  git(repo, 'config', 'merge.autoStash', 'true')
  write(repo, holding('mine'))
  const before = stateOf(repo)
  const merge = await mergeWorktree(worktree)
  expect([merge.outcome, merge.files.sort()]).toEqual(['local-changes', files])
  expect([stateOf(repo), files.map((file) => read(repo, file))]).toEqual([before, ['mine', 'mine', 'mine']])
})

test('does not bring back a commit that the person dropped', async () => {
  const { repo, start } = scratch()
  commit(repo, { 'mistake.txt': 'oops' })
  const worktree = await start({ 'new.txt': 'work' })
  git(repo, 'reset', '--hard', 'HEAD~')
  expect((await mergeWorktree(worktree)).outcome).toBe('merged')
  expect([read(repo, 'new.txt'), git(repo, 'log', '--', 'mistake.txt')]).toEqual(['work', ''])
})

test('only cleans up after a merge by hand', async () => {
  const { repo, start, leftovers } = scratch()
  const { worktree } = await finishWorktree(await start({ 'new.txt': 'work' }))
  git(repo, 'merge', worktree.branch)
  expect([(await mergeWorktree(worktree)).outcome, leftovers()]).toEqual(['nothing-to-merge', []])
})

test('refuses while the parent is in a merge of its own or on no branch', async () => {
  const { repo, start } = scratch()
  const worktree = await start({ 'new.txt': 'work' })
  git(repo, 'switch', '-c', 'other')
  commit(repo, { 'other.txt': 'other' })
  git(repo, 'switch', 'main')
  git(repo, 'merge', '--no-ff', '--no-commit', 'other')
  await expect(mergeWorktree(worktree)).rejects.toThrow(/not concluded your merge/)
  git(repo, 'merge', '--abort')
  git(repo, 'switch', '--detach')
  await expect(mergeWorktree(worktree)).rejects.toThrow(/not on a branch/)
  expect([existsSync(join(repo, 'new.txt')), read(worktree.path, 'new.txt')]).toEqual([false, 'work'])
})

test("git's own words come without colour codes", async () => {
  const { repo, start } = scratch()
  const worktree = await start({ 'new.txt': 'work' })
  commit(repo, { 'a.txt': 'one' })
  commit(repo, { 'a.txt': 'two' })
  git(repo, 'config', 'color.ui', 'always')
  expect(() => git(repo, 'revert', 'HEAD~1')).toThrow()
  await expect(mergeWorktree(worktree)).rejects.toThrow(/unmerged files\.\nhint/)
})

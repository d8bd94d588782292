// Committing, showing, discarding and adopting work without losing any.

import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  adoptWorktree,
  changedFiles,
  diffWorktree,
  discardWorktree,
  finishWorktree,
  mergeWorktree,
} from '../../../src/sidecars/worktrees/index.ts'
import { commit, git, read, scratch, write } from './scratch.ts'

const paths = (files) => files.map(({ path }) => path)

test('commits new, changed and deleted files with no git identity, and shows them', async () => {
  const { repo, start } = scratch()
  git(repo, 'config', 'user.useConfigOnly', 'true')
  git(repo, 'config', 'commit.gpgSign', 'true')
  const started = await start({ 'a.txt': 'changed\n', '-n *.txt': 'odd\n', '说明.md': '你好\n' })
  rmSync(join(started.path, 'src/b.txt'))
  const { worktree, files } = await finishWorktree(started, '--amend $(id)')
  expect(files).toEqual([
    { path: '-n *.txt', status: 'added' },
    { path: 'a.txt', status: 'modified' },
    { path: 'src/b.txt', status: 'deleted' },
    { path: '说明.md', status: 'added' },
  ])
  expect(git(repo, 'log', '-1', '--format=%H %s', 'sidecar/fix')).toBe(`${worktree.head} --amend $(id)`)
  expect(git(worktree.path, 'status', '--porcelain')).toBe('')
  const { patch, truncated } = await diffWorktree(worktree)
  expect([patch.includes('+++ b/说明.md'), patch.endsWith('+你好\n'), truncated]).toEqual([true, true, false])
  expect(await diffWorktree(worktree, 100)).toEqual({ patch: expect.stringMatching(/^.{1,99}\n$/s), truncated: true })
  // A crash may lose the newer record; the older one serves as well.
  expect((await finishWorktree(started)).worktree).toEqual(worktree)
})

test('commits a file that became a folder and a folder that became a link', async () => {
  const worktree = await scratch().start()
  rmSync(join(worktree.path, 'a.txt'))
  write(worktree.path, { 'a.txt/inner': 'x' })
  renameSync(join(worktree.path, 'src'), join(worktree.path, 'lib'))
  symlinkSync('lib', join(worktree.path, 'src'))
  const { files, uncommitted } = await finishWorktree(worktree)
  expect([paths(files), uncommitted]).toEqual([['a.txt', 'a.txt/inner', 'lib/b.txt', 'src', 'src/b.txt'], []])
})

test('copies, what setup made and caches are not changes', async () => {
  const { repo, start, leftovers } = scratch({ '.worktreeinclude': '.env\n' })
  write(repo, { '.env': 'secret' })
  const setup = 'mkdir out; echo x > out/x; echo lock > lock; echo more >> a.txt'
  const finished = await finishWorktree(await start({ 'node_modules/x/index.js': '' }, { setup }))
  expect(finished).toMatchObject({ files: [], uncommitted: [], worktree: { removed: true } })
  expect(leftovers()).toEqual([])
})

test('never commits a copy, even one that is unignored, edited and staged', async () => {
  const { repo, start } = scratch({ '.worktreeinclude': '.env\n' })
  write(repo, { '.env': 'secret', 'conf/.env': 'secret' })
  const worktree = await start({ '.gitignore': '!.env\n', '.env': 'secret, edited', 'conf/app.ts': 'app' })
  git(worktree.path, 'add', '.env')
  const { files, uncommitted } = await finishWorktree(worktree)
  expect([paths(files), uncommitted]).toEqual([['.gitignore', 'conf/app.ts'], ['.env']])
})

test('keeps ignored work: in the worktree at the end, and beside it after a discard', async () => {
  const finished = await finishWorktree(await scratch().start({ 'out/report.md': 'findings' }))
  expect(finished).toMatchObject({ files: [], uncommitted: ['out/'], worktree: { removed: false } })
  const { kept, restore, worktree } = await discardWorktree(finished.worktree)
  expect([read(kept.folder, 'out/report.md'), restore, existsSync(worktree.path)]).toEqual([
    'findings',
    undefined,
    false,
  ])
})

test('commits the files of nested repositories and keeps their history', async () => {
  const { repo, start } = scratch()
  const worktree = await start({ 'app/main.rs': 'main', 'app/out/x': 'x', 'app/inner/lib.rs': 'lib' })
  git(join(worktree.path, 'app'), 'init', '--template=')
  git(join(worktree.path, 'app/inner'), 'init', '--template=')
  commit(join(worktree.path, 'app/inner'), {})
  const { kept } = await mergeWorktree(worktree)
  expect(git(repo, 'ls-files', 'app')).toBe('app/inner/lib.rs\napp/main.rs')
  expect(kept.paths).toEqual(['app/.git/', 'app/inner/.git/', 'app/out/'])
  expect(git(join(kept.folder, 'app/inner'), 'log', '--format=%s')).toBe('Change')
})

test('a git command that fails removes nothing', async () => {
  const worktree = await scratch().start({ 'new.txt': 'work' })
  write(worktree.gitDir, { index: 'damaged' })
  for (const end of [finishWorktree, mergeWorktree, discardWorktree]) {
    await expect(end(worktree)).rejects.toThrow(/git status failed/)
  }
  expect(read(worktree.path, 'new.txt')).toBe('work')
})

test('a worktree that was switched to another branch is left alone', async () => {
  const worktree = await scratch().start()
  git(worktree.path, 'switch', '--detach')
  commit(worktree.path, { 'new.txt': 'work' })
  await expect(finishWorktree(worktree)).rejects.toThrow(/no longer on the branch/)
  expect(read(worktree.path, 'new.txt')).toBe('work')
})

test('discard gives a command that brings back even work not yet committed', async () => {
  const { repo, start, leftovers } = scratch()
  const { worktree, restore } = await discardWorktree(await start({ 'new.txt': 'work' }))
  expect([leftovers(), paths(await changedFiles(worktree))]).toEqual([[], ['new.txt']])
  git(repo, ...restore.split(' ').slice(1))
  expect(git(repo, 'show', 'sidecar/fix:new.txt')).toBe('work')
})

test.each([true, false])('adopts a dsh-sidecar worktree and merges its work (branch log: %s)', async (hasLog) => {
  const { repo, root, leftovers } = scratch()
  const path = join(root, 'old')
  git(repo, '-c', `core.logAllRefUpdates=${hasLog}`, 'worktree', 'add', '-b', 'sidecar/old', path)
  write(path, { 'new.txt': 'work' })
  commit(repo, { 'later.txt': 'later' })
  const { worktree, files } = await finishWorktree(await adoptWorktree(path, hasLog ? repo : undefined))
  expect(paths(files)).toEqual(['new.txt'])
  expect((await mergeWorktree(worktree)).outcome).toBe('merged')
  expect([read(repo, 'new.txt'), leftovers()]).toEqual(['work', []])
})

test('adopts nothing but a sidecar worktree', async () => {
  const { repo, root } = scratch()
  git(repo, 'worktree', 'add', '-b', 'mine', join(root, 'mine'))
  write(root, { 'copy/.git': read(root, 'mine/.git') })
  await expect(adoptWorktree(repo)).rejects.toThrow(/no \.git file/)
  await expect(adoptWorktree(join(root, 'mine'))).rejects.toThrow(/not on a sidecar branch/)
  await expect(adoptWorktree(join(root, 'copy'))).rejects.toThrow(/no repository that knows it/)
  await expect(adoptWorktree(join(root, 'gone'))).rejects.toThrow(/no longer exists/)
})

test('a worktree whose repository is gone keeps its files, and can be discarded once they are deleted', async () => {
  const { repo, start } = scratch()
  const worktree = await start({ 'new.txt': 'work' })
  renameSync(repo, `${repo}-moved`)
  for (const end of [mergeWorktree, discardWorktree]) await expect(end(worktree)).rejects.toThrow(/moved or deleted/)
  expect(read(worktree.path, 'new.txt')).toBe('work')
  rmSync(worktree.path, { recursive: true })
  expect((await discardWorktree(worktree)).worktree.removed).toBe(true)
})

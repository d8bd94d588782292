// Starting a worktree, and opening it again for a follow-up.

import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import {
  discardWorktree,
  finishWorktree,
  mergeWorktree,
  reopenWorktree,
} from '../../../src/sidecars/worktrees/index.ts'
import { freeBranch } from '../../../src/sidecars/worktrees/names.ts'
import { commit, git, read, scratch, write } from './scratch.ts'

test('branches from the HEAD of a parent in a subfolder of a linked worktree, and merges back there', async () => {
  const { home, repo, open } = scratch()
  const linked = join(home, 'linked')
  git(repo, 'worktree', 'add', '-b', 'feature', linked)
  commit(linked, { 'a.txt': 'feature\n' })
  const { worktree, changesLeftBehind } = await open({ parentCwd: join(linked, 'src') })
  expect(worktree).toMatchObject({ branch: 'sidecar/fix', subfolder: 'src', parentRoot: linked })
  expect([read(worktree.path, 'a.txt'), changesLeftBehind]).toEqual(['feature\n', false])
  write(worktree.path, { 'new.txt': 'new' })
  expect(await mergeWorktree(worktree)).toMatchObject({ outcome: 'merged', into: 'feature' })
  expect([existsSync(join(linked, 'new.txt')), existsSync(join(repo, 'new.txt'))]).toEqual([true, false])
})

test('says that uncommitted changes stay behind, whatever the config hides or the environment points at', async () => {
  const { home, repo, open } = scratch()
  git(repo, 'config', 'status.showUntrackedFiles', 'no')
  write(repo, { 'draft.txt': 'draft' })
  vi.stubEnv('GIT_DIR', home)
  const { worktree, changesLeftBehind } = await open()
  expect([changesLeftBehind, existsSync(join(worktree.path, 'draft.txt'))]).toEqual([true, false])
})

test('eight at once all succeed, under any name', async () => {
  const { open, repo } = scratch()
  const names = ['修复登录', '--force', 'a/b: c?*', 'CON', 'x.lock', '$(touch x)', 'same', 'same']
  const opened = await Promise.all(names.map((name) => open({ name })))
  const branches = opened.map(({ worktree }) => git(worktree.path, 'branch', '--show-current'))
  expect(branches.sort()).toEqual(
    ['修复登录', 'force', 'a-b-c', 'CON_', 'x-lock', 'touch-x', 'same', 'same-2'].map((n) => `sidecar/${n}`).sort(),
  )
  await Promise.all(opened.map(({ worktree }) => finishWorktree(worktree)))
  expect(git(repo, 'branch')).toBe('* main')
})

test('every name gives a branch that git and Windows accept', async () => {
  const pieces = fc.oneof(fc.constantFrom('.', '.lock', '@{', '/', '-', 'nul', '名'), fc.string({ unit: 'binary' }))
  const property = fc.property(fc.array(pieces), (parts) => {
    const branch = freeBranch(parts.join(''), [])
    git('.', 'check-ref-format', `refs/heads/${branch}`)
    expect(branch.slice('sidecar/'.length)).not.toMatch(/[<>:"/\\|?*]|[. ]$|^nul(\.|$)/i)
    expect(Buffer.byteLength(branch)).toBeLessThan(200)
  })
  await fc.assert(property, { seed: 4, numRuns: 60 })
})

test.each([
  ['sidecar/FIX', 'sidecar/fix-2'],
  ['sidecar/fix/old', 'sidecar/fix-2'],
  ['sidecar', 'sidecar-fix'],
])('leaves the branch %s and a folder of the same name alone', async (taken, branch) => {
  const { repo, root, start } = scratch()
  git(repo, 'branch', taken)
  write(root, { 'fix/mine.txt': 'mine' })
  expect((await start()).branch).toBe(branch)
  expect(readdirSync(join(root, 'fix'))).toEqual(['mine.txt'])
})

test('explains a folder that is no repository, has no commit or is missing', async () => {
  const { home, open } = scratch()
  const parentCwd = join(home, 'plain')
  await expect(open({ parentCwd })).rejects.toThrow(/cannot change to/)
  mkdirSync(parentCwd)
  await expect(open({ parentCwd })).rejects.toThrow(/not in a git repository/)
  git(parentCwd, 'init')
  await expect(open({ parentCwd })).rejects.toThrow(/no commit yet/)
})

test('copies only files that are both listed and ignored, before the setup command', async () => {
  const { repo, start } = scratch({ '.worktreeinclude': '\uFEFF.env\r\ndraft.txt\r\n' })
  write(repo, { '.env': 'secret', '配置/.env': 'deep', 'draft.txt': 'draft', 'out/x': 'x' })
  const { path } = await start({}, { setup: 'cp .env seen' })
  expect([read(path, 'seen'), read(path, '配置/.env')]).toEqual(['secret', 'deep'])
  expect(['draft.txt', 'out'].filter((name) => existsSync(join(path, name)))).toEqual([])
})

test('a failed setup or checkout says why and leaves nothing', async () => {
  const { repo, open, leftovers } = scratch({ '.gitattributes': 'a.txt filter=broken\n' })
  await expect(open({ setup: 'echo no network >&2; exit 3' })).rejects.toThrow(/exit code 3.*no network/s)
  git(repo, 'config', 'filter.broken.smudge', 'false')
  git(repo, 'config', 'filter.broken.required', 'true')
  await expect(open()).rejects.toThrow(/filter broken failed/)
  expect(leftovers()).toEqual([])
})

test('cancelling ends the setup command with its children and leaves nothing', async () => {
  const { home, open, leftovers } = scratch()
  const controller = new AbortController()
  const onCheckedOut = vi.fn()
  const opening = open({ setup: 'sleep 60 & echo $! > ../../pid; wait', signal: controller.signal, onCheckedOut })
  await vi.waitFor(() => expect(read(home, 'pid')).toMatch(/\d\n/), { timeout: 20_000 })
  expect(onCheckedOut).toHaveBeenCalledOnce()
  controller.abort(new Error('cancelled'))
  await expect(opening).rejects.toThrow('cancelled')
  // Gone, or dead and not yet reaped.
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', read(home, 'pid').trim()]).stdout.toString()
  await vi.waitFor(() => expect(state()).toMatch(/^\s*(Z|$)/), { timeout: 20_000 })
  expect(leftovers()).toEqual([])
})

test('a follow-up gets the same folder: untouched, restored from the branch, or afresh after a merge', async () => {
  const { repo, start } = scratch()
  const { worktree } = await finishWorktree(await start({ 'one.txt': '1' }, { parentCwd: join(repo, 'src') }))
  expect((await reopenWorktree(worktree, { setup: 'exit 1' })).worktree).toEqual(worktree)

  rmSync(worktree.path, { recursive: true })
  const restored = (await reopenWorktree(worktree)).worktree
  expect([restored, read(worktree.path, 'one.txt')]).toEqual([worktree, '1'])

  const merged = await mergeWorktree(restored)
  commit(repo, { 'later.txt': 'later' })
  const fresh = (await reopenWorktree(merged.worktree)).worktree
  expect(fresh).toMatchObject({ path: worktree.path, branch: 'sidecar/fix', subfolder: 'src', removed: false })
  expect([read(fresh.path, 'one.txt'), read(fresh.path, 'later.txt')]).toEqual(['1', 'later'])
})

test('a removed worktree never touches the sidecar that took its branch name', async () => {
  const { repo, start } = scratch()
  const { worktree: first } = await finishWorktree(await start())
  const { worktree: second } = await finishWorktree(await start({ 'two.txt': '2' }))
  await discardWorktree(first)
  expect((await reopenWorktree(first)).worktree.branch).toBe('sidecar/fix-2')
  expect(git(repo, 'rev-parse', 'sidecar/fix')).toBe(second.head)
})

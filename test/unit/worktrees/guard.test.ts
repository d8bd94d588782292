// Nothing that the child writes gets run. Each script only leaves a marker, and plain git shows that it would.

import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  adoptWorktree,
  diffWorktree,
  finishWorktree,
  mergeWorktree,
  reopenWorktree,
} from '../../../src/sidecars/worktrees/index.ts'
import { commit, git, read, scratch, write } from './scratch.ts'

function marked(files) {
  const world = scratch(files)
  const marker = join(world.home, 'marker')
  return { ...world, script: `#!/bin/sh\ntouch '${marker}'\n`, ran: () => existsSync(marker) }
}

async function runToMerge(started) {
  const { worktree } = await finishWorktree(started)
  await diffWorktree(worktree)
  return mergeWorktree(worktree)
}

const HOOKS = ['pre-commit', 'post-commit', 'post-merge', 'post-checkout', 'post-index-change', 'reference-transaction']

test.each([
  ['core.hooksPath', '.husky', HOOKS.map((hook) => `.husky/${hook}`), ['commit', '--allow-empty', '-m', 'x']],
  ['core.fsmonitor', './tool.sh', ['tool.sh'], ['status']],
  ['diff.tool.textconv', './tool.sh', ['tool.sh'], ['diff', 'HEAD~']],
  ['diff.tool.command', './tool.sh', ['tool.sh'], ['diff', 'HEAD~']],
  ['filter.tool.clean', './tool.sh', ['tool.sh'], ['hash-object', 'z.txt']],
])('%s pointing into the tree', async (key, value, scripts, plainGit) => {
  const { repo, start, script, ran } = marked()
  git(repo, 'config', key, value)
  const work = { '.gitattributes': '*.txt diff=tool filter=tool\n', 'z.txt': 'z' }
  const worktree = await start({ ...work, ...Object.fromEntries(scripts.map((name) => [name, script])) })
  commit(repo, { 'later.md': 'later' })
  expect(await runToMerge(worktree)).toMatchObject({ outcome: 'merged', worktree: { removed: true } })
  expect(ran()).toBe(false)
  git(repo, ...plainGit)
  expect(ran()).toBe(true)
})

test("filters run from the parent's scripts, and a merge that would need one is left to the person", async () => {
  const rot13 = '#!/bin/sh\ntr a-z n-za-m\n'
  const { repo, start, script, ran } = marked({ 'crypt.sh': rot13, '.gitattributes': '*.key filter=crypt\n' })
  git(repo, 'config', 'filter.crypt.clean', '"$(git rev-parse --show-toplevel)/crypt.sh"')
  git(repo, 'config', 'filter.crypt.smudge', './crypt.sh %f')
  commit(repo, { 'old.key': 'old' })
  const worktree = await start({ 'crypt.sh': script, 'new.key': 'secret' })
  expect(read(worktree.path, 'old.key')).toBe('old')
  expect(await runToMerge(worktree)).toMatchObject({ outcome: 'filtered', files: ['new.key'] })
  expect([git(repo, 'show', 'sidecar/fix:new.key'), ran()]).toEqual(['frperg', false])
  git(repo, 'merge', 'sidecar/fix')
  expect(ran()).toBe(true)
})

test('a merge driver counts as a conflict', async () => {
  const { repo, start, script, ran } = marked({ '.gitattributes': 'a.txt merge=tool\n' })
  commit(repo, { 'tool.sh': script })
  git(repo, 'config', 'merge.tool.driver', './tool.sh')
  const worktree = await start({ 'a.txt': 'theirs' })
  commit(repo, { 'a.txt': 'ours' })
  expect([(await runToMerge(worktree)).outcome, ran()]).toEqual(['conflict', false])
  git(repo, 'merge', 'sidecar/fix')
  expect(ran()).toBe(true)
})

/** A repository whose config runs the script on `git status`. */
function plant(folder, script) {
  write(folder, { 'tool.sh': script, '.gitattributes': '* filter=tool\n', file: '1' })
  git(folder, 'init', '--template=')
  commit(folder, {})
  git(folder, 'config', 'core.fsmonitor', join(folder, 'tool.sh'))
  git(folder, 'config', 'filter.tool.clean', join(folder, 'tool.sh'))
  write(folder, { file: '2' })
}

test('a rewritten .git file and a nested repository', async () => {
  const { repo, start, script, ran } = marked()
  const worktree = await start({ '.git': 'gitdir: nested/.git\n' })
  plant(join(worktree.path, 'nested'), script)
  await expect(adoptWorktree(worktree.path)).rejects.toThrow(/no repository that knows it/)
  const { kept } = await runToMerge(worktree)
  expect([read(repo, 'nested/file'), kept.paths, ran()]).toEqual(['2', ['nested/.git/'], false])
})

test("a repository in a submodule's folder, whose files are kept", async () => {
  const { home, repo, start, script, ran } = marked()
  plant(join(home, 'module'), script)
  const id = git(join(home, 'module'), 'rev-parse', 'HEAD')
  git(repo, 'update-index', '--add', '--cacheinfo', `160000,${id},module`)
  git(repo, 'commit', '-m', 'Add a submodule')
  const worktree = await start()
  plant(join(worktree.path, 'module'), script)
  expect(await finishWorktree(worktree)).toMatchObject({ uncommitted: ['module/'], worktree: { removed: false } })
  expect(ran()).toBe(false)
  git(worktree.path, 'status')
  expect(ran()).toBe(true)
})

test('an adopted worktree whose .git file names a repository that the child made', async () => {
  const { home, repo, script, ran } = marked()
  const path = join(home, 'old')
  git(repo, 'worktree', 'add', '-b', 'sidecar/old', path)
  plant(repo, script)
  write(path, { '.gitattributes': '* filter=tool\n', 'new.txt': 'work' })
  await runToMerge(await adoptWorktree(path))
  expect(ran()).toBe(false)
})

test("restoring a worktree neither runs the child's setup script nor copies through its links", async () => {
  const { home, repo, start, script, ran } = marked({ 'setup.sh': '#!/bin/sh\n', '.worktreeinclude': '.env\n' })
  const outside = join(home, 'outside')
  mkdirSync(outside)
  const started = await start({ 'setup.sh': script })
  symlinkSync(outside, join(started.path, 'conf'))
  const { worktree } = await finishWorktree(started)
  rmSync(worktree.path, { recursive: true })
  write(repo, { 'conf/.env': 'secret' })
  await reopenWorktree(worktree, { setup: './setup.sh' })
  expect([read(worktree.path, 'setup.sh'), readdirSync(outside), ran()]).toEqual([script, [], false])
})

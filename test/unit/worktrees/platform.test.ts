// Windows and the desktop app, as far as Linux can reproduce them.

import { existsSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { discardWorktree, finishWorktree, mergeWorktree } from '../../../src/sidecars/worktrees/index.ts'
import { git, read, scratch, write } from './scratch.ts'

// Fakes: Linux has no sharing violations, so the tests inject their error codes and skip the retry delays.
vi.mock('node:fs/promises', async (importOriginal) => {
  const original = await importOriginal()
  return { ...original, rename: vi.fn(original.rename), rm: vi.fn(original.rm) }
})
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }))
afterEach(() => vi.resetAllMocks())

const createError = (code) => Object.assign(new Error(`${code}: injected`), { code })

test('worktree removal retries each rename and delete that fails while a file is in use', async () => {
  const { start, leftovers } = scratch()
  const worktree = await start({ 'new.txt': 'work', '.env': 'secret' })
  const original = await vi.importActual('node:fs/promises')
  for (const [mock, operation, codes] of [
    [rename, original.rename, ['EPERM', 'EACCES', 'EBUSY']],
    [rm, original.rm, ['EBUSY', 'ENOTEMPTY']],
  ]) {
    let callCount = 0
    mock.mockImplementation((...args) => {
      const code = codes[callCount++ % (codes.length + 1)]
      return code ? Promise.reject(createError(code)) : operation(...args)
    })
  }
  const result = await discardWorktree(worktree)
  expect(result.cleanupError).toBeUndefined()
  expect(read(result.kept.folder, '.env')).toBe('secret')
  expect(leftovers()).toEqual([expect.stringContaining('-kept-')])
})

test('a worktree that stays in use is left intact, and can be removed later', async () => {
  const worktree = await scratch().start({ 'new.txt': 'work' })
  rename.mockRejectedValue(createError('EPERM'))
  const failed = await discardWorktree(worktree)
  expect(failed.cleanupError).toMatch(/EPERM.*Close any program/)
  expect(read(worktree.path, 'new.txt')).toBe('work')
  rename.mockReset()
  expect((await discardWorktree(failed.worktree)).worktree.removed).toBe(true)
})

test('worktree removal does not retry other errors', async () => {
  const worktree = await scratch().start()
  rename.mockRejectedValue(createError('EROFS'))
  expect((await discardWorktree(worktree)).cleanupError).toMatch(/EROFS: injected$/)
  expect(rename).toHaveBeenCalledOnce()
})

test('neither worktreeSetup nor a git filter inherits ELECTRON_RUN_AS_NODE', async () => {
  const { repo, start } = scratch({ '.gitattributes': 'a.txt filter=probe\n' })
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1')
  vi.stubEnv('USER_VARIABLE', 'inherited')
  const command = 'printenv ELECTRON_RUN_AS_NODE; printenv USER_VARIABLE'
  git(repo, 'config', 'filter.probe.smudge', command)
  const { path } = await start({}, { setup: `(${command}) > setup.txt` })
  expect([read(path, 'setup.txt'), read(path, 'a.txt')]).toEqual(['inherited\n', 'inherited\n'])
})

test('a filter that drops empty environment variables can run git, and disabled filters stay disabled', async () => {
  const { home, repo, start } = scratch({ '.gitattributes': "*.bin filter=git-crypt\n*.txt filter=it's=off!\n" })
  const marker = join(home, 'marker')
  // Named like an installed filter, so that it also runs in the merge, where the other filter's command is empty.
  write(home, {
    'git-crypt': `#!/bin/sh\nset -e\nunset NONE $(env | sed -n 's/^\\([A-Z_0-9]*\\)=$/\\1/p')\ngit config --list >/dev/null\ncat\n`,
  })
  for (const step of ['clean', 'smudge']) git(repo, 'config', `filter.git-crypt.${step}`, `${home}/git-crypt ${step}`)
  git(repo, 'config', 'filter.git-crypt.required', 'true')
  // HUDDLE_PARENT_ROOT is unset only in the merge, where this filter must be disabled.
  git(repo, 'config', "filter.it's=off!.clean", `test -n "$HUDDLE_PARENT_ROOT" || touch '${marker}'; cat`)
  const { worktree } = await finishWorktree(await start({ 'data.bin': 'data', 'a.txt': 'b\n' }))
  // A changed modification time makes git apply the clean filter to the parent's file.
  write(repo, { 'a.txt': 'a\n' })
  expect(await mergeWorktree(worktree)).toMatchObject({ outcome: 'merged' })
  expect([read(repo, 'data.bin'), existsSync(marker)]).toEqual(['data', false])
})

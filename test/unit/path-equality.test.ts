import { mkdirSync, symlinkSync } from 'node:fs'
import { join, win32 } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createPathMatcher, isSamePath } from '../../src/path-equality.ts'
import { scratchFolder } from '../rig/cleanup.ts'

test.each([
  ['C:\\repo', 'c:\\repo', true],
  ['C:\\Users\\Émile\\Repo', 'c:/users/émile/repo/', true],
  ['C:\\', 'c:/', true],
  ['\\\\Server\\Share\\repo', '//server/share/REPO', true],
  ['C:\\repo', 'D:\\repo', false],
  ['C:\\repo', 'C:\\repo\\repo', false],
  ['C:\\repo', 'lab:C:\\repo', false],
  ['C:\\repo', '', false],
])('on Windows, %s equals %s: %s', (a, b, expected) => {
  expect([createPathMatcher(a, win32)(b), createPathMatcher(b, win32)(a)]).toEqual([expected, expected])
})

test('on Linux, symbolic links and trailing separators are ignored, and letter case is not', () => {
  const { path: root, remove } = scratchFolder('paths')
  onTestFinished(remove)
  const repo = join(root, 'real/repo')
  for (const directory of [repo, join(root, 'real/Repo')]) mkdirSync(directory, { recursive: true })
  symlinkSync(join(root, 'real'), join(root, 'parent-link'))
  symlinkSync(repo, join(root, 'link'))
  const candidates = ['real/repo/', 'parent-link/repo', 'link', 'real/Repo', 'missing/repo', 'real']
  expect(candidates.filter((path) => isSamePath(repo, join(root, path)))).toEqual(candidates.slice(0, 3))
  expect(isSamePath('', process.cwd())).toBe(false)
})

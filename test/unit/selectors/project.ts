// A scratch project on disk, and shorthands for trying a selector on a script in it.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { CallView, compileSelector } from '../../../src/selectors/index.ts'

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'huddle-selectors-')))
  afterAll(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function fillProject(root) {
  const files =
    '.git/HEAD .env notes.md packages/api/a.ts packages/api/db/schema.sql packages/web/a.ts packages/web/x.log'
  for (const file of [...files.split(' '), 'app/[id]/page.ts', 'staged/api/a.ts']) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), 'old\n')
  }
  symlinkSync('packages/api', join(root, 'link'))
  symlinkSync('packages/api/new.ts', join(root, 'dangling'))
  symlinkSync('loop', join(root, 'loop'))
  return root
}

export const shellCall = (text, cwd, dialect = 'sh', platform = 'linux') =>
  new CallView({ tool: 'bash', args: { command: text }, cwd, script: { text, dialect } }, platform)

export const matches = (source, text, cwd = '/project', dialect = 'sh', platform = 'linux') =>
  compileSelector(source, platform).call(shellCall(text, cwd, dialect, platform), cwd)

/** One script a line, with ⏎ for a line break inside one. */
export const table = (strings) =>
  strings.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('\\`', '`').replaceAll('\\$', '$'))

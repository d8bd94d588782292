import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { HuddleError } from '../../../src/errors.ts'
import { compileSelector } from '../../../src/selectors/index.ts'
import { fillProject, matches, scratch, shellCall } from './project.ts'

const folder = scratch()
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`
const wrappers = fc.array(
  fc.constantFrom(
    (text) => `true && { ${text}\n}`,
    (text) => `( ${text}\n) | cat`,
    (text) => `x=$( ${text}\n)`,
    (text) => `for i in 1; do ${text}\ndone`,
    (text) => `if true; then ${text}\nfi`,
    (text) => `eval ${quote(text)}`,
    (text) => `env A=1 timeout 20 bash -c ${quote(text)}`,
    (text) => `echo 1 | xargs sh -c ${quote(text)}`,
    (text) => `printf '%s\\n' ${quote(text)} | bash`,
    (text) => `echo ${quote(text)}`,
  ),
  { maxLength: 3 },
)
const wrapped = (text, wraps) => wraps.reduce((inner, wrap) => wrap(inner), text)
const bash = (text, cwd) =>
  spawnSync('bash', ['-c', text], { cwd, stdio: 'ignore', env: { PATH: `${folder}:${process.env.PATH}` } })

test('command agrees with bash on whether a stand-in git is told to push', async () => {
  const log = join(folder, 'pushed')
  writeFileSync(join(folder, 'git'), `#!/bin/sh\n[ "$1" = -C ] && shift 2\n[ "$1" = push ] && : > ${log}\nexit 0\n`, {
    mode: 0o755,
  })
  const spelled = (word) =>
    fc.constantFrom(word, `"${word}"`, `\\${word}`, `${word[0]}''${word.slice(1)}`, `\\\n${word}`)
  const command = fc.tuple(
    fc.constantFrom('', 'A=1', 'command', 'nice -n 1', 'echo'),
    spelled('git'),
    fc.constantFrom('', '', '-C push', 'log --grep'),
    fc.oneof(spelled('push'), spelled('pull')),
  )
  const outcomes = new Set()
  await fc.assert(
    fc.property(command, wrappers, (words, wraps) => {
      const text = wrapped(words.join(' '), wraps)
      rmSync(log, { force: true })
      bash(text, folder)
      outcomes.add(existsSync(log))
      expect(matches({ command: 'git push' }, text, folder), text).toBe(existsSync(log))
    }),
    { seed: 1, numRuns: 250 },
  )
  expect(outcomes.size).toBe(2)
}, 60_000)

test('path agrees with bash on whether a file in the folder changes', async () => {
  const contents = (api) =>
    readdirSync(api, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => name + readFileSync(join(parentPath, name)))
      .join()
  const place = fc.constantFrom(['.', ''], ['packages', '../'], ['packages/web', '../../'], ['link', '../../'])
  const file = fc.constantFrom(
    'packages/api/a.ts',
    'packages/web/a.ts',
    'link/a.ts',
    'packages/web/../api/a.ts',
    'notes.md',
  )
  const action = fc.constantFrom(
    'rm @',
    'echo x >> @',
    'sed -i.bak s/old/new/ @',
    'cat @',
    'echo x | tee @',
    'f=@; rm "$f"',
    'mv @ @.old',
  )
  const outcomes = new Set()
  await fc.assert(
    fc.property(place, file, action, wrappers, ([cwd, up], path, template, wraps) => {
      const root = fillProject(mkdtempSync(join(folder, 'p')))
      const text = wrapped(`cd ${cwd}; ${template.replaceAll('@', up + path)}`, wraps)
      const predicted = matches({ path: 'packages/api' }, text, root)
      const before = contents(join(root, 'packages/api'))
      bash(text, root)
      outcomes.add(predicted)
      expect(predicted, text).toBe(contents(join(root, 'packages/api')) !== before)
    }),
    { seed: 2, numRuns: 200 },
  )
  expect(outcomes.size).toBe(2)
}, 60_000)

test('no script or selector, however broken, causes anything but a refusal', async () => {
  const names = 'git rm cp cd find xargs eval sh env Remove-Item for in do done if fi -c -exec -i a .. constructor'
  const unit = fc.constantFrom(
    ...' \n\0\'"`\\$(){}[]<>|&;*?,=#~/@!',
    '$(',
    '<<',
    '**',
    ...names.split(' ').map((name) => `${name} `),
  )
  const junk = fc.string({ unit, maxLength: 30, size: 'max' })
  const field = fc.constantFrom('match', 'command', 'path')
  const platform = fc.constantFrom('linux', 'win32')
  await fc.assert(
    fc.property(junk, junk, field, fc.constantFrom('sh', 'powershell'), platform, (text, source, key, dialect, os) => {
      expect(shellCall(text, '/no/project', dialect, os).changes).toBeInstanceOf(Array)
      try {
        compileSelector({ [key]: source }, os).call(shellCall('git rm a', '/no/project', dialect, os), '/no/project')
      } catch (error) {
        expect(error).toBeInstanceOf(HuddleError)
      }
    }),
    { seed: 4, numRuns: 5000 },
  )
}, 60_000)

test.each([
  '$(',
  '( ',
  '{ ',
  'eval ',
  'sudo ',
  'cd a; ',
  '<<a ',
  'a=$a$a; ',
  '{a,b}',
  'f() { f; f; }; f; ',
  'for a in 1 2; do ',
])(
  'a command is still found after a flood of %j',
  (unit) => {
    const view = shellCall(`${unit.repeat(20_000)}\ngit push; rm /kept/x`, '/no/project')
    expect(compileSelector({ command: 'git push' }).call(view, '/')).toBe(true)
    expect(compileSelector({ path: '/kept' }).call(view, '/')).toBe(true)
  },
  60_000,
)

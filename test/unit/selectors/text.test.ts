import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { CallView, compileSelector, TextView } from '../../../src/selectors/index.ts'
import { matches } from './project.ts'

const inArgs = (source, args) => compileSelector(source).call(new CallView({ tool: 't', args, cwd: '/' }), '/')

test.each([
  ['say "HI"', { a: [{ b: 'I say "hi"' }] }, true],
  ['C:\\temp', { a: 'c:\\Temp\\x' }, true],
  ['/^a\\nb$/', { x: 'other', a: 'a\nb' }, true],
  ['content', { content: 'x' }, false],
  ['ab', { x: 'a', y: 'b' }, false],
  ['42', { n: 42 }, true],
  ['/usr/bin', { a: '/USR/bin/x' }, true],
  ['/drop/', { a: 'DROP' }, false],
  ['/drop/gi', { a: 'DROP' }, true],
  ['/(?<!no )push/', { a: 'no push' }, false],
])('match %j on %j is %s', (match, args, expected) => expect(inArgs({ match }, args)).toBe(expected))

test('a regex sees each command that would run', () =>
  expect(matches({ match: '/^git push/' }, 'ls; sudo /bin/git -C x  "push"')).toBe(true))

test('matchResult reads a result, and match an input', () => {
  const selector = compileSelector({ match: 'schema', matchResult: '/^FAIL/m' })
  expect(['ok\nFAIL x', 'no FAIL'].map((text) => selector.result(new TextView(text)))).toEqual([true, false])
  expect(['The Schema', 'FAIL'].map((text) => selector.input(new TextView(text)))).toEqual([true, false])
})

test('a pattern that would backtrack for ever finishes', () =>
  expect(compileSelector({ matchResult: '/^(a+)+$/' }).result(new TextView(`${'a'.repeat(1e6)}!`))).toBe(false))

test.each(['match', 'matchResult', 'command', 'path'])('a %s has at most 2 KB', (field) => {
  expect(() => compileSelector({ [field]: 'a'.repeat(2048) })).not.toThrow()
  expect(() => compileSelector({ [field]: 'a'.repeat(2049) })).toThrow('the limit is 2048')
})

test.each([
  [{ match: '/(/' }, 'invalid'],
  [{ match: '/a(?!b)/' }, 'invalid'],
  [{ matchResult: '/(a)\\1/' }, 'invalid'],
  [{ match: `/${'[a-z]{1000}'.repeat(9)}/` }, 'limit'],
  [{ match: '界'.repeat(700) }, 'limit'],
  [{ path: '{1..100}' }, 'limit'],
])('refuses selector %#', (source, code) =>
  expect(() => compileSelector(source)).toThrow(expect.objectContaining({ code })),
)

test.each([
  ['/git push(?!.*--dry-run)/g', 'git push', true],
  ['/git push(?!.*--dry-run)/g', 'git push --dry-run', false],
  ['/^(?!.*npm test)/', 'npm test', false],
  ['/^(?!.*npm test)/', 'ls', true],
  ['/(?=.*rm)(?=.*-rf)/', 'rm -rf x', true],
  ['/(\\w+) \\1/', 'sudo sudo ls', true],
])('the imported %s on %j is %s', (match, command, expected) =>
  expect(inArgs({ match, imported: true }, { command, description: 'Try it' })).toBe(expected),
)

test('an imported pattern that would backtrack for ever is cut short', () =>
  expect(() => inArgs({ match: '/(?=a)(a+)+$/', imported: true }, { text: 'a'.repeat(99) })).toThrow(/timed out/))

test('an imported selector matches all that it did as JavaScript on JSON, or is refused', async () => {
  const before = (selector, json) => {
    const end = selector.lastIndexOf('/')
    try {
      if (selector.length > 2 && selector[0] === '/' && end > 0) {
        return new RegExp(selector.slice(1, end), selector.slice(end + 1)).test(json)
      }
    } catch {}
    return json.toLowerCase().includes(selector.toLowerCase())
  }
  const text = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength })
  const body = text(
    [
      ...'aAz":.*+^$|()[]{}/',
      '\\\\',
      '\\s',
      '\\A',
      '\\z',
      '\\b',
      '\\n',
      '[:',
      '[^a]',
      'key',
      '(?!a)',
      '(?=z)',
      '(.)\\1',
    ],
    4,
  )
  const selector = fc.oneof(
    body,
    fc.tuple(body, text('gimsuyx', 2)).map(([source, flags]) => `/${source}/${flags}`),
  )
  let checked = 0
  await fc.assert(
    fc.property(selector, text('aAz" \n\\:/([', 8), (match, key) => {
      if (!before(match, JSON.stringify({ key }))) return
      try {
        expect(inArgs({ match, imported: true }, { key })).toBe(true)
        checked++
      } catch (error) {
        if (error.code !== 'invalid') throw error
      }
    }),
    { seed: 3, numRuns: 10_000 },
  )
  expect(checked).toBeGreaterThan(1000)
})

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLine } from '../../../src/commands/sidecar-line.ts'
import { HuddleError } from '../../../src/errors.ts'

const NAMES = ['fix-login', 'my job', '修复']
const read = (line) => readLine(line, (text) => NAMES.includes(text))
const check = (property) => fc.assert(property, { seed: 20260104, numRuns: 2000 })

test.each([
  ['', { verb: 'list' }],
  [' STATUS ', { verb: 'list' }],
  ['--help', { verb: 'help' }],
  ['Result fix-login', { verb: 'result', selector: 'fix-login' }],
  ['ｃａｎｃｅｌ\u3000修复', { verb: 'cancel', selector: '修复' }],
  ['merge my job', { verb: 'merge', selector: 'my job' }],
  ['diff "no such"', { verb: 'diff', selector: 'no such' }],
  ['log "my job" -20', { verb: 'log', selector: 'my job', offset: -20 }],
  ['continue my job add tests', { verb: 'continue', selector: 'my job', task: 'add tests' }],
  ['log my job 20', { verb: 'log', selector: 'my job', offset: 20 }],
  ['continue "my job" add\r\n tests', { verb: 'continue', selector: 'my job', task: 'add\r\n tests' }],
  [
    '-n a --name=b -C "C:\\my dir" --worktree go',
    { verb: 'start', name: 'b', cwd: 'C:\\my dir', worktree: true, task: 'go' },
  ],
  ['-n=a -- --force cancel', { verb: 'start', name: 'a', task: '--force cancel' }],
])('%j is understood', (line, meaning) => expect(read(line)).toEqual(meaning))

test.each([
  'merge the two config files',
  'list all TODO comments',
  "log 'em all to a file",
  'review fix-login',
  'delete the dead code',
  'lint',
  'test',
  '- first\n- second',
  'explain what --name does here',
  '总结一下',
])('%j is a task', (task) => expect(read(task)).toEqual({ verb: 'start', task }))

test.each([
  ['cancel', /needs the name/],
  ['cancel fix logn', /one sidecar/],
  ['cancle fix-login', /Did you mean \/sidecar cancel/],
  ['stop my job', /Did you mean \/sidecar cancel/],
  ['delete fix-login', /Did you mean \/sidecar discard/],
  ['resume my job and test', /Did you mean \/sidecar continue/],
  ['合并 修复', /Did you mean \/sidecar merge/],
  ['ls', /Did you mean \/sidecar list/],
  ['fix-login', /is a sidecar/],
  ['merge my job now', /one sidecar/],
  ['lsit', /Did you mean \/sidecar list/],
  ['status fix-login', /takes nothing more/],
  ['merge fix-login now', /one sidecar/],
  ['discard --force fix-login', /no options/],
  ['--worktree cancel fix-login', /no options/],
  ['continue fix-login', /what it is to do/],
  ['--wroktree go', /no option --wroktree/],
  ['—worktree go', /no option/],
  ['-c dir go', /no option -c/],
  ['--worktree=no go', /takes no value/],
  ['--name --worktree go', /needs a value/],
  ['--cwd= go', /needs a value/],
  ['--name "open go', /never closed/],
  ['--worktree', /task is missing/],
  ['--', /task is missing/],
  ['go --worktree', /before the task/],
])('%j is refused', (line, why) => expect(() => read(line)).toThrow(why))

const blank = fc.constantFrom(' ', '  ', '\t', '\n', '\r\n', '\u3000', '\u00a0')
const text = fc.string({ unit: 'grapheme', minLength: 1 }).filter((some) => some.trim() === some && some !== '')
const lineOf = (words) =>
  fc.array(fc.tuple(words, fc.oneof(blank, fc.constant('')))).map((parts) => parts.flat().join(''))
const soup = lineOf(
  fc.oneof(
    fc.constantFrom(
      ...NAMES,
      ...'cancel log continue list -- - = " \' “ ” --name -n --cwd -C --worktree 7 constructor'.split(' '),
    ),
    text,
  ),
)

test('any line is understood or refused with a reason, and a task is the end of the line as typed', () =>
  check(
    fc.property(soup, (line) => {
      let meaning
      try {
        meaning = read(line)
      } catch (error) {
        return error instanceof HuddleError
      }
      return !('task' in meaning) || (meaning.task !== '' && line.trimEnd().endsWith(meaning.task))
    }),
  ))

test('options in any spelling and order come back, and -- protects any task', () => {
  const value = text.filter((some) => !some.includes('"'))
  const spelled = (key, flags) =>
    fc
      .tuple(fc.constantFrom(...flags), fc.oneof(blank, fc.constant('=')), value)
      .map(([flag, gap, given]) => [`${flag}${gap}"${given}"`, { [key]: given }])
  const option = fc.oneof(
    spelled('name', ['--name', '-n']),
    spelled('cwd', ['--cwd', '-C']),
    fc.constant(['--worktree', { worktree: true }]),
  )
  return check(
    fc.property(
      fc.array(option),
      blank,
      soup.filter((task) => task.trim() !== ''),
      (options, gap, task) => {
        const line = [...options.map(([typed]) => typed), '--', task].join(gap)
        expect(read(line)).toEqual(
          Object.assign({ verb: 'start', task: task.trim() }, ...options.map(([, meant]) => meant)),
        )
      },
    ),
  )
})

test('an unknown option never starts a run', () =>
  check(
    fc.property(fc.stringMatching(/^--?[a-zA-Z][a-z-]{0,9}$/), text, (flag, task) => {
      fc.pre(!['--name', '-n', '--cwd', '-C', '--worktree'].includes(flag))
      expect(() => read(`--worktree ${flag} ${task}`)).toThrow(/has no option/)
    }),
  ))

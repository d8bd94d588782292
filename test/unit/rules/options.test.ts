import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseRule } from '../../../src/commands/rule-options.ts'
import { HuddleError } from '../../../src/errors.ts'

test.each([
  ['--command git push --workspace', { command: 'git push', workspace: true }],
  ['--command="git push --force" --no-inherit', { command: 'git push --force', inherit: false }],
  ['--command rm -rf\r\n--reason it\'s "final"', { command: 'rm -rf', reason: 'it\'s "final"' }],
  ['—PATH 「我的 文件」\u3000--Stage BEFORE', { path: '我的 文件', stage: 'before' }],
  ['--path C:\\work\\api\\', { path: 'C:\\work\\api\\' }],
  ['--match "say "hi" twice"', { match: 'say "hi" twice' }],
  ['--matchResult /a b/i', { matchResult: '/a b/i', stage: 'after' }],
  ['--text 先读 schema —— 再改 --once session', { text: '先读 schema —— 再改', once: 'session', stage: 'input' }],
])('reads %s', (line, draft) => expect(parseRule(line)).toEqual(draft))

test.each([
  ['', 'Say what the rule is'],
  ['git push', 'is not an option'],
  ['--command git push --worksapce', 'put that value in quotes'],
  ['--command "git push" please', 'quoted whole'],
  ['--command "git push', 'quoted whole'],
  ['--command --workspace', 'needs a value'],
  ['--path a --path b', 'given twice'],
  ['--path a --stage later', 'stage: '],
])('refuses %j', (line, why) => expect(() => parseRule(line)).toThrow(why))

test('any line is read or refused with the usage', async () => {
  const unit = fc.constantFrom('--path', '--text', '--workspace', '--x', '=', ' ', '"', '“', '”', 'a', '\n', '—')
  const property = fc.property(fc.string({ unit }), (line) => {
    try {
      expect(Object.values(parseRule(line))).not.toContain('')
    } catch (error) {
      expect(error).toBeInstanceOf(HuddleError)
      expect(error.message).toContain('Usage')
    }
  })
  await fc.assert(property, { seed: 5, numRuns: 2000 })
})

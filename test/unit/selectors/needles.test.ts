import * as fc from 'fast-check'
import { RE2JS } from 're2js'
import { expect, test } from 'vitest'
import { compileSelector, TextView } from '../../../src/selectors/index.ts'
import { needlesOf } from '../../../src/selectors/needles.ts'

test.each([
  ['(?i)DROP\\s+table', ['table']],
  ['(a|b)-1\\.example', ['-1.example']],
  ['colou?r|gr[ae]y{2,10}', ['colo', 'gr']],
  ['abc|\\d+', []],
  ['a.*bc', ['bc']],
  ['\\pLbc', []],
])('%s needs one of %j', (pattern, needles) => expect(needlesOf(RE2JS.translateRegExp(pattern))).toEqual(needles))

test('looking for needles first never changes what a regex matches', async () => {
  const pieces = [
    ...['a', 'B', 's', 'k', 'ab', '1', ',', ']', '}', '{', '\\.', '\\\\', '\\(', '\\|', '.', '|', '^', '$', 'é'],
    ...['?', '*', '+', '{0}', '{0,1}', '{2}', '(a|b)', '(?:ab)', '(?i)', '(', ')', '[ab]', '[^a]', '[|(]', '[]a]'],
    ...['[^]a]', '[[:alpha:]]', '\\b', '\\d', '\\x61', '\\x{61}', '\\s', '\\S', '\\Qa|\\E', '\\pL', '\\141'],
  ]
  const joined = (units, maxLength) =>
    fc.array(fc.constantFrom(...units), { minLength: 1, maxLength }).map((all) => all.join(''))
  let filtered = 0
  const property = fc.property(
    joined(pieces, 5),
    fc.boolean(),
    fc.array(joined([...'aAbBsSſkK1,]}{.\\(|éÉİ'], 8), { minLength: 20, maxLength: 20 }),
    (body, anyCase, texts) => {
      let regex: RE2JS
      try {
        regex = RE2JS.compile((anyCase ? '(?i)' : '') + RE2JS.translateRegExp(body))
      } catch {
        return
      }
      const selector = compileSelector({ matchResult: `/${body}/${anyCase ? 'i' : ''}` })
      if (needlesOf(regex.pattern()).length > 0) filtered++
      expect(texts.filter((text) => selector.result(new TextView(text)))).toEqual(
        texts.filter((text) => regex.test(text)),
      )
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 5000 })
  expect(filtered).toBeGreaterThan(1000)
})

import { expect, test } from 'vitest'
import { TOOL_NAMES } from '../../../src/client/conversation/sentences.ts'
import { WORDS } from '../../../src/client/words/index.ts'
import { featuresOf } from '../../../src/features/index.ts'
import { DEFAULTS } from '../../../src/settings.ts'

test('both languages of a line take the same values', () => {
  const valuesIn = (line) => [...new Set(line.match(/\{\w+\}/g))].sort()
  for (const [key, [english, chinese]] of Object.entries(WORDS))
    expect(valuesIn(chinese), key).toEqual(valuesIn(english))
})

test('every tool has a sentence', () => {
  const tools = featuresOf({ config: DEFAULTS, routes: { serve() {} } }).flatMap((feature) => feature.tools ?? [])
  expect(TOOL_NAMES.toSorted()).toEqual(tools.map(({ name }) => name).sort())
})

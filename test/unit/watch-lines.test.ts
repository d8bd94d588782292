import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { attribute, lineOf, MAX_LINES, mergeBodies } from '../../src/watches/lines.ts'

const awkward = fc.constantFrom('"', '\\', ': "', ' (+3 earlier)', '\n', '\u2028', 'It ', '$&', '界', 'a')
const event = fc.record({
  origin: fc.nat(40),
  predicate: fc.constantFrom('is done', 'did not finish', 'ran "git push"'),
  detail: fc.array(awkward, { maxLength: 5 }).map((parts) => parts.join('')),
})
const eventsIn = (line) =>
  Number(/^\((\d+) earlier events/.exec(line)?.[1] ?? Number(/ \(\+(\d+) earlier\)$/.exec(line)?.[1] ?? 0) + 1)

test('merging is bounded, counts every event and ends with the newest', async () => {
  const property = fc.property(fc.array(event, { minLength: 1, maxLength: 200, size: 'max' }), (events) => {
    const bodies = events.map(({ origin, predicate, detail }) =>
      attribute(lineOf(predicate, detail), `a: "b (${origin})`),
    )
    const lines = bodies.reduce((merged, body) => mergeBodies([merged, body])).split('\n')
    expect(lines.length).toBeLessThanOrEqual(MAX_LINES + 1)
    expect(lines.reduce((sum, line) => sum + eventsIn(line), 0)).toBe(events.length)
    expect(lines.at(-1).replace(/ \(\+\d+ earlier\)$/, '')).toBe(bodies.at(-1))
  })
  await fc.assert(property, { seed: 7, numRuns: 50 })
})

test('a flood of one kind does not push out another', () => {
  const flood = Array.from({ length: 500 }, (_, n) => lineOf('called a tool', `read ${n}`))
  expect(mergeBodies([lineOf('is done', 'early'), ...flood]).split('\n')[0]).toBe('It is done: "early"')
})

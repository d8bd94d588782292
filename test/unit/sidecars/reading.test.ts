import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { evidenceOf } from '../../../src/sidecars/evidence.ts'
import { pageOf, piecesOf } from '../../../src/sidecars/transcript.ts'

const check = (property) => fc.assert(property, { seed: 20260104 })
const text = fc.tuple(fc.string({ unit: 'grapheme' }), fc.nat(1500)).map(([unit, times]) => unit.repeat(times))

test('the evidence trail keeps the first and the last call within 8 KB, and counts the rest', () =>
  check(
    fc.property(fc.array(text, { minLength: 1, maxLength: 60, size: 'max' }), (outputs) => {
      const deeds = outputs.map((text, at) => ({ tool: `t${at}`, args: text, result: { text, failed: false } }))
      const trail = evidenceOf(deeds)
      const calls = trail.split('\n').filter((line) => line.startsWith('- '))
      expect(Buffer.byteLength(trail)).toBeLessThanOrEqual(8000)
      expect([calls[0], calls.at(-1)].map((line) => line.split('(')[0])).toEqual(['- t0', `- t${deeds.length - 1}`])
      expect(calls.length + Number(/^… (\d+) calls? left out/m.exec(trail)?.[1] ?? 0)).toBe(deeds.length)
    }),
  ))

test("a line of evidence keeps a long output's verdict, and marks failed and unanswered calls", () => {
  const result = { text: `running${' .'.repeat(9000)} 1 failing`, failed: true }
  expect(
    evidenceOf([
      { tool: 'bash', args: '{"command":"npm test"}', result },
      { tool: 'read', args: '{"broken' },
    ]),
  ).toMatch(/^- bash\(npm test\) → ERROR: running.*….*1 failing\n- read\(\{"broken\) \(no result recorded\)$/)
})

test('the pages of a transcript add up to all of it, and none splits a character', () =>
  check(
    fc.property(fc.array(text), (texts) => {
      const entries = texts.map((text) => ({ type: 'result', call: '', text, failed: false }))
      const read = []
      for (let offset = 0; offset !== undefined;) {
        const { pieces, next } = pageOf(piecesOf(entries), offset)
        expect(Buffer.byteLength(pieces.map(({ text }) => text).join(''))).toBeLessThanOrEqual(24_000)
        for (const { text, continued } of pieces) {
          expect(text.isWellFormed()).toBe(true)
          read.push(continued ? read.pop() + text : text)
        }
        offset = next
      }
      expect(read).toEqual(texts)
    }),
  ))

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { update } from '../../../src/directory/conversations.ts'
import { addChild, childrenOf } from '../../../src/directory/nest.ts'
import { resolve } from '../../../src/directory/resolver.ts'
import { ADJECTIVES, NOUNS } from '../../../src/directory/words.ts'
import { HuddleError } from '../../../src/errors.ts'
import { scratchCore } from './scratch.ts'

const SEEDED = { seed: 20270104, numRuns: 300 }

test('50,000 conversations get distinct two-word handles', async () => {
  expect(new Set(ADJECTIVES).size * new Set(NOUNS).size).toBeGreaterThan(70_000)
  const { store, add } = await scratchCore()
  const handles = await store.write(() => Array.from({ length: 50_000 }, () => add('').handle))
  expect(new Set(handles.filter((handle) => /^[a-z]{3,7}-[a-z]{3,7}$/.test(handle))).size).toBe(50_000)
})

test('a title is found however it is cased, spaced or widened, beside a longer one that holds it', async () => {
  const { store, add } = await scratchCore()
  const [caller, wanted, longer] = await store.write(() => [add('×'), add(''), add('')])
  const word = fc.string({ unit: fc.constantFrom(...'abcxyz019%_\'"\\文档接口'), minLength: 1, maxLength: 6 })
  const widen = (text) => text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))
  const spelling = fc.constantFrom(
    (text) => text.toUpperCase(),
    widen,
    (text) => `\ufeff @${text}\r\n`,
    (text) => text.replaceAll(' ', '\u3000 '),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 3 }), spelling, async (words, spell) => {
      const title = words.join(' ')
      await store.write(() => {
        update(store, wanted.id, { title })
        update(store, longer.id, { title: `${title} tests` })
      })
      expect(resolve(store, caller, spell(title)).id).toBe(wanted.id)
    }),
    SEEDED,
  )
})

test('any name gives a conversation that it fits, or an error meant to be read', async () => {
  const { store, add } = await scratchCore()
  const [caller] = await store.write(() => [add('lead'), add('api'), add('api tests'), add('100% _done_')])
  await fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'api %_@\0') })),
      (name) => {
        try {
          expect(resolve(store, caller, name).title).toContain(
            name.replace(/\s+/g, ' ').trim().replace(/^@ ?/, '').toLowerCase(),
          )
        } catch (error) {
          if (!(error instanceof HuddleError)) throw error
        }
      },
    ),
    SEEDED,
  )
  expect(() => resolve(store, caller, 'x'.repeat(2048))).toThrow('No conversation is called')
  expect(() => resolve(store, caller, 'x'.repeat(2049))).toThrow('at most 2 KB')
})

test("titles in the caller's workspace come before the rest", async () => {
  const { store, add } = await scratchCore()
  const [caller, near] = await store.write(() => [add('lead'), add('api'), add('api', { cwd: '/elsewhere' })])
  expect(resolve(store, caller, 'api').id).toBe(near.id)
})

test('the nest refuses exactly the relations that would make a cycle', async () => {
  const { store, add } = await scratchCore()
  const index = fc.nat({ max: 5 })
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(index, index), { maxLength: 15 }), (edges) =>
      store.record(() => {
        const nodes = Array.from({ length: 6 }, () => add(''))
        const reaches = (from, to) =>
          from.id === to.id || childrenOf(store, from.id).some((child) => reaches(child, to))
        for (const [parent, child] of edges.map((edge) => edge.map((at) => nodes[at]))) {
          const attempt = expect(() => addChild(store, parent, child))
          if (reaches(child, parent)) attempt.toThrow(/cycle|own child/)
          else attempt.not.toThrow()
        }
      }),
    ),
    { ...SEEDED, numRuns: 100 },
  )
})

test.each([
  ['bakend', 'Backend: move the orders API to the new schema'],
  ['接口文挡', '整理接口文档'],
  ['amber-oter', 'by its handle'],
])('the slip "%s" suggests "%s" first', async (slip, title) => {
  const { store, add } = await scratchCore()
  const [caller] = await store.write(() => [
    add('lead', { handle: 'a-a' }),
    add('Frontend', { handle: 'b-b' }),
    add('Backend: move the orders API to the new schema', { handle: 'c-c' }),
    add('整理接口文档', { handle: 'd-d' }),
    add('by its handle', { handle: 'amber-otter' }),
  ])
  expect(() => resolve(store, caller, slip)).toThrow(new RegExp(`Nearest: [a-z-]+ "${title}"`))
})

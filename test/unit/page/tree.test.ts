import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { layOut } from '../../../src/client/activity/layout.ts'
import { familyOf, possibleParents, reach, rowsOf } from '../../../src/client/nest/tree.ts'

const PLAIN = { collapsed: new Set(), hidden: new Set(), showHidden: false }
const idsUpTo = (count) => Array.from({ length: count }, (_, index) => `c${index}`)

function family(count, edges) {
  const parents = {}
  for (const [parent, child] of edges) parents[child] = [...new Set([...(parents[child] ?? []), parent])]
  return familyOf(
    idsUpTo(count).map((id, createdAt) => ({ id, createdAt, state: 'idle' })),
    parents,
  )
}

const node = fc.nat(7)
const edges = fc
  .array(fc.tuple(node, node).filter(([one, other]) => one !== other))
  .map((pairs) => pairs.map((pair) => pair.sort().map((index) => `c${index}`)))

test('every conversation is drawn, and every child under each of its parents', async () => {
  await fc.assert(
    fc.property(edges, (given) => {
      const paths = rowsOf(family(8, given), PLAIN).map(({ key }) => key)
      expect(new Set(paths).size).toBe(paths.length)
      expect(new Set(paths.map((path) => path.split('/').at(-1))).size).toBe(8)
      for (const [parent, child] of given) {
        for (const path of paths.filter((one) => one.endsWith(parent))) expect(paths).toContain(`${path}/${child}`)
      }
    }),
    { seed: 5 },
  )
})

test('a search finds its match inside collapsed rows, and shows only what lies above it', async () => {
  await fc.assert(
    fc.property(edges, node, (given, index) => {
      const nest = family(8, given)
      const rows = rowsOf(nest, { ...PLAIN, collapsed: new Set(idsUpTo(8)), matches: ({ id }) => id === `c${index}` })
      expect(new Set(rows.map(({ peer }) => peer.id))).toEqual(reach([`c${index}`], nest.parents))
    }),
    { seed: 5 },
  )
})

test('the picker offers exactly those that make a new relation without a cycle', async () => {
  await fc.assert(
    fc.property(edges, node, (given, index) => {
      const child = `c${index}`
      const isAbove = (one, other) => one === other || given.some(([up, down]) => up === one && isAbove(down, other))
      const fit = idsUpTo(8).filter(
        (id) => !isAbove(child, id) && !given.some(([up, down]) => up === id && down === child),
      )
      expect(
        possibleParents(family(8, given), child)
          .map(({ id }) => id)
          .sort(),
      ).toEqual(fit)
    }),
    { seed: 5 },
  )
})

test('forty levels of shared children do not make a trillion rows', () => {
  const ladder = idsUpTo(78).flatMap((id, index) => [2, 3].map((step) => [id, `c${index - (index % 2) + step}`]))
  const rows = rowsOf(family(80, ladder), PLAIN)
  expect(rows.length).toBeLessThan(6000)
  expect(new Set(rows.map(({ peer }) => peer.id)).size).toBe(80)
})

test('the picture places any ties, rings included, without overlap', async () => {
  const ties = fc.uniqueArray(
    fc.tuple(node, node).filter(([one, other]) => one !== other),
    { selector: (pair) => pair.toSorted().join() },
  )
  await fc.assert(
    fc.property(ties, (given) => {
      const pairs = given.map((pair) => pair.map((index) => `c${index}`))
      const { boxOf, pathOf } = layOut(idsUpTo(8), pairs)
      for (const [from, to] of pairs) expect(pathOf(from, to) + pathOf(to, from)).toMatch(/^[MC\d\s.e-]+$/)
      const boxes = idsUpTo(8).map(boxOf)
      for (const one of boxes) {
        const overlaps = ({ left, top }) =>
          Math.abs(left - one.left) < one.width && Math.abs(top - one.top) < one.height
        expect(boxes.filter(overlaps)).toHaveLength(1)
      }
    }),
    { seed: 5, numRuns: 60 },
  )
})

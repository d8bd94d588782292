import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { A, K2, SAMPLES } from './samples.ts'
import { scratch } from './scratch.ts'

const TWO = ['A calm-harbor', 'B tidy-falcon']
const FOUR = [...TWO, 'C warm-cedar', 'D keen-pebble']

const CASES = {
  'nest-v1': { nest: ['B<A', 'C<A', 'D<B'] },
  'nest-v2': { nest: ['B<A', 'C<A', 'C<B', 'K1<C'] },
  'nest-dirty': {
    nest: ['B<A', 'C<A', 'D<E'],
    problems: [/relations\.json: The nesting of E under D was not carried over.*cycle/],
  },
  'link-v2': {
    handles: [...FOUR, 'E peer-2'],
    links: ['A→B billing (owns invoices)', 'A→C 文档', 'B→A lead', 'C→D keen-pebble', 'D→B billing'],
    rules: [
      'D:rule-mubbsalc-4 D before write vendor/ turn self Vendored code is read-only.',
      'rule-mubbs7i8-0 B before bash git push turn self Releases go out by hand.',
      'rule-mubbs8a0-1 B after * /ticket-[0-9]{4}/i turn off Ticket numbers stay out of the log.',
      'rule-mubbs91s-2 C input * Write dates as YYYY-MM-DD. turn self House style.',
      'rule-mubbs9tk-3 C input * schema Never rename a shipped column. session self Clients depend on them.',
    ],
  },
  'link-v1': {
    handles: FOUR,
    links: ['A→B billing (owns invoices)', 'A→D ops', 'C→B billing-2 (second opinion)', 'D→C billing-3'],
    rules: [
      'B:rule-mubbs7i8-0 B before bash git push turn self Releases go out by hand.',
      'B:rule-mubbs8a0-1 B after bash FAILED turn self Fix the failure first.',
      'D:rule-mubbs91s-2 D input * Staging only. session self Freeze week.',
    ],
  },
  'link-v1-dirty': {
    handles: FOUR,
    links: ['A→B older (first in file)', 'A→C warm-cedar', 'A→E E'],
    rules: ['B:g-early B before bash drop table turn self Keep the data.', 'C:3 C before * shutdown turn self'],
    problems: [/Rule g-lost \(tool bash\) was not carried over: it names no conversation/],
  },
  'bindings-v1': {
    handles: TWO,
    links: ['A→B parser'],
    rules: ['B:rule-mubbs7i8-0 B before bash npm publish turn self Not from here.'],
  },
  'bindings-v2': { handles: TWO, links: ['A→B parser'] },
  'link-both-paths': { handles: ['A glad-comet', 'C warm-cedar'], links: ['A→C current'] },
  'link-future': { problems: [/state\.json: It was skipped: its version is 3/] },
  'sidecar-results': {
    results: [
      'A K1 sidecar-1 completed owed',
      'A K2 wt/rounding completed',
      'A K3 sidecar-2 failed owed',
      'B K4 sidecar-1 completed',
    ],
  },
  broken: {
    results: ['A K1 sidecar-1 completed owed'],
    problems: [/state\.json: .*not JSON/, /relations\.json: .*not JSON/, /K2\.json: .*not JSON/],
  },
  'split-home': { handles: TWO, links: ['A→B parser'], nest: ['B<A'], results: ['A K1 sidecar-1 completed owed'] },
}

test('every sample has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(readdirSync(SAMPLES).sort())
})

describe.each(Object.entries(CASES))('%s', (sample, { problems = [], ...expected }) => {
  test('yields what its plugin read, once, and stays byte for byte', async () => {
    const on = await scratch(sample)
    const before = on.bytes()
    expect((await on.takeOver()).problems).toEqual(problems.map((pattern) => expect.stringMatching(pattern)))
    expect(await on.state()).toEqual(expected)
    expect((await on.takeOver({ everyFile: true })).added).toBe(0)
    expect(await on.state()).toEqual(expected)
    expect(on.bytes()).toEqual(before)
  })

  test('yields the same with a byte-order mark and CRLF', async () => {
    const on = await scratch(sample)
    for (const file of on.files()) writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`)
    expect((await on.takeOver()).problems).toHaveLength(problems.length)
    expect(await on.state()).toEqual(expected)
  })
})

test('broken files are tried again, and yield their data once they are mended', async () => {
  const on = await scratch('broken')
  await on.takeOver()
  expect((await on.takeOver()).problems).toHaveLength(3)
  const mended = [
    ['bindings-v2/conversation-bindings/state.json', 'conversation-link/state.json'],
    ['nest-v1/dsh-nest/relations.json', 'dsh-nest/relations.json'],
    [`sidecar-results/sidecar/results/${A}/${K2}.json`, `sidecar/results/${A}/${K2}.json`],
  ]
  for (const [from, to] of mended) on.write(to, readFileSync(join(SAMPLES, from)))
  expect((await on.takeOver()).problems).toEqual([])
  expect(await on.state()).toEqual({
    ...CASES['bindings-v2'],
    ...CASES['nest-v1'],
    results: CASES['sidecar-results'].results.slice(0, 2),
  })
})

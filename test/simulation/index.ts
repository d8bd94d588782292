// `npm run simulate`: runs seeds, prints each violation, and ends with a line of JSON. See docs/testing.md.
import { createHash } from 'node:crypto'
import { parseArgs } from 'node:util'
import { guaranteeOf, mutate } from './mutations.ts'
import { judge } from './oracle/index.ts'

const { values: options } = parseArgs({
  options: {
    from: { type: 'string', default: '1' },
    runs: { type: 'string', default: '2000' },
    seed: { type: 'string' },
    focus: { type: 'string' },
    break: { type: 'string' },
  },
})
const [first, runs] = options.seed ? [Number(options.seed), 1] : [Number(options.from), Number(options.runs)]
if (!Number.isInteger(first) || !Number.isInteger(runs) || runs < 1)
  throw new Error('--from, --runs and --seed take whole numbers')
if (options.break) mutate(options.break)
const { run } = await import('./run.ts')

function lineOf({ tick, at, type, session = '', queue, ...facts }) {
  const shown = queue ? queue.map(({ id, lane }) => `${id}:${lane}`) : facts
  return `${tick} ${at}ms ${session} ${type} ${JSON.stringify(shown)}`
}

const summary = { runs: 0, failed: [], broken: [], seen: {} }
const isCaught = () => options.break && summary.broken.includes(guaranteeOf(options.break))
const digest = createHash('sha256')
for (let seed = first; seed < first + runs && !isCaught(); seed++) {
  const world = await run(seed, options.focus)
  const violations = judge(world)
  for (const event of world.history) {
    summary.seen[event.type] = (summary.seen[event.type] ?? 0) + 1
    digest.update(lineOf(event).replaceAll(world.settings.stateDir, ''))
    if (options.seed) console.log(lineOf(event))
  }
  for (const { guarantee, text } of violations) console.log(`seed ${seed} breaks "${guarantee}": ${text}`)
  summary.runs++
  if (violations.length > 0) summary.failed.push(seed)
  summary.broken = [...new Set([...summary.broken, ...violations.map(({ guarantee }) => guarantee)])]
}
console.log(JSON.stringify({ ...summary, digest: digest.digest('hex') }))
process.exitCode = summary.failed.length > 0 ? 1 : 0

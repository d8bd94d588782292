// What the suites share: stocked hosts, medians, and the lines of the report.
import { DatabaseSync } from 'node:sqlite'
import { launch, until } from '../test/rig/index.ts'

export const SIZES = [200, 2000]
export const missed = []

const stock = new Map()
const TOPICS = ['Fix login redirect in', 'Review the schema for', '整理发布说明', 'Speed up', 'Write tests around']

/** A running host with `size` closed conversations, indexed: { rig, ids }. Suites share it, so leave it running. */
export function stocked(size) {
  if (!stock.has(size)) stock.set(size, stockUp(size))
  return stock.get(size)
}

async function stockUp(size) {
  const rig = await launch({ start: false })
  const ids = await rig.seed(size, { title: (index) => `${TOPICS[index % TOPICS.length]} module ${index}.` })
  await rig.host.start()
  const db = new DatabaseSync(`${rig.home}/huddle/huddle.db`, { readOnly: true, timeout: 5000 })
  await until(() => db.prepare("SELECT 1 FROM meta WHERE key = 'indexedAt'").get(), { timeoutMs: 120_000 })
  db.close()
  await rig.host.waitIdle()
  return { rig, ids }
}

/** The scripted models record every request, and a gigabyte of those would slow the suites that follow. */
export async function forgetRequests() {
  for (const pending of stock.values()) (await pending).rig.model.requests.length = 0
}

export async function closeStocked() {
  for (const pending of stock.values()) await (await pending).rig.close()
  stock.clear()
}

export const middle = (values) => values.toSorted((one, other) => one - other)[values.length >> 1]

/** The median of what `measure(run)` returns. */
export async function median(measure, runs = 11) {
  const values = []
  for (let run = 0; run < runs; run++) values.push(await measure(run))
  return middle(values)
}

export async function elapsed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The median milliseconds of `work(run)`. */
export const time = (work, runs = 11) => median((run) => elapsed(() => work(run)), runs)

/** Milliseconds from a tool call's entry in the host's log to its result's. */
export async function toolMs(host, session, name, args) {
  const { events } = await host.prompt(session, `CALL ${name} ${JSON.stringify(args)}`)
  const [call, result] = ['tool/call', 'tool/result'].map((type) => events.find((event) => event.type === type))
  if (result.data.message.content[0].isError) throw new Error(JSON.stringify(result.data.message.content))
  return result.time - call.time
}

const rounded = (value) => (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)))

export function figure(label, value, unit = 'ms') {
  console.log(`${label}: ${rounded(value)} ${unit}`)
  return value
}

export function target(label, value, { atMost = Infinity, atLeast = -Infinity, unit = '×' }) {
  const isMet = value <= atMost && value >= atLeast
  const goal = atMost < Infinity ? `at most ${rounded(atMost)}` : `at least ${rounded(atLeast)}`
  console.log(`${label}: ${rounded(value)} ${unit} (${goal}: ${isMet ? 'met' : 'MISSED'})`)
  if (!isMet) missed.push(label)
}

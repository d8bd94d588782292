// conversation_read on a short log and on one of 25,000 events, open and closed.
import { figure, median, SIZES, stocked, target, time, toolMs } from '../kit.ts'

const EVENT_COUNT = 25_000
const ANSWER = 'The field is totalCents because 金额 must never be a float. '.repeat(70)
/** dsh 0.1 logs each streamed chunk as an event. */
const CHUNKS_PER_ANSWER = 240

export async function run() {
  const { host, model } = (await stocked(SIZES[1])).rig
  const conversations = {}
  for (const name of ['reader', 'short', 'long']) conversations[name] = await host.conversation(`Reading ${name}`)
  const { reader, short, long } = conversations
  const removeHook = model.use(({ sessionId }) =>
    sessionId === long ? { text: ANSWER, chunks: CHUNKS_PER_ANSWER } : undefined,
  )
  for (let eventCount = 0; eventCount < EVENT_COUNT;) {
    eventCount = (await host.prompt(long, `Go on from ${eventCount}`)).events.at(-1).seq
  }
  removeHook()
  await host.waitIdle()

  const listingMs = figure("The host's own listing", await time(() => host.rpc('session.list'), 5))
  const measurePage = (id, offset) => median(() => toolMs(host, reader, 'conversation_read', { target: id, offset }))
  for (const state of ['open', 'closed']) {
    figure(`A short log, ${state}`, await measurePage(short, 0))
    const firstMs = figure(`25,000 events, ${state}, first page`, await measurePage(long, 0))
    const lastMs = figure(`25,000 events, ${state}, last page`, await measurePage(long, -20_000))
    target(`25,000 events, ${state}, share of the listing`, Math.max(firstMs, lastMs) / listingMs, { atMost: 1 / 10 })
    if (state === 'closed') break
    await host.stop()
    await host.start()
    await host.waitIdle()
  }
}

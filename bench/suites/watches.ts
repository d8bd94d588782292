// What watches cost the watched, and how many requests a lead pays to hear from its workers.
import { call, using } from '../../test/host/support.ts'
import { launch, until } from '../../test/rig/index.ts'
import { figure, middle, target } from '../kit.ts'

const [CALLS, WORKERS] = [100, 8]

export async function run() {
  const on = using(await launch({ config: { briefOnLink: false } }))
  try {
    await costToTheWatched(on)
    await costToTheWatcher(on)
  } finally {
    await on.rig.close()
  }
}

/** The mean of many calls in one step, since the log's clock counts whole milliseconds. */
async function msPerCall({ host }, session) {
  const writes = Array.from({ length: CALLS }, () => call('write', { file_path: `${Math.random()}.txt`, content: '' }))
  const { events } = await host.prompt(session, writes.join('\n'))
  const times = events.filter(({ type }) => type.startsWith('tool/')).map(({ time }) => time)
  return (times.at(-1) - times[0]) / CALLS
}

async function costToTheWatched(on) {
  const [lead, plain, missed, hit] = await on.team('lead', 'plain', 'missed', 'hit')
  for (const name of ['missed', 'hit']) await on.tool(lead, 'conversation_link', { target: name, name })
  const add = (target, path) => call('conversation_watch', { action: 'add', target, path })
  const narrow = Array.from({ length: 99 }, (_, index) => add('missed', `folder-${index}/**`))
  await on.host.prompt(lead, [...narrow, add('hit', '*.txt')].join('\n'))
  const runs = [[], [], []]
  for (let round = 0; round < 5; round++) {
    for (const [index, session] of [plain, missed, hit].entries()) runs[index].push(await msPerCall(on, session))
  }
  const [unwatched, underMany, reported] = runs.map(middle)
  figure('A write, unwatched', unwatched)
  figure('A write under 99 watches that do not fit, against unwatched', underMany / unwatched, '×')
  figure('A write that is reported and merged, against unwatched', reported / unwatched, '×')
  const extra = on.model.requestsOf(hit).length - on.model.requestsOf(plain).length
  target('Extra model requests for being watched', extra, { atMost: 0, unit: 'requests' })
  await on.host.prompt(lead, 'News?')
  const notices = await on.received(lead)
  figure(
    `What the watcher reads of ${5 * CALLS} events`,
    Buffer.byteLength(notices.map(({ text }) => text).join()),
    'bytes',
  )
}

async function costToTheWatcher(on) {
  const names = Array.from({ length: WORKERS }, (_, index) => `worker ${index}`)
  const [lead, ...workers] = await on.team('lead', ...names)
  for (const worker of workers) await on.command(lead, `/huddle nest ${worker}`)
  const requestsDuring = async (work) => {
    const before = on.model.requestsOf(lead).length
    await work()
    await on.host.waitIdle(lead)
    return on.model.requestsOf(lead).length - before
  }
  const poll = () => on.host.prompt(lead, names.map((target) => call('conversation_status', { target })).join('\n'))
  const polling = figure(`One round of polling ${WORKERS} workers`, await requestsDuring(poll), 'requests')

  await on.tool(lead, 'conversation_watch', { action: 'add', target: '*', wake: true })
  const turns = await Promise.all(workers.map((worker) => on.occupy(worker)))
  const finishedAt = Date.now()
  const watching = await requestsDuring(() => {
    for (const turn of turns) turn.finish()
    return until(() => on.model.requestsOf(lead).at(-1).at >= finishedAt)
  })
  target(`Hearing that ${WORKERS} workers are done`, watching, { atMost: 1, unit: 'requests' })
  figure('The same, against one round of polling', watching / polling, '×')
  figure('From the last text to the request that reports it', on.model.requestsOf(lead).at(-1).at - finishedAt)
}

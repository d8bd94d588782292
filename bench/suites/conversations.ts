// Finding, messaging, asking and waking, against the host's own listing and wake.
import { until } from '../../test/rig/index.ts'
import { figure, median, SIZES, stocked, target, time, toolMs } from '../kit.ts'

const RUNS = 21
const TURN_MS = 300
const askAll = (sessions) => `CALL nest_ask_session ${JSON.stringify({ sessions, message: 'Well?' })}`

export async function run() {
  const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])]
  for (const job of Object.keys(large.jobs)) {
    target(`${job}, share of the host's listing at 2,000`, large.jobs[job] / large.listing, { atMost: 1 / 25 })
    target(`${job}, 2,000 against 200`, large.jobs[job] / small.jobs[job], { atMost: 2 })
  }
  target('Waking one, faster than the host at 2,000', large.hostWake / large.wake, { atLeast: 10 })
  target('Waking eight, faster than the host at 2,000', large.hostWake8 / large.wake8, { atLeast: 10 })
  await costs()
}

async function measure(size) {
  const { rig, ids } = await stocked(size)
  const { host, model } = rig
  const lead = await host.conversation('Bench lead')
  const open = await host.conversation('Bench colleague')
  await host.callTool(lead, 'conversation_link', { target: open, name: 'colleague' })
  const at = (label, value) => figure(`${size}: ${label}`, value)
  // The log's clock counts whole milliseconds, so the mean of the middle half says more than the median.
  const tool = async (name, args) => {
    const times = []
    for (let run = 0; run < RUNS; run++) {
      times.push(await toolMs(host, lead, name, args(run)))
      await host.waitIdle(open, { quietMs: 10 })
    }
    const half = times.sort((one, other) => one - other).slice(RUNS >> 2, -(RUNS >> 2))
    return half.reduce((sum, ms) => sum + ms) / half.length
  }
  const command = (line) => time((run) => host.command(lead, line(run)), RUNS)
  const titleOf = (run) => `module ${(run * 37) % size}.`

  /** From the tool call to the start of the target's turn, plus from its end to the result. */
  async function askMs() {
    const { events } = await host.prompt(lead, askAll([open]))
    const log = await host.history(open, { maxMessages: 4 })
    const last = (among, type) => among.findLast((event) => event.type === type).time
    return last(log, 'turn/start') - last(events, 'tool/call') + last(events, 'tool/result') - last(log, 'turn/end')
  }

  const listing = at("the host's own listing", await time(() => host.rpc('session.list'), 5))
  const jobs = {
    conversation_list: await tool('conversation_list', () => ({})),
    'conversation_list by title': await tool('conversation_list', (run) => ({ query: titleOf(run) })),
    nest_list_sessions: await tool('nest_list_sessions', () => ({})),
    conversation_status: await tool('conversation_status', () => ({ target: 'colleague' })),
    conversation_send: await tool('conversation_send', () => ({ target: 'bench colleague', message: 'News' })),
    'nest_ask_session, without the turn': await median(askMs, RUNS),
    '/huddle list by title': await command((run) => `/huddle list ${titleOf(run)}`),
  }
  for (const [job, ms] of Object.entries(jobs)) at(job, ms)
  at('conversation_link', await tool('conversation_link', (run) => ({ target: titleOf(run), name: `peer ${run}` })))
  at('conversation_status, closed', await tool('conversation_status', (run) => ({ target: `peer ${run}` })))
  at('conversation_unlink', await tool('conversation_unlink', (run) => ({ target: `peer ${run}` })))
  at('conversation_spawn', await tool('conversation_spawn', () => ({})))
  at('/huddle send', await command(() => '/huddle send colleague News'))
  at('/huddle', await command(() => '/huddle'))
  await host.waitIdle()

  /** From the time that `begin` returns until the last of the closed conversations has begun its turn. */
  async function wakeMs(count, begin) {
    const closed = ids.splice(-count)
    const start = await begin(closed)
    await until(() => closed.every((id) => model.requestsOf(id).length > 0))
    await host.waitIdle()
    const logs = await Promise.all(closed.map((id) => host.history(id)))
    return Math.max(...logs.map((log) => log.findLast(({ type }) => type === 'turn/start').time)) - start
  }
  const byPerson = async (closed) => {
    const start = Date.now()
    await Promise.all(closed.map((id) => host.send(id, 'Well?')))
    return start
  }
  const byUs = async (closed) =>
    (await host.prompt(lead, askAll(closed))).events.find(({ type }) => type === 'tool/call').time
  return {
    listing,
    jobs,
    hostWake: at("the host's wake of one", await median(() => wakeMs(1, byPerson), 3)),
    wake: at('our wake of one', await median(() => wakeMs(1, byUs), 5)),
    hostWake8: at("the host's wake of eight", await median(() => wakeMs(8, byPerson), 3)),
    wake8: at('our wake of eight', await median(() => wakeMs(8, byUs), 5)),
  }
}

/** What users pay: model requests, and bytes in the context. */
async function costs() {
  const { host, model } = (await stocked(SIZES[1])).rig
  const lead = await host.conversation('Paying lead')
  const bytesOf = (text) => Buffer.byteLength(text)
  target('A default list', bytesOf((await host.callTool(lead, 'conversation_list')).text), {
    atMost: 4000,
    unit: 'bytes',
  })
  const ours = model
    .requestsOf(lead)[0]
    .body.tools.filter((tool) => /^(conversation|nest|sidecar)_/.test(tool.function.name))
  target(`All ${ours.length} tool definitions`, bytesOf(JSON.stringify(ours)), { atMost: 5500, unit: 'bytes' })

  const sessions = []
  for (let index = 0; index < 8; index++) sessions.push(await host.conversation(`Colleague ${index}`))
  const message = `SLEEP ${TURN_MS}`
  const askMs = (names) => toolMs(host, lead, 'nest_ask_session', { sessions: names, message })
  const [one, before] = [await askMs(sessions.slice(0, 1)), model.requests.length]
  const eight = await askMs(sessions)
  await host.waitIdle()
  target('Asking eight', model.requests.length - before, { atMost: 10, unit: 'model requests' })
  figure(`Asking eight against asking one, each taking ${TURN_MS} ms`, eight / one, '×')
  figure("Asking eight, added to the asker's context", bytesOf(model.requestsOf(lead).at(-1).toolResults[0]), 'bytes')
  const [briefing, question] = model
    .requestsOf(sessions[1])
    .at(-1)
    .userTexts.filter((text) => text.startsWith('['))
  target('The briefing, once for each pair', bytesOf(briefing), { atMost: 500, unit: 'bytes' })
  target('The framing of a question', bytesOf(question) - message.length, { atMost: 150, unit: 'bytes' })
}

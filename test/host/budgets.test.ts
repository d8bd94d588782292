import { describe, expect, onTestFinished, test } from 'vitest'
import { until } from '../rig/index.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost({ config: { maxWakes: 20, maxSpawns: 2 } }, /being held/)
const send = (from, target, message, more = {}) => on.tool(from, 'conversation_send', { target, message, ...more })
const heldAmong = (team) =>
  on.rows(
    "SELECT id, target, reason FROM messages WHERE state = 'held' AND target IN (SELECT value FROM json_each(?))",
    JSON.stringify(team),
  )
const requestsOf = (team) => team.flatMap(on.model.requestsOf).length

/** Each member answers "pass it on" by sending it to the next, and then makes the calls of `createCalls(round)`. */
function relay(team, { createCalls = (_round) => [], report } = {}) {
  let round = 0
  return on.model.use(({ sessionId, userTexts }) => {
    if (!team.includes(sessionId) || !userTexts.some((text) => text.endsWith('pass it on'))) return undefined
    const target = team[(team.indexOf(sessionId) + 1) % team.length]
    return {
      calls: [
        { name: 'conversation_send', args: { target, message: 'pass it on', mode: 'queue', report } },
        ...createCalls(round++),
      ],
    }
  })
}

async function comesToRest(team) {
  const held = await until(() => heldAmong(team)[0])
  await on.host.waitIdle()
  return held
}

const passesIn = async (team) =>
  (await Promise.all(team.map((member) => on.received(member, '\npass it on')))).flat().length

describe('no runaway', () => {
  test.each([
    ['three that forward to each other forever', ['a', 'b', 'c']],
    ['two that keep thanking each other', ['a', 'b']],
  ])('%s stop after twelve hops, and resume for twelve more', async (_, titles) => {
    const team = await on.team(...titles)
    const remove = relay(team)
    await on.host.send(team[0], 'pass it on')
    expect((await comesToRest(team)).reason).toBe('hops')
    expect(await passesIn(team)).toBe(12)
    expect(
      team
        .flatMap(on.model.requestsOf)
        .flatMap(({ toolResults }) => toolResults)
        .filter((text) => /"state":"held".*maxIdleHops/.test(text)),
    ).toHaveLength(1)
    expect(await on.command(team[0], '/huddle')).toMatch(/Held messages \(1\):\n.*pass it on.*\/huddle resume/)

    expect(await on.command(team[0], '/huddle resume')).toContain('Released 1 held message')
    await comesToRest(team)
    remove()
    expect(await passesIn(team)).toBe(25)
    expect(await on.received(team[0], 'are being held')).not.toEqual([])
  })

  test('turns that do real work pass the hop limit, and end at the budget of wakes', async () => {
    const team = await on.team('a', 'b')
    const remove = relay(team, { createCalls: (round) => [{ name: 'glob', args: { pattern: `*.${round}` } }] })
    await on.host.send(team[0], 'pass it on')
    expect((await comesToRest(team)).reason).toBe('wakes')
    remove()
    expect(await passesIn(team)).toBe(20)
  })

  test('failed and repeated calls do not pass the hop limit', async () => {
    const team = await on.team('a', 'b')
    const createCalls = (round) => [
      { name: 'no_such_tool', args: { round } },
      { name: 'glob', args: { pattern: '*.none' } },
    ]
    const remove = relay(team, { createCalls })
    await on.host.send(team[0], 'pass it on')
    expect((await comesToRest(team)).reason).toBe('hops')
    remove()
    // Each member's first glob is work, which the third and fourth sends carry.
    expect(await passesIn(team)).toBe(16)
  })

  test('all that one turn sends is one hop', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const sends = Array.from({ length: 20 }, (_, index) =>
      call('conversation_send', { target: 'api', message: `item ${index}` }),
    )
    await on.host.prompt(lead, sends.join('\n'))
    await on.arrival(api, 'item 19')
    expect(heldAmong([api])).toEqual([])
  })

  test('a chain spawns no more than its budget, and the next prompt has a new one', async () => {
    const [lead] = await on.team('lead')
    const { text } = await on.host.prompt(
      lead,
      ['x', 'y', 'z'].map((name) => call('conversation_spawn', { name })).join('\n'),
    )
    expect(text).toContain('already spawned 2 conversations')
    expect(on.rows('SELECT 1 FROM conversations WHERE spawnedBy = ?', lead)).toHaveLength(2)
    expect((await on.tool(lead, 'conversation_spawn', { name: 'z' })).ok).toBe(true)
  })
})

describe('Stop means stop', () => {
  test("what was queued is held, and joins the person's next prompt", async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    const ids = [
      (await send(lead, 'api', 'steered')).messageId,
      (await send(lead, 'api', 'lined up', { mode: 'queue' })).messageId,
    ]
    await on.host.cancel(api)
    for (const id of ids) await on.reaches(id, 'held')
    await on.host.waitIdle()
    expect(on.model.requestsOf(api)).toHaveLength(2)
    await on.host.prompt(api, 'carry on')
    await on.host.waitIdle()
    expect(on.model.requestsOf(api)).toHaveLength(3)
    expect(on.model.requestsOf(api).at(-1).raw).toMatch(/steered.*lined up.*carry on/)
    expect(ids.map(on.stateOf)).toEqual(['delivered', 'delivered'])
  })

  test('an earlier chain cannot wake it, a later one can, and a held question gets its turn on release', async () => {
    const [lead, other, api] = await on.team('lead', 'other', 'api')
    const leadTurn = await on.occupy(lead)
    await on.occupy(api)
    await on.host.cancel(api)
    await on.host.waitIdle(api)
    leadTurn.finish({ calls: [{ name: 'nest_ask_session', args: { session: 'api', message: 'SAY at last' } }] })
    const result = await until(() => on.model.requestsOf(lead).at(-1).toolResults[0])
    expect(JSON.parse(result)).toMatchObject({ status: 'held', note: expect.stringContaining('/huddle resume') })

    expect((await on.tool(other, 'nest_ask_session', { session: 'api', message: 'SAY new work' })).reply).toBe(
      'new work',
    )
    await on.host.prompt(api, 'a prompt does not take a question')
    expect(await on.received(api, 'at last')).toEqual([])
    await on.command(api, '/huddle resume')
    expect(await on.arrival(lead, 'at last')).toHaveLength(1)
  })

  test('a late answer does not wake a stopped asker', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const answer = Promise.withResolvers()
    const remove = on.model.use(({ sessionId }) => (sessionId === api ? answer.promise : undefined))
    await on.host.send(lead, call('nest_ask_session', { session: 'api', message: 'well?' }))
    await until(
      () => on.rows("SELECT 1 FROM messages WHERE target = ? AND kind = 'question' AND state = 'delivered'", api)[0],
    )
    await on.host.cancel(lead)
    await on.host.waitIdle(lead)
    answer.resolve('here it is')
    remove()
    expect((await comesToRest([lead])).reason).toBe('stop')
    expect(await on.turnsOf(lead)).toBe(2)
    await on.host.prompt(lead, 'go on')
    expect(await on.received(lead, 'here it is')).toHaveLength(1)
  })

  test('/huddle stop stops everyone on the chain, even after a newer prompt, and nobody else', async () => {
    const [lead, one, two, bystander] = await on.team('lead', 'one', 'two', 'bystander')
    const other = await on.occupy(bystander)
    await on.host.prompt(
      lead,
      [one, two]
        .map((target) => call('conversation_send', { target, message: 'SLEEP 60000', report: true }))
        .join('\n'),
    )
    await until(() => requestsOf([one, two]) === 4)
    await on.host.prompt(lead, 'wait, no')
    const text = await on.command(lead, '/huddle stop')
    expect([one, two, bystander].map((id) => text.includes(on.handleOf(id)))).toEqual([true, true, false])
    await until(() => heldAmong([lead]).length === 2)
    expect((await on.host.list()).filter(({ running }) => running).map(({ sessionId }) => sessionId)).toEqual([
      bystander,
    ])
    expect(await on.turnsOf(lead)).toBe(3)
    other.finish()
  })

  test('a prompt does not restart a stopped loop, and /huddle resume does', async () => {
    const team = await on.team('a', 'b')
    const remove = relay(team)
    await on.host.send(team[0], 'pass it on')
    const held = await comesToRest(team)
    await on.command(team[0], '/huddle stop')
    await on.host.prompt(held.target, 'an unrelated prompt')
    await on.host.waitIdle()
    remove()
    expect(await passesIn(team)).toBe(12)
    expect(await on.command(held.target, '/huddle resume')).toContain('Released 1 held message')
    await on.reaches(held.id, 'delivered')
  })
})

describe('/huddle stop ends background work', () => {
  const createSubagentCall = (prompt) => call('subagent', { description: 'background work', prompt })
  const createJobCall = (command) => call('bash', { command, description: 'job', run_in_background: true })
  const listJobs = async (session) => (await on.host.callTool(session, 'job_list')).text

  /** A session that has read "poll forever" keeps making requests. Returns the ids of those that do. */
  function startPolling() {
    const sessionIds = new Set()
    onTestFinished(
      on.model.use(({ sessionId, userTexts, toolResults }) => {
        const directives = userTexts.flatMap((text) => text.split('\n'))
        // Newer hosts allow one level of subagents by default. The first level then polls instead of delegating.
        const isTooDeep = toolResults.some((text) => /depth/i.test(text))
        if (directives.includes('poll forever') || isTooDeep) sessionIds.add(sessionId)
        if (!sessionIds.has(sessionId) || directives.some((line) => line.startsWith('CALL'))) return undefined
        return { delayMs: 200, calls: [{ name: 'glob', args: { pattern: '*.none' } }] }
      }),
    )
    return sessionIds
  }

  /** Runs the command and counts the model requests that follow its reply. */
  async function stopAndCountRequests(session) {
    const reply = await on.command(session, '/huddle stop')
    const requestCount = on.model.requests.length
    await on.host.waitIdle(undefined, { quietMs: 500 })
    return { reply, laterRequestCount: on.model.requests.length - requestCount }
  }

  test("subagents at any depth and jobs end without another turn, and the user's own job stays", async () => {
    const pollingIds = startPolling()
    const [lead, worker] = await on.team('lead', 'worker')
    await on.host.prompt(lead, createJobCall('sleep 601'))
    const task = [createSubagentCall(createSubagentCall('poll forever')), createJobCall('sleep 602')].join('\n')
    await on.host.prompt(
      lead,
      [createSubagentCall('poll forever'), call('nest_ask_session', { session: 'worker', message: task })].join('\n'),
    )
    await until(() => pollingIds.size === 2)
    await until(() => on.rows("SELECT 1 FROM running_work WHERE job = ''").length === 2)
    await on.host.prompt(lead, 'wait, no')
    const turnCounts = await Promise.all([lead, worker].map(on.turnsOf))

    const { reply, laterRequestCount } = await stopAndCountRequests(lead)
    expect(reply).toContain('Stopped 2 subagents, 1 background job (sleep 602).')
    expect(laterRequestCount).toBe(0)
    expect(await Promise.all([lead, worker].map(on.turnsOf))).toEqual(turnCounts)
    expect(await on.command(lead, '/huddle stop')).toContain('Nothing was running.')
    expect(await listJobs(worker)).toMatch(/killed.*sleep 602/)
    expect(on.model.requestsOf(worker).at(-1).raw).toMatch(/Background subagent \S+ (finished|was stopped)/)
    expect(await listJobs(lead)).toMatch(/running.*sleep 601/)
  })

  test('a worker that the user has steered stops, with what it delegated since, and takes the next chain', async () => {
    const pollingIds = startPolling()
    const [lead, worker, helper, other] = await on.team('lead', 'worker', 'helper', 'other')
    await send(lead, 'worker', 'poll forever')
    await until(() => pollingIds.has(worker))
    await on.host.send(worker, call('conversation_send', { target: 'helper', message: 'poll forever' }), 'steer')
    await until(() => pollingIds.has(helper))
    const { messageId } = await send(other, 'worker', 'SAY for another chain', { mode: 'queue' })
    await on.host.prompt(lead, 'wait, no')
    onTestFinished(on.model.use(({ userTexts }) => (userTexts.join().includes('for another chain') ? 'ok' : undefined)))

    const { reply } = await stopAndCountRequests(lead)
    expect([worker, helper, other].map((id) => reply.includes(on.handleOf(id)))).toEqual([true, true, false])
    expect(on.stateOf(messageId)).toBe('delivered')
  })

  test('a sidecar is left alone', async () => {
    const [lead] = await on.team('lead')
    await on.command(lead, '/sidecar SLEEP 60000')
    await until(() => on.model.requests.at(-1).raw.includes('SLEEP 60000'))
    expect(await on.command(lead, '/huddle stop')).toContain('Nothing was running.')
    expect(on.rows('SELECT state FROM sidecar_runs')).toEqual([{ state: 'running' }])
  })
})

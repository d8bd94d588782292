import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { gate, until } from '../rig/index.ts'
import { runCli } from './cli-support.ts'
import { twoHosts } from './processes-support.ts'
import { call } from './support.ts'

const on = twoHosts({ config: { maxIdleHops: 4, maxWakes: 6 } }, /Messages between conversations are being held/)
const send = (from, target, message, more = {}) => on.a.tool(from, 'conversation_send', { target, message, ...more })
const ask = (from, session, message, more = {}) => on.a.tool(from, 'nest_ask_session', { session, message, ...more })
const pair = (more?) => on.team([on.a, 'lead'], [on.b, 'api', more])

describe('hosts that share a home', () => {
  test("see each other's titles and states", async () => {
    const [lead, api] = await pair()
    const seen = async () =>
      (await on.a.tool(lead, 'conversation_list')).conversations.find(({ sessionId }) => sessionId === api)
    await on.b.host.waitIdle(api)
    expect(await seen()).toMatchObject({ title: 'api', status: 'idle' })
    await on.b.host.rename(api, '接口')
    const turn = await on.b.occupy(api)
    expect(await seen()).toMatchObject({ title: '接口', status: 'running' })
    turn.finish()
  })

  test('send, ask and hand out work, and the holder alone writes the log', async () => {
    const [lead, api] = await pair()
    expect(await send(lead, 'api', 'hello there')).toMatchObject({ ok: true, opened: false })
    expect(await on.b.arrival(api, 'hello there')).toHaveLength(1)
    expect(await ask(lead, 'api', 'SAY forty-two')).toMatchObject({ status: 'idle', reply: 'forty-two' })
    expect(await ask(lead, 'api', 'FAIL 400')).toMatchObject({ status: 'error' })
    await send(lead, 'api', 'SAY built', { report: true })
    expect(await on.a.arrival(lead, 'built')).toHaveLength(1)
    expect(on.holderOf(api)).toBe(on.b.host.pid)
  })

  test('give the progress of a running turn, and do not take it for an interrupted one', async () => {
    const [lead, api] = await pair()
    await on.a.tool(lead, 'conversation_link', { target: 'api', name: 'api' })
    await on.b.host.send(api, call('bash', { command: 'sleep 60', description: 'wait' }))
    const status = await until(async () => {
      const now = await on.a.tool(lead, 'conversation_status', { target: 'api' })
      return now.currentTool && now
    })
    expect(status).toMatchObject({ status: 'running', currentTool: 'bash', turn: 2 })
    expect(status.lastError).toBeUndefined()
    const { messages } = await on.a.tool(lead, 'conversation_read', { target: 'api' })
    expect(messages.at(-1)).toEqual({ role: 'user', text: expect.stringContaining('sleep 60') })
    await on.b.host.cancel(api)
  })

  test('refuse a ring of waits that runs through both', async () => {
    const [lead] = await on.team([on.a, 'lead'], [on.b, 'api'], [on.a, 'db'])
    const back = call('nest_ask_session', { session: 'lead', message: 'and you?' })
    const { reply } = await ask(lead, 'api', call('nest_ask_session', { session: 'db', message: back }))
    expect(reply).toMatch(/ring of waits: \S+ → \S+ → \S+ → \S+\./)
  })

  test("stop a chain's subagent and job in the other process", async () => {
    const [lead, api] = await pair()
    const task = [
      call('subagent', { description: 'wait', prompt: 'SLEEP 60000' }),
      call('bash', { command: 'sleep 600', description: 'wait', run_in_background: true }),
    ]
    await ask(lead, 'api', task.join('\n'))
    await until(() => on.model.requests.some(({ userTexts }) => userTexts.includes('SLEEP 60000')))
    await on.b.host.waitIdle(api)
    const requestCount = on.model.requests.length
    expect(await on.a.command(lead, '/huddle stop')).toContain('Stopped 1 subagent, 1 background job (sleep 600).')
    await on.b.host.waitIdle(undefined, { quietMs: 300 })
    expect(on.model.requests).toHaveLength(requestCount)
  })

  test('end an idle exchange at the hop limit', async () => {
    const [lead, api] = await pair()
    const remove = on.model.use(({ sessionId, userTexts }) => {
      if (!userTexts.some((text) => text.endsWith('\nvolley'))) return undefined
      return {
        calls: [{ name: 'conversation_send', args: { target: sessionId === api ? lead : api, message: 'volley' } }],
      }
    })
    await send(lead, 'api', 'volley')
    const volleys = () => on.a.rows("SELECT state, reason FROM messages WHERE body = 'volley' ORDER BY seq")
    await until(() => volleys().at(-1).state === 'held')
    remove()
    expect(volleys().map(({ reason }) => reason)).toEqual([null, null, null, null, 'hops'])
  })

  test("spend one chain's wakes together", async () => {
    const [lead, , db] = await on.team([on.a, 'lead'], [on.b, 'api'], [on.a, 'db'])
    const many = Array.from({ length: 6 }, (_, at) => call('conversation_send', { target: 'db', message: `n${at}` }))
    await ask(lead, 'api', many.join('\n'))
    const held = on.a.rows("SELECT body, reason FROM messages WHERE target = ? AND state = 'held'", db)
    expect(held).toEqual([{ body: 'n5', reason: 'wakes' }])
  })

  test('hold mail for a conversation that the person stopped in the other', async () => {
    const [lead, api] = await pair()
    const turn = await on.b.occupy(api)
    const { messageId } = await send(lead, 'api', 'after the stop', { mode: 'queue' })
    await on.b.host.cancel(api)
    await on.a.reaches(messageId, 'held')
    turn.finish()
    await on.a.command(lead, '/huddle resume')
    expect(await on.b.arrival(api, 'after the stop')).toHaveLength(1)
  })

  test('withdraw the question of an asker that was stopped in the other', async () => {
    const [lead, api] = await pair()
    const turn = await on.b.occupy(api)
    await on.a.host.send(lead, call('nest_ask_session', { session: 'api', message: 'never mind' }))
    const [id] = await on.b.queued(api)
    await on.a.host.cancel(lead)
    await on.a.reaches(id, 'withdrawn')
    turn.finish()
    await on.b.host.waitIdle(api)
    expect(await on.b.received(api, 'never mind')).toEqual([])
  })

  test('/huddle stop reaches a turn in the other', async () => {
    const [lead, api] = await pair()
    await send(lead, 'api', 'STALL working', { report: true })
    const request = await until(() => on.model.requestsOf(api)[1])
    expect(await on.a.command(lead, '/huddle stop')).toContain(on.a.handleOf(api))
    await until(() => request.signal.aborted)
    await on.b.host.waitIdle(api)
    expect(on.model.requestsOf(api)).toHaveLength(2)
  })

  test('learn of an archiving, which ends the mail that waited', async () => {
    const [lead, api] = await pair()
    const turn = await on.b.occupy(api)
    const { messageId } = await send(lead, 'api', 'too late', { mode: 'queue' })
    await on.b.host.archive(api)
    await on.a.reaches(messageId, 'undeliverable')
    turn.finish()
    expect(await on.a.refusal(lead, 'conversation_send', { target: 'api', message: 'hi' })).toMatch(/is archived/)
    expect(await on.a.arrival(lead, 'was not delivered')).toHaveLength(1)
  })

  test('compare true permissions, and an allowance given in one releases mail from the other', async () => {
    const [lead, api] = await pair()
    await on.b.command(api, '/permission danger-full-access')
    expect(await send(lead, 'api', 'please')).toMatchObject({ state: 'held' })
    await on.b.command(api, '/huddle allow lead')
    expect(await on.b.arrival(api, 'please')).toHaveLength(1)
  })

  test('do not poll: a change that nobody rings for goes unseen until the next ring', async () => {
    const [lead, api] = await pair()
    const { messageId } = await send(lead, 'api', 'unannounced', { mode: 'inject' })
    await Promise.all([on.a.host.waitIdle(), on.b.host.waitIdle()])
    on.write(`UPDATE messages SET mode = 'queue' WHERE id = '${messageId}';
      UPDATE changes SET seq = (SELECT max(seq) + 1 FROM changes) WHERE topic = 'inbox' AND key = '${api}'`)
    // A slow machine can only make this pass, never fail.
    await sleep(2000)
    expect(on.a.stateOf(messageId)).toBe('queued')
    await on.a.host.rename(lead, 'rings')
    await on.a.reaches(messageId, 'delivered')
  })
})

describe('a headless job', () => {
  test("does not replace the web app's budgets, which a shell obeys", async () => {
    await on.rig.headless('SAY done', { config: { maxWakes: 999 } })
    expect((await runCli(on.rig, ['doctor', '--json'])).json.budgets.maxWakes).toBe(6)
  })

  test('hands a closed conversation to a web host to wake', async () => {
    const [api] = await on.team([on.b, 'api'])
    await on.b.host.stop()
    const printed = await on.rig.headless(call('nest_ask_session', { session: api, message: 'SAY woken' }))
    expect(printed).toContain('"reply":"woken"')
    expect(on.holderOf(api)).toBe(on.a.host.pid)
  })

  test('prints its own result whatever mail it gets, and a web host delivers that mail afterwards', async () => {
    const [lead] = await on.team([on.a, 'lead'])
    const [begun, finish] = [gate(), gate()]
    const remove = on.model.use(({ sessionId, userTexts }) => {
      if (!userTexts.includes('the job')) return undefined
      begun.open(sessionId)
      return finish
    })
    const printed = on.rig.headless('the job')
    const job = await begun
    remove()
    await on.a.tool(lead, 'conversation_link', { target: job, name: 'job' })
    for (const mode of ['auto', 'steer', 'queue']) await send(lead, 'job', `SAY hijacked by ${mode}`, { mode })
    await ask(lead, 'job', 'SAY afterwards', { wait_seconds: 0.1 })
    finish.open('the result')
    expect((await printed).trim()).toBe('the result')
    expect(await on.a.arrival(lead, 'afterwards')).toHaveLength(1)
    expect(await on.a.received(job, 'hijacked')).toHaveLength(3)
  })
})

// Conversations on the real 0.2.0-rc.2 core. Its agent loop, storage and controller are STAND-INS.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { entryOf } from '../../src/host/entries.ts'
import { claim } from '../../src/processes/holds.ts'
import { appear } from '../../src/processes/presence.ts'
import { Processes } from '../../src/processes/processes.ts'
import { Store } from '../../src/store/store.ts'
import { call } from '../host/support.ts'
import { RELEASES } from '../hosts/core020/releases.ts'
import { ptcRuntime } from '../hosts/core020/stand-ins/tools.ts'
import { gate, until } from '../rig/index.ts'
import { sharedCore } from './support.ts'

describe.each(RELEASES)('on $version', (release) => {
  const on = sharedCore(release, {}, /Another dsh process has/)
  const ask = (from, session, message, more = {}) => on.tool(from, 'nest_ask_session', { session, message, ...more })
  const last = (id, type) => on.host.history(id).findLast((event) => event.type === type).data

  test('a question is answered, with sources that format 4 takes', async () => {
    const [lead, api] = await on.team('lead', 'api')
    expect(await ask(lead, 'api', 'SAY forty-two')).toMatchObject({ status: 'idle', reply: 'forty-two' })
    expect((await on.received(api)).map(({ source }) => source)).toEqual([
      { kind: 'plugin:dsh-huddle', form: 'notice', summary: expect.any(String) },
      { kind: 'agent-message', form: 'relay', senderSessionId: lead },
    ])
    expect(await on.received(lead)).toEqual([])
  })

  test('a failed turn and a stopped one give their causes', async () => {
    const [lead, api] = await on.team('lead', 'api')
    expect(await ask(lead, 'api', 'FAIL 400')).toMatchObject({ reply: expect.stringContaining('scripted failure') })
    const asked = gate()
    const remove = on.model.use(({ sessionId }) => (sessionId === api ? (asked.open() ?? gate()) : undefined))
    const answer = ask(lead, 'api', 'take your time')
    await asked
    ;(await on.host.agent(api)).cancel({ kind: 'user' })
    expect(await answer).toMatchObject({ status: 'error', reply: expect.stringContaining('user stopped') })
    remove()
  })

  test('text that ran out of tokens does not close an answer', async () => {
    const [api] = await on.team('api')
    const closes = async () =>
      (await on.host.prompt(api, 'Go on')).map(entryOf).find((entry) => entry?.type === 'output').closing
    expect(await closes()).toBe(true)
    const remove = on.model.use(() => ({ text: 'so far', finish: 'length' }))
    expect(await closes()).toBe(false)
    remove()
  })

  test('a late answer wakes the asker once, and a quiet message waits for a prompt', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const turn = await on.occupy(api)
    await on.tool(lead, 'conversation_send', { target: 'api', message: 'SAY built', report: true })
    turn.finish()
    expect(await on.arrival(lead, 'built')).toHaveLength(1)
    await on.tool(lead, 'conversation_send', { target: 'api', message: 'by the way', mode: 'inject' })
    expect(await on.received(api, 'by the way')).toEqual([])
    await on.host.prompt(api, 'Go on')
    expect(await on.received(api, 'by the way')).toHaveLength(1)
  })

  test('closed conversations are listed and read without opening, and opened without a listing', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await ask(lead, 'api', 'SAY last words')
    await on.host.restart()
    expect(JSON.stringify(await on.tool(lead, 'conversation_list'))).toContain(on.handleOf(api))
    const { listings } = on.rig.disk
    expect(JSON.stringify(await on.tool(lead, 'conversation_status', { target: 'api' }))).toContain('last words')
    expect(on.host.ctx.agents.get(api)).toBeUndefined()
    expect(await ask(lead, 'api', 'SAY awake')).toMatchObject({ reply: 'awake' })
    expect(on.rig.disk.listings).toBe(listings)
  })

  test('conversations from before the plugin are found by their cached title', async () => {
    await on.host.stop()
    const { logs } = on.rig.disk
    const { header, events } = [...logs.values()].at(-1)
    const retitled = (event) =>
      event.type === 'session/title' ? { ...event, data: { ...event.data, title: 'elder' } } : event
    const id = `${header.id}-elder`
    logs.set(id, { header: { ...header, id }, events: events.map(retitled) })
    await on.host.start()
    const [lead] = await on.team('lead')
    await on.tool(lead, 'conversation_link', { target: 'elder', name: 'elder' })
    expect(on.rig.disk.reads).not.toContain(id)
    expect(await ask(lead, 'elder', 'SAY still here')).toMatchObject({ sessionId: id, reply: 'still here' })
  })

  test('mail arrives once while another plugin keeps a conversation from being published', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.host.restart()
    await on.host.agent(lead)
    const [announced, published] = [gate(), gate()]
    const remove = on.host.ctx.on('agent/created', () => announced.open() ?? published)
    const opened = on.host.agent(api)
    await announced
    const answer = ask(lead, 'api', 'SAY published')
    await on.queued(api)
    published.open()
    await opened
    expect(await answer).toMatchObject({ reply: 'published' })
    expect(await on.received(api, 'SAY published')).toHaveLength(1)
    remove()
  })

  test("mail waits while a process without the plugin has the host's writer lock", async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.host.restart()
    const writer = await on.host.ctx.sessionPersistence.open(api, 'write')
    const { messageId } = await on.tool(lead, 'conversation_send', { target: 'api', message: 'when you can' })
    await until(() => on.faults.some((line) => line.includes(api)))
    expect(on.stateOf(messageId)).toBe('queued')
    await writer.close()
    expect(await on.arrival(api, 'when you can')).toHaveLength(1)
  })

  test('a conversation that another process holds is refused as the host itself would refuse it', async () => {
    const [api] = await on.team('api')
    await on.host.restart()
    const stateDir = join(on.rig.home, 'huddle')
    const [store, presence] = [await Store.open(stateDir), await appear(stateDir)]
    const rival = new Processes(store, stateDir, presence)
    await rival.join('host')
    await store.write(() => claim(store, rival, api))
    const { error } = await on.host.ctx.get('sessionController').resolveAgent(api)
    rival.close()
    presence.end()
    store.close()
    expect(error).toMatchObject({
      code: 'session/writer-held',
      message: expect.stringContaining('another dsh process'),
    })
    expect((await on.host.agent(api)).id).toBe(api)
  })

  test('the sender hears of a conversation that cannot be opened', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.host.restart()
    const { events } = on.rig.disk.logs.get(api)
    await on.tool(lead, 'conversation_link', { target: 'api', name: 'api' })
    events.push({ ...events[0], seq: 0 })
    expect(await ask(lead, 'api', 'anyone?')).toMatchObject({ reply: expect.stringContaining('could not be opened') })
    on.rig.disk.logs.delete(api)
  })

  test("a spawned conversation joins the workspace with its creator's permissions and model", async () => {
    const [lead] = await on.team({ title: 'lead', permission: 'read-only' })
    const creator = await on.host.agent(lead)
    on.host.ctx.get('sessionController').selectModel({ sessionId: lead, provider: 'scripted', model: 'chosen' })
    // The model must also outlast a first request that is tried again.
    const remove = on.model.use(({ sessionId }) => (sessionId !== lead && remove() ? { status: 429 } : undefined))
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { name: 'docs', prompt: 'SAY written' })
    await on.arrival(lead, 'written')
    expect(on.model.requestsOf(sessionId).map(({ config }) => config.model)).toEqual(['chosen', 'chosen'])
    expect(last(sessionId, 'sandbox/mode')).toEqual({ mode: 'read-only' })
    expect(last(sessionId, 'session/title').title).toBe('docs')
    expect(on.rig.disk.workspaces.get(creator.session.header.cwd)).toContain(sessionId)
    expect(await on.refusal(lead, 'conversation_spawn', { preset: 'nope' })).toContain('no preset "nope"')
  })

  test('a conversation that is spawned while the plugin unloads is held by its process', async () => {
    const [lead] = await on.team('lead')
    const controller = on.host.ctx.get('sessionController')
    const { create } = controller
    controller.create = async (request) => {
      void on.host.fibers.pop().dispose()
      await until(() => !on.host.ctx.tools.get('conversation_spawn'))
      return create.call(controller, request)
    }
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { prompt: 'SAY written' })
    const holds = on.rows('SELECT session FROM holds WHERE session = ?', sessionId)
    await on.host.restart()
    expect(holds).toHaveLength(1)
    await on.arrival(lead, 'written')
  })

  test('mail to wider permissions is held, open or closed, and an archived conversation is refused', async () => {
    const wide = { permission: 'danger-full-access' }
    const [lead, open, , old] = await on.team('lead', { title: 'open', ...wide }, { title: 'closed', ...wide }, 'old')
    await on.host.restart()
    await on.host.agent(open)
    for (const target of ['open', 'closed']) {
      await on.reaches((await on.tool(lead, 'conversation_send', { target, message: 'psst' })).messageId, 'held')
    }
    on.host.ctx.get('workspaceRegistry').archive(old)
    expect(await on.refusal(lead, 'conversation_send', { target: 'old', message: 'hi' })).toContain('archived')
  })

  test('the doctor names the 0.2 services', async () => {
    const [lead] = await on.team('lead')
    expect((await on.command(lead, '/huddle doctor')).split('\n')).toEqual(
      expect.arrayContaining([
        '- role: web',
        '- open and create conversations: sessionController',
        '- read logs: observeSession',
        '- one writer a session: the host and huddle',
      ]),
    )
  })
})

describe.each(RELEASES)('inside run_code on $version, with a fake runtime', (release) => {
  const on = sharedCore(release, { tools: { mode: 'both' }, extend: (ctx) => ctx.provide('ptcRuntime', ptcRuntime) })
  const program = (message, more) => ({
    description: 'ask',
    code: call('nest_ask_session', { session: 'api', message }),
    ...more,
  })

  test("a wait ends before the program's default limit, and the answer follows", async () => {
    const [lead, api] = await on.team('lead', 'api')
    const turn = await on.occupy(api)
    expect(await on.tool(lead, 'run_code', program('SAY late'))).toMatchObject({ status: 'running' })
    turn.finish()
    expect(await on.arrival(lead, 'late')).toHaveLength(1)
  })

  test('a program that asked for longer waits longer, and status names its nested call', async () => {
    const [lead, api, boss] = await on.team('lead', 'api', 'boss')
    await on.tool(boss, 'conversation_link', { target: 'lead', name: 'lead' })
    const turn = await on.occupy(api)
    const answer = on.tool(lead, 'run_code', program('SAY in time', { timeoutMs: 60_000 }))
    await on.queued(api)
    await sleep(ptcRuntime.timeout.defaultMs)
    expect(await on.tool(boss, 'conversation_status', { target: 'lead' })).toMatchObject({
      currentTool: expect.stringContaining('nest_ask_session'),
    })
    turn.finish()
    expect(await answer).toMatchObject({ reply: 'in time' })
  })
})

describe('where a capability is missing', () => {
  const on = sharedCore(RELEASES[0])

  test('without a controller, open conversations still talk, and the rest says why not', async () => {
    const [lead, api] = await on.team('lead', 'api', 'closed')
    const agentOptions = { provider: 'scripted', model: 'default' }
    await on.host.restart({ without: ['sessionController', 'sandboxPolicy'] })
    for (const id of [lead, api]) await on.host.ctx.agents.resume({ resumeSessionId: id, agentOptions })
    expect(await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY yes' })).toMatchObject({
      reply: 'yes',
    })
    expect(await on.refusal(lead, 'conversation_spawn')).toContain('Only the web and desktop apps')
    expect(await on.command(lead, '/huddle doctor')).toContain('open and create conversations: missing, so')
    for (const id of [lead, api]) await on.host.waitIdle(id)
  })

  test("neither another plugin's failure to load nor a broken title cache keeps the plugin from working", async () => {
    const fail = () => {
      throw new Error('broken')
    }
    await on.host.restart({
      without: ['sessionProjectionCache'],
      extend(ctx) {
        ctx.provide('loader', { await: async () => fail(), entries: () => [] })
        ctx.provide('sessionProjectionCache', { cachedSnapshot: fail })
      },
    })
    const [lead] = await on.team('new lead')
    expect(await on.refusal(lead, 'nest_ask_session', { session: 'nobody', message: 'hi' })).not.toContain('broken')
  })
})

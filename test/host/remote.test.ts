import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { until } from '../rig/index.ts'
import { startNats } from '../rig/nats.ts'
import { runCli } from './cli-support.ts'
import { machine } from './remote-support.ts'
import { call } from './support.ts'

let server
let desk
let lab
let expected = /$^/
const readUpTo = new Map()

beforeAll(async () => {
  server = await startNats()
  const config = { maxIdleHops: 4, approvalSeconds: 1 }
  ;[desk, lab] = await Promise.all(['desk', 'lab'].map((name) => machine(server, name, { config })))
})
afterEach(() => {
  const faults = [desk, lab].flatMap(({ host }) => {
    const output = host.output.slice(readUpTo.get(host))
    readUpTo.set(host, host.output.length)
    return output.split('\n').filter((line) => line.startsWith('[huddle]') && !expected.test(line))
  })
  expected = /$^/
  expect(faults).toEqual([])
})
afterAll(async () => {
  await Promise.all([desk?.close(), lab?.close()])
  await server?.close()
})

/** A lead on desk that has linked a worker on lab as `api`. */
async function pair(options = {}) {
  const [lead, api] = await Promise.all([
    desk.member('lead', [lab], options.lead),
    lab.member('api', [desk], options.api),
  ])
  await desk.tool(lead.id, 'conversation_link', { target: api.address, name: 'api' })
  return { lead, api }
}
const ask = (lead, message, more = {}) => desk.tool(lead.id, 'nest_ask_session', { session: 'api', message, ...more })
const send = (lead, message, more = {}) => desk.tool(lead.id, 'conversation_send', { target: 'api', message, ...more })
const answerReaches = (question, state) =>
  until(() => desk.rows('SELECT 1 FROM messages WHERE id = ? AND state = ?', `${question}-answer`, state).length)
const statusOf = (lead) => desk.tool(lead.id, 'conversation_status', { target: 'api' })

describe('two machines', () => {
  test('a conversation elsewhere is listed under scope all, and only its handle or a link reaches it', async () => {
    const [lead, api] = await Promise.all([desk.member('lead'), lab.member('schema owner', [desk])])
    const listed = async (scope) => (await desk.tool(lead.id, 'conversation_list', { scope })).conversations
    expect(await listed('all')).toContainEqual(
      expect.objectContaining({ handle: api.address, title: 'schema owner', cwd: `lab:${lab.shared}`, live: true }),
    )
    expect((await listed('workspace')).map(({ handle }) => handle)).not.toContain(api.address)
    expect(await desk.refusal(lead.id, 'nest_ask_session', { session: 'schema', message: 'hi' })).toContain(api.address)
    const answer = await ask(lead, 'SAY forty-two', { session: ` ${api.address.toUpperCase()}` })
    expect(answer).toMatchObject({ handle: api.address, status: 'idle', reply: 'forty-two' })
    const [briefing, question] = await lab.received(api.id)
    expect(briefing.text).toContain(`conversation_send target="${lead.address}"`)
    expect(question.text).toContain(`[message from lead (${lead.address})]`)
    expect(await desk.received(lead.id)).toEqual([])
    expect(await desk.command(lead.id, '/huddle doctor')).toMatch(/NATS: connected, as desk.*\n.*\n- lab: online/)
  })

  test('a send is confirmed and can be replied to, and handed-out work reports back once', async () => {
    const { lead, api } = await pair()
    const sent = await send(lead, call('conversation_send', { target: lead.address, message: 'a reply' }))
    expect(await desk.arrival(lead.id, 'a reply')).toHaveLength(1)
    await desk.reaches(sent.messageId, 'delivered')
    await lab.host.waitIdle(api.id)
    await send(lead, 'SAY all green', { report: true })
    expect(await desk.arrival(lead.id, 'all green')).toHaveLength(1)
    const failed = await ask(lead, 'FAIL 400')
    expect(failed).toMatchObject({ status: 'error', reply: expect.stringContaining('Its turn failed') })
  })

  test('what the target writes to its waiting asker comes with the answer', async () => {
    const { lead, api } = await pair()
    const answer = await ask(lead, call('conversation_send', { target: lead.address, message: 'by the way' }))
    expect(answer.alsoSent).toEqual(['by the way'])
    await lab.host.waitIdle(api.id)
    expect([...(await desk.received(lead.id)), ...(await lab.received(api.id, 'not delivered'))]).toEqual([])
  })

  test('status shows progress, a late answer arrives once, and Stop withdraws a question', async () => {
    const { lead, api } = await pair()
    const turn = await lab.occupy(api.id)
    const late = await ask(lead, 'SAY late', { wait_seconds: 0.1 })
    expect(late.status).toBe('running')
    await lab.queued(api.id)
    await until(() => desk.rows('SELECT 1 FROM holds WHERE session = ? AND running', `${api.id}@lab`).length)
    expect(await statusOf(lead)).toMatchObject({
      status: 'running',
      pending: 2, // The briefing and the question.
      lastUserText: expect.stringContaining('busy'),
    })

    await desk.host.send(lead.id, call('nest_ask_session', { session: 'api', message: 'SAY unwanted' }))
    const [, unwanted] = await lab.queued(api.id, 2)
    await desk.host.cancel(lead.id)
    await lab.reaches(unwanted, 'withdrawn')
    turn.finish()
    // The Stop holds the answer until the person's next prompt.
    await answerReaches(late.messageId, 'held')
    await desk.host.prompt(lead.id, 'Go on')
    expect(await desk.received(lead.id)).toMatchObject([{ text: expect.stringContaining('late') }])
    expect(await lab.received(api.id, 'unwanted')).toEqual([])
  })

  test('an approval that nobody sees ends a wait, and wakes a lead that handed out the work', async () => {
    const { lead, api } = await pair()
    const wider = { sandbox_permissions: 'danger-full-access', justification: 'To be asked' }
    const needsApproval = call('bash', { command: 'true', description: 'Do nothing', ...wider })
    expect(await ask(lead, needsApproval, { wait_seconds: 600 })).toMatchObject({
      status: 'running',
      waitingOn: 'approval',
    })
    await lab.host.cancel(api.id)
    await desk.arrival(lead.id, '[no answer to')
    await send(lead, needsApproval, { report: true })
    expect(await desk.arrival(lead.id, "waiting for the user's approval")).toHaveLength(1)
    await lab.host.cancel(api.id)
  })

  test('a shell asks and looks through the bridge of a running host', async () => {
    const api = await lab.member('api', [desk])
    expect(await runCli(desk.rig, ['ask', api.address, 'SAY from afar'])).toMatchObject({ code: 0, out: 'from afar\n' })
    expect((await runCli(desk.rig, ['status', api.address, '--json'])).json.lastAssistantText).toBe('from afar')
    const { out } = await runCli(desk.rig, ['doctor'])
    expect(out).toContain('NATS: connected')
    const own = desk.rows("SELECT 1 FROM holds WHERE session NOT LIKE '%@lab'")
    expect(out).toContain(`holds ${own.length} session`)
  })

  test('a sender is told when a machine that is asleep does not confirm', async () => {
    const { lead, api } = await pair()
    process.kill(lab.host.pid, 'SIGSTOP')
    const sent = await send(lead, 'wake up').finally(() => process.kill(lab.host.pid, 'SIGCONT'))
    expect(sent).toMatchObject({ state: 'queued', note: expect.stringMatching(/^lab .*offline/) })
    expect(await lab.arrival(api.id, 'wake up')).toHaveLength(1)
  })

  test('a ring of waits across machines fails at once and is named', async () => {
    const { lead, api } = await pair()
    const { reply } = await ask(lead, call('nest_ask_session', { session: lead.address, message: 'and you?' }))
    expect(reply).toContain(`ring of waits: ${api.handle} → ${lead.address} → ${api.handle}`)
  })

  test('/huddle stop and resume reach a chain on the other machine', async () => {
    const { lead, api } = await pair()
    const two = [{ message: 'STALL working' }, { message: 'SAY second', mode: 'queue' }]
    await desk.host.prompt(lead.id, two.map((args) => call('conversation_send', { target: 'api', ...args })).join('\n'))
    await until(() => lab.model.requestsOf(api.id).length === 2)
    await until(() => desk.rows('SELECT 1 FROM holds WHERE session = ? AND running', `${api.id}@lab`).length)
    const [second] = await lab.queued(api.id)
    expect(await desk.command(lead.id, '/huddle stop')).toContain(api.address)
    await lab.reaches(second, 'held')
    await lab.host.waitIdle(api.id)
    expect(await lab.received(api.id, 'second')).toEqual([])
    await desk.command(lead.id, '/huddle resume')
    expect(await lab.arrival(api.id, 'second')).toHaveLength(1)
    await desk.reaches(second, 'delivered')
  })

  test('idle chatter between machines runs out of hops, and the person is told where it began', async () => {
    expected = /being held/
    const { lead, api } = await pair()
    const chatter = (on, self, target) =>
      on.model.use(({ sessionId, userTexts }) =>
        sessionId === self.id && userTexts.some((text) => text.endsWith('\nthanks'))
          ? { calls: [{ name: 'conversation_send', args: { target, message: 'thanks', mode: 'queue' } }] }
          : undefined,
      )
    const removers = [chatter(desk, lead, 'api'), chatter(lab, api, lead.address)]
    await send(lead, 'thanks')
    await until(() => desk.rows("SELECT 1 FROM messages WHERE target = ? AND id GLOB 'huddle-held-*'", lead.id).length)
    const states = () =>
      lab.rows("SELECT state FROM messages WHERE body = 'thanks' ORDER BY seq").map(({ state }) => state)
    await until(() => states().at(-1) === 'held')
    expect(states()).toEqual(['delivered', 'delivered', 'delivered', 'delivered', 'held'])
    await until(() => [desk, lab].every(({ host }) => host.output.includes(`The work began in ${lead.handle}`)))
    for (const remove of removers) remove()
  })

  test('a sender elsewhere counts as workspace-write, until the person there allows it', async () => {
    const full = { permission: 'danger-full-access' }
    const { lead, api } = await pair({ lead: full, api: full })
    const held = await ask(lead, 'SAY allowed')
    expect(held).toMatchObject({ status: 'held', note: expect.stringContaining(`/huddle allow ${lead.address} in`) })
    await lab.command(api.id, `/huddle allow ${lead.address}`)
    expect(await desk.arrival(lead.id, 'allowed')).toHaveLength(1)
    // The wider one wrote first.
    await lab.tool(api.id, 'conversation_send', { target: lead.address, message: 'a reply' })
    expect(await desk.arrival(lead.id, 'a reply')).toHaveLength(1)
  })

  test('a read-only sender elsewhere gains nothing, but may reply to one that wrote first', async () => {
    const { lead, api } = await pair({ lead: { permission: 'read-only' } })
    expect(await ask(lead, 'SAY never')).toMatchObject({ status: 'held' })
    await lab.tool(api.id, 'conversation_send', { target: lead.address, message: 'what do you see?' })
    await desk.arrival(lead.id, 'what do you see?')
    await desk.tool(lead.id, 'conversation_send', { target: 'api', message: 'a reply' })
    expect(await lab.arrival(api.id, 'a reply')).toHaveLength(1)
  })

  test('a status shows no message from a workspace that is not shared, and no briefing about it', async () => {
    const [secret] = await lab.team('merger plans')
    const { lead, api } = await pair()
    await ask(lead, 'SAY to the lead')
    await lab.tool(secret, 'nest_ask_session', { session: api.id, message: 'confidential\nSAY noted' })
    const shown = JSON.stringify(await statusOf(lead))
    expect(shown).toMatch(/SAY to the lead.*noted/)
    for (const hidden of ['merger plans', 'confidential', lab.handleOf(secret)]) expect(shown).not.toContain(hidden)
  })

  test('a workspace that is not shared is not listed, and cannot write or watch', async () => {
    const [secret] = await lab.team('secret')
    const { lead, api } = await pair()
    expect(desk.rows('SELECT id FROM conversations WHERE instr(id, ?)', secret)).toEqual([])
    await desk.refusal(lead.id, 'nest_ask_session', { session: `${secret}@lab`, message: 'hi' })
    await lab.tool(secret, 'conversation_link', { target: lead.address, name: 'lead' })
    const refusals = [
      await lab.refusal(secret, 'conversation_send', { target: 'lead', message: 'hi' }),
      await lab.refusal(secret, 'nest_ask_session', { session: 'lead', message: 'hi' }),
      await lab.refusal(secret, 'conversation_watch', { action: 'add', target: 'lead' }),
    ]
    for (const text of refusals) expect(text).toContain('nats.share')
    const turn = await lab.occupy(secret)
    await lab.host.send(api.id, call('nest_ask_session', { session: secret, message: 'hi' }))
    await lab.queued(secret)
    expect((await statusOf(lead)).waitingOn).toBe('(not shared)@lab')
    turn.finish()
  })

  test('a watch hears of events elsewhere once, and ends when its target is archived', async () => {
    const { lead, api } = await pair()
    const watch = (args) => desk.tool(lead.id, 'conversation_watch', args)
    await watch({ action: 'add', target: '*', events: ['done'], wake: true, once: true })
    await watch({ action: 'add', target: 'api', command: 'git push', wake: true })
    await until(() => lab.rows('SELECT 1 FROM watches WHERE target = ?', api.id).length === 2)
    await lab.host.prompt(api.id, 'SAY shipped')
    expect(await desk.arrival(lead.id, 'It is done: "shipped"')).toHaveLength(1)
    await until(() => desk.rows('SELECT 1 FROM watches WHERE watcher = ?', lead.id).length === 1)
    await lab.host.archive(api.id)
    expect(await desk.arrival(lead.id, 'is archived')).toHaveLength(1)
    expect(await desk.refusal(lead.id, 'conversation_send', { target: 'api', message: 'hi' })).toContain('is archived')
  })
})

describe('kill -9', () => {
  let standby

  test("of the target's machine: the sender is told, and mail arrives in order on its return", async () => {
    const { lead, api } = await pair()
    // Not a STALL directive: if the kill preceded the request, the scripted model would obey it after the restart.
    const removeStall = lab.model.use(({ sessionId }) => (sessionId === api.id ? { stall: true } : undefined))
    const task = await send(lead, 'a long task', { report: true })
    await lab.reaches(task.messageId, 'delivered')
    await lab.host.kill9()
    removeStall()
    expect((await send(lead, 'note 1', { mode: 'queue' })).note).toContain('lab is offline')
    await send(lead, 'note 2', { mode: 'queue' })
    expect(await ask(lead, 'SAY back again')).toMatchObject({
      status: 'running',
      note: expect.stringContaining('lab is offline'),
    })
    expect(await statusOf(lead)).toMatchObject({ status: 'inactive', note: 'lab is offline.' })
    await lab.host.start()
    expect(await desk.arrival(lead.id, 'back again')).toHaveLength(1)
    expect(await desk.received(lead.id, '[no answer to')).toHaveLength(1)
    expect((await lab.received(api.id, '\nnote ')).map(({ text }) => text.at(-1))).toEqual(['1', '2'])
  })

  test('of the server: local work goes on, and nothing is lost or repeated', async () => {
    expected = /Not connected to NATS/
    const { lead, api } = await pair()
    const local = await desk.member('local')
    const turn = await lab.occupy(api.id)
    await send(lead, 'SAY before', { report: true })
    await lab.queued(api.id)
    await server.kill9()
    await until(() => desk.rows("SELECT 1 FROM bridge WHERE link = 'down'").length)
    turn.finish()
    expect((await send(lead, 'during')).note).toContain('not connected to the NATS server')
    expect((await ask(lead, 'SAY here', { session: local.handle })).reply).toBe('here')
    await server.start()
    expect(await desk.arrival(lead.id, 'before')).toHaveLength(1)
    expect(await lab.arrival(api.id, 'during')).toHaveLength(1)
    expect(await lab.received(api.id, 'before')).toHaveLength(1)
  })

  test("of the target's machine, with an answer that it has stored but not sent: the answer arrives once", async () => {
    expected = /Not connected to NATS/
    const { lead, api } = await pair()
    const turn = await lab.occupy(api.id)
    const task = await send(lead, 'SAY stored', { report: true })
    await lab.queued(api.id)
    await server.kill9()
    turn.finish()
    await lab.reaches(task.messageId, 'answered')
    await lab.host.kill9()
    await server.start()
    await lab.host.start()
    await answerReaches(task.messageId, 'delivered')
    expect(await desk.received(lead.id, 'stored')).toHaveLength(1)
  })

  test("of the asker's bridge: another process takes over, and the answer arrives once", async () => {
    const { lead, api } = await pair()
    standby = await desk.rig.addHost()
    const turn = await lab.occupy(api.id)
    await desk.host.send(lead.id, call('nest_ask_session', { session: 'api', message: 'SAY at last' }))
    const [question] = await lab.queued(api.id)
    await desk.host.kill9()
    turn.finish()
    await answerReaches(question, 'delivered')
    const logged = (await standby.history(lead.id)).filter(({ data }) => data?.id === `${question}-answer`)
    expect(logged).toHaveLength(1)
    expect(desk.rows('SELECT pid FROM bridge JOIN processes ON id = process')).toEqual([{ pid: standby.pid }])
  })

  test('of every host: a shell queues mail, and a headless job is the bridge while it runs', async () => {
    const api = await lab.member('api', [desk])
    await standby.kill9()
    const refused = await runCli(desk.rig, ['ask', api.address, 'hi'])
    expect(refused.err).toContain('was not asked')
    expect((await runCli(desk.rig, ['send', api.address, 'from a shell'])).code).toBe(0)
    const nats = { servers: server.url, machine: 'desk', share: [desk.rig.work] }
    const task = call('nest_ask_session', { session: api.address, message: 'SAY for the job' })
    expect(await desk.rig.headless(task, { config: { nats } })).toContain('"reply":"for the job"')
    expect(await lab.arrival(api.id, 'from a shell')).toHaveLength(1)
  })
})

import { describe, expect, test } from 'vitest'
import { gate, textOf, until } from '../rig/index.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost({ config: { approvalSeconds: 2 } })
const ask = (from, session, message, more = {}) => on.tool(from, 'nest_ask_session', { session, message, ...more })
const resultsIn = ({ events }) =>
  events
    .filter(({ type }) => type === 'tool/result')
    .map(({ data }) => JSON.parse(textOf(data.message.content[0].content)))

describe('an answer belongs to its question', () => {
  test('a question gets a turn of its own, and its final text comes back', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const answer = await ask(lead, 'api', 'SAY forty-two')
    expect(answer).toEqual({
      handle: on.handleOf(api),
      sessionId: api,
      messageId: expect.any(String),
      status: 'idle',
      reply: 'forty-two',
      waitedSeconds: expect.any(Number),
    })
    const [briefing, question] = await on.received(api)
    expect(question.text).toBe(
      `[message from lead (${on.handleOf(lead)})]\n[question: your final text this turn goes back to it by itself]\nSAY forty-two`,
    )
    expect(question.source).toEqual({ kind: 'agent-message', form: 'relay', senderSessionId: lead })
    expect(briefing.text).toContain(`conversation_send target="${on.handleOf(lead)}"`)
    expect(on.model.requestsOf(api)).toHaveLength(2)
    expect(on.stateOf(answer.messageId)).toBe('answered')
    expect(await on.received(lead)).toEqual([])
  })

  test('two ask a busy third while the person types there, and each gets its own answer', async () => {
    const [one, two, busy] = await on.team('one', 'two', 'busy')
    const turn = await on.occupy(busy)
    const first = ask(one, 'busy', 'SAY for one')
    await on.queued(busy, 1)
    const typed = on.host.prompt(busy, 'SAY for the person')
    const second = ask(two, 'busy', 'SAY for two')
    await on.queued(busy, 2)
    turn.finish()
    expect([(await first).reply, (await second).reply, (await typed).text]).toEqual([
      'for one',
      'for two',
      'for the person',
    ])
  })

  test('the reply to a person who steers in after the answer is not taken for it', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const [begun, steered] = [gate(), gate()]
    const remove = on.model.use(async (request) => {
      if (request.sessionId !== api) return undefined
      remove()
      begun.open()
      await steered
      return 'the answer'
    })
    const asked = ask(lead, 'api', 'well?')
    await begun
    await on.host.send(api, 'SAY for the person', 'steer')
    steered.open()
    expect((await asked).reply).toBe('the answer')
  })

  test("while the asker waits, another's auto message queues rather than steers", async () => {
    const [lead, other, api] = await on.team('lead', 'other', 'api')
    const [begun, sent] = [gate(), gate()]
    const remove = on.model.use(async (request) => {
      if (request.sessionId !== api) return undefined
      remove()
      begun.open()
      await sent
      return 'the answer'
    })
    const asked = ask(lead, 'api', 'well?')
    await begun
    expect((await on.tool(other, 'conversation_send', { target: 'api', message: 'SAY noted' })).mode).toBe('queue')
    sent.open()
    expect((await asked).reply).toBe('the answer')
  })

  test('a target that both sends a reply and ends with text gives one answer', async () => {
    const [lead] = await on.team('lead', 'api')
    const answer = await ask(lead, 'api', call('conversation_send', { target: 'lead', message: 'the port is 8080' }))
    expect(answer).toMatchObject({
      status: 'idle',
      reply: expect.stringMatching(/^RESULT/),
      alsoSent: ['the port is 8080'],
    })
    await on.host.waitIdle()
    expect(await on.received(lead)).toEqual([])
    expect(await on.turnsOf(lead)).toBe(2)
  })

  test('so does one that was handed work, in one message and one turn', async () => {
    const [lead] = await on.team('lead', 'api')
    const message = call('conversation_send', { target: 'lead', message: 'the port is 8080' })
    await on.tool(lead, 'conversation_send', { target: 'api', message, report: true })
    await on.arrival(lead, '8080')
    expect((await on.received(lead)).map(({ text }) => text)).toEqual([
      expect.stringMatching(/\[answer to .*\nthe port is 8080\n\nRESULT/),
    ])
  })
})

describe('a turn that does not finish gives error and the cause', () => {
  test.each([
    ['fails after writing', { text: 'let me check', fail: 'garble' }, /Its turn failed: .+/],
    ['is refused', { status: 400, text: 'no such model' }, /no such model/],
    ['runs out of tokens', { text: 'let me check', finish: 'length' }, /ran out of output tokens\.$/],
    ['runs out of tokens in a long answer', { text: 'a'.repeat(600), finish: 'length' }, /tokens.*conversation_read/],
  ])('its model %s', async (_, reply, cause) => {
    const [lead, api] = await on.team('lead', 'api')
    const remove = on.model.use((request) => (request.sessionId === api ? reply : undefined))
    expect(await ask(lead, 'api', 'well?')).toMatchObject({ status: 'error', reply: expect.stringMatching(cause) })
    remove()
  })

  test.each([
    [
      'in mid-stream',
      'STALL let me check',
      (events) => events.findLast(({ type }) => type === 'assistant/chunk')?.data.turn === 2,
    ],
    ['before the first byte', 'SLEEP 60000', () => true],
  ])('it is stopped %s', async (_, message, isUnderWay) => {
    const [lead, api] = await on.team('lead', 'api')
    const asked = ask(lead, 'api', message)
    await until(async () => on.model.requestsOf(api).length === 2 && isUnderWay(await on.host.history(api)))
    await on.host.cancel(api)
    expect(await asked).toMatchObject({ status: 'error', reply: 'The user stopped its turn.' })
  })
})

describe('whoever asks hears back', () => {
  test('an answer after the timeout arrives once, and wakes the asker', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const turn = await on.occupy(api)
    const { status, messageId } = await ask(lead, 'api', 'SAY late but here', { wait_seconds: 0.1 })
    expect(status).toBe('running')
    turn.finish()
    expect((await on.arrival(lead, 'late but here')).map(({ text }) => text)).toEqual([
      `[message from api (${on.handleOf(api)})]\n[answer to ${messageId}]\nlate but here`,
    ])
    expect(await on.turnsOf(lead)).toBe(3)
  })

  test('a question still queued when its asker is stopped is withdrawn', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const turn = await on.occupy(api)
    await on.host.send(lead, call('nest_ask_session', { session: 'api', message: 'never mind' }))
    const [id] = await on.queued(api)
    await on.host.cancel(lead)
    await on.reaches(id, 'withdrawn')
    turn.finish()
    await on.host.waitIdle()
    expect(await on.received(api, 'never mind')).toEqual([])
    expect([await on.turnsOf(api), await on.turnsOf(lead)]).toEqual([2, 2])
  })

  test('a lead that spawns four workers and goes idle hears of each, in one turn', async () => {
    const [lead] = await on.team('lead')
    const idle = gate()
    const remove = on.model.use(async (request) => void (request.sessionId !== lead && (await idle)))
    const prompts = ['SAY frontend is done', 'SAY backend is done', 'FAIL 400', 'BREAK half of the docs']
    await on.host.prompt(
      lead,
      prompts.map((prompt, index) => call('conversation_spawn', { name: `w${index}`, prompt })).join('\n'),
    )
    await on.host.waitIdle(lead)
    idle.open()
    remove()
    await until(async () => (await on.received(lead)).length === 4)
    await on.host.waitIdle()
    const heard = (await on.received(lead)).map(({ text }) => text).sort()
    expect(heard).toEqual([
      expect.stringMatching(/^\[message from w0 .*\n\[answer to .*\nfrontend is done$/),
      expect.stringMatching(/^\[message from w1 .*\n\[answer to .*\nbackend is done$/),
      expect.stringMatching(/^\[message from w2 .*\n\[no answer to .*\nIts turn failed/),
      expect.stringMatching(/^\[message from w3 .*\n\[no answer to .*\nIts turn failed/),
    ])
    expect(await on.turnsOf(lead)).toBe(3)
  })

  const needsApproval = call('bash', {
    command: 'true',
    description: 'Do nothing',
    sandbox_permissions: 'danger-full-access',
    justification: 'To be asked',
  })

  test('an approval that nobody sees shows in the wait and in the status', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const answer = await ask(lead, 'api', needsApproval, { wait_seconds: 600 })
    expect(answer).toMatchObject({ status: 'running', waitingOn: 'approval' })
    expect(await on.tool(lead, 'conversation_status', { target: 'api' })).toMatchObject({
      status: 'running',
      waitingOn: 'approval',
      currentTool: 'bash',
      messages: [{ messageId: answer.messageId, state: 'delivered' }],
    })
    const tab = await on.host.watch()
    await tab.approve(
      await until(() => tab.frames.find(({ payload }) => payload.approvalId && payload.sessionId === api)),
    )
    tab.close()
    expect(await on.arrival(lead, '[answer to')).toHaveLength(1)
    expect(await on.received(lead, 'approval')).toEqual([])
  })

  test('and wakes, once, a lead that handed out the work', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.tool(lead, 'conversation_send', { target: 'api', message: needsApproval, report: true })
    expect(await on.arrival(lead, "waiting for the user's approval")).toHaveLength(1)
    await on.host.cancel(api)
    await on.arrival(lead, '[no answer to')
    expect(await on.received(lead, 'approval')).toHaveLength(1)
  })
})

describe('several at once', () => {
  /** Holds every answer until all the targets are being asked, which proves that they run side by side. */
  function together(targets) {
    const [all, waiting] = [gate(), new Set(targets)]
    return on.model.use(async ({ sessionId }) => {
      if (!targets.includes(sessionId)) return undefined
      waiting.delete(sessionId)
      if (waiting.size === 0) all.open()
      await all
      return `I am ${targets.indexOf(sessionId)}`
    })
  }

  test('eight colleagues cost ten model requests, and answer in the order asked', async () => {
    const [lead, ...team] = await on.team('lead', ...'abcdefgh'.split('').map((name) => `member ${name}`))
    const remove = together(team)
    const before = on.model.requests.length
    const { answers } = await on.tool(lead, 'nest_ask_session', {
      sessions: team.toReversed(),
      message: 'who are you?',
    })
    remove()
    await on.host.waitIdle()
    expect(answers.map(({ reply }) => reply)).toEqual([7, 6, 5, 4, 3, 2, 1, 0].map((index) => `I am ${index}`))
    expect(on.model.requests.length - before).toBe(10)
  })

  test('questions in one step run side by side', async () => {
    const [lead, ...team] = await on.team('lead', 'one', 'two')
    const remove = together(team)
    const turn = await on.host.prompt(
      lead,
      team.map((session) => call('nest_ask_session', { session, message: 'who?' })).join('\n'),
    )
    remove()
    expect(resultsIn(turn).map(({ reply }) => reply)).toEqual(['I am 0', 'I am 1'])
  })

  test('the default is the only child, and "*" is every child and every spawned one', async () => {
    const [lead, one, two] = await on.team('lead', 'one', 'two')
    expect(await on.refusal(lead, 'nest_ask_session', { message: 'hi' })).toContain('no child')
    await on.command(lead, '/huddle nest one')
    expect((await on.tool(lead, 'nest_ask_session', { message: 'hi' })).sessionId).toBe(one)
    await on.command(lead, '/huddle nest two')
    expect(await on.refusal(lead, 'nest_ask_session', { message: 'hi' })).toMatch(/several children: .*"one".*"two"/)
    const { sessionId: spawned } = await on.tool(lead, 'conversation_spawn', {})
    expect((await ask(lead, '*', 'hi')).answers.map(({ sessionId }) => sessionId)).toEqual([one, two, spawned])
  })

  test('one bad name among several asks nobody, and the limit is 32 targets', async () => {
    const [lead, one] = await on.team('lead', 'one')
    expect(await on.refusal(lead, 'nest_ask_session', { sessions: ['one', 'qqqq'], message: 'hi' })).toContain('"qqqq"')
    expect(await on.refusal(lead, 'nest_ask_session', { sessions: Array(33).fill('one'), message: 'hi' })).toContain(
      'at most 32',
    )
    expect(on.rows('SELECT id FROM messages WHERE target = ?', one)).toEqual([])
    const most = await on.tool(lead, 'nest_ask_session', { sessions: Array(32).fill('one'), message: 'SAY once' })
    expect(most.answers).toMatchObject([{ reply: 'once' }])
  })
})

describe('no deadlock', () => {
  test.each([2, 3, 5])('a ring of %i fails at once and is named', async (size) => {
    const ring = await on.team(...Array.from({ length: size }, (_, index) => `ring ${index}`))
    const message = [...ring.slice(2), ring[0]].reduceRight(
      (inner, session) => call('nest_ask_session', { session, message: inner }),
      'hi',
    )
    const { status, reply } = await ask(ring[0], ring[1], message)
    expect(status).toBe('idle')
    expect(reply).toContain([ring.at(-1), ...ring].map(on.handleOf).join(' → '))
  })

  test('a subagent may ask a colleague, but not the conversation that delegated to it', async () => {
    const [lead] = await on.team('lead', 'api')
    const delegate = (session) =>
      on.host.callTool(lead, 'subagent', {
        description: 'Ask',
        prompt: call('nest_ask_session', { session, message: 'SAY from api' }),
        run_in_background: false,
      })
    expect((await delegate(lead)).text).toContain('is this conversation itself')
    expect((await delegate('api')).text).toContain('"reply":"from api"')
  })
})

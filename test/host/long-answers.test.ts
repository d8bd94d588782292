import { describe, expect, test } from 'vitest'
import { until } from '../rig/index.ts'
import { createLongText, restoreText, TRUNCATION_MARKER } from './long-answers-support.ts'
import { sidecarsOn } from './sidecars-support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()
const MAX_REQUEST_BYTES = 256 * 1024
const getBytes = (texts) => Buffer.byteLength([texts].flat().join(''))
const restoreAs = (reader, text) => restoreText(text, (name, args) => on.tool(reader, name, args))
const createTitles = (count) => Array.from({ length: count }, (_, index) => `worker ${index}`)
const listMessages = ({ userTexts }) => userTexts.filter((text) => /^\[(message from|notice from huddle)/.test(text))
const listRequestSizes = (session) => on.model.requestsOf(session).map((request) => getBytes(listMessages(request)))

/** Has `session` make these calls in one step. Arguments this large would not fit a prompt's directive. */
async function makeCalls(session, calls) {
  const removeHook = on.model.use(({ sessionId, toolResults }) => {
    if (sessionId !== session) return undefined
    return toolResults.length === 0 ? { calls } : 'sent'
  })
  await on.host.prompt(session, 'go')
  removeHook()
}

describe('tool results', () => {
  test('long answers share the result equally, a short one stays whole, and the rest can be read', async () => {
    const [lead, ...workers] = await on.team('lead', ...createTitles(4))
    const answers = ['short', ...[20_000, 30_000, 60_000].map((bytes) => createLongText(`w${bytes}`, bytes))]
    on.model.use(({ sessionId, toolResults }) => {
      if (sessionId !== workers[3] || toolResults.length > 0) return answers[workers.indexOf(sessionId)]
      return { calls: [{ name: 'conversation_send', args: { target: lead, message: 'interim' } }] }
    })
    const { text, json } = await on.host.callTool(lead, 'nest_ask_session', { sessions: workers, message: 'Report' })
    expect(getBytes(text)).toBeLessThan(50_000)
    const [short, ...long] = json.answers.map(({ reply }) => reply)
    expect(short).toBe('short')
    for (const reply of long) expect(getBytes(JSON.stringify(reply))).toBeGreaterThan(15_500)
    expect(long.map((reply) => reply.split('\n').at(-1))).toEqual(['w20000 end', 'w30000 end', 'w60000 end'])
    expect(await restoreAs(lead, long[0])).toBe(answers[1])
    expect(await restoreAs(lead, long[2])).toBe(`interim\n\n${answers[3]}`)
  })

  test('a long sidecar answer keeps its evidence, and names the transcript entry that continues it', async () => {
    const [lead] = await on.team('lead')
    const answer = createLongText('sidecar', 100_000)
    on.model.use(({ userTexts }) => (userTexts.some((text) => text.includes('write at length')) ? answer : undefined))
    const { id, result } = await sidecarsOn(on).run(lead, '', 'write at length')
    expect(result).toContain(answer)
    const text = await on.tool(lead, 'sidecar_result', { id })
    expect(getBytes(text)).toBeLessThan(50_000)
    expect(text).toMatch(/Task:\nwrite at length\n\nAnswer:\nsidecar start.*sidecar end\n\n.*Evidence trail/s)
    const { index, 2: tool, 3: json } = TRUNCATION_MARKER.exec(text)
    const cutOffset = index - text.indexOf('sidecar start')
    const page = (await on.tool(lead, tool, JSON.parse(json))).replaceAll('\n\n[assistant] (continued)\n', '')
    expect(page).toContain(answer.slice(cutOffset, cutOffset + 100))
    expect(page).not.toContain('sidecar start')
  })
})

describe('model requests', () => {
  test('ten long results arrive at 32 KB each, eight in one request and the other two in the next', async () => {
    const [lead, worker] = await on.team('lead', 'worker')
    const result = createLongText('result', 70_000)
    on.model.use(({ sessionId }) => (sessionId === worker ? result : undefined))
    const workerTurn = await on.occupy(worker)
    const task = call('conversation_send', { target: worker, message: 'work', report: true })
    await on.host.prompt(lead, Array(10).fill(task).join('\n'))
    const leadTurn = await on.occupy(lead)
    workerTurn.finish()
    await until(() => on.rows("SELECT 1 FROM messages WHERE target = ? AND kind = 'answer'", lead).length === 10)
    leadTurn.finish()
    await until(() => on.model.requestsOf(lead).flatMap(listMessages).length === 10)
    const batches = on.model.requestsOf(lead).map(listMessages)
    expect(batches.map(({ length }) => length).filter(Boolean)).toEqual([8, 2])
    for (const text of batches.flat()) expect(getBytes(text)).toBeLessThanOrEqual(32 * 1024)
    const body = batches.flat()[0].split('\n').slice(2).join('\n')
    expect(body).toMatch(/^result start.*result end$/s)
    expect(await restoreAs(lead, body)).toBe(result)
  })

  test.each(['idle', 'running'])('long messages reach a target that is %s whole and in order', async (state) => {
    const [lead, worker] = await on.team('lead', 'worker')
    const turn = state === 'running' && (await on.occupy(worker))
    const bodies = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter.repeat(100_000))
    await makeCalls(
      lead,
      bodies.map((message) => ({ name: 'conversation_send', args: { target: worker, message } })),
    )
    if (turn) turn.finish()
    await on.arrival(worker, bodies.at(-1))
    expect((await on.received(worker, '[message from')).map(({ text }) => text.split('\n')[1])).toEqual(bodies)
    expect(Math.max(...listRequestSizes(worker))).toBeLessThanOrEqual(MAX_REQUEST_BYTES)
  })

  test('two messages that exceed the limit together take two requests, even if the user steers the second', async () => {
    const [lead, worker] = await on.team('lead', 'worker')
    const turn = await on.occupy(worker)
    const send = (letter, mode) => ({
      name: 'conversation_send',
      args: { target: worker, message: letter.repeat(200_000), mode },
    })
    await makeCalls(lead, [send('s', 'steer'), send('q', 'queue')])
    const [, itemId] = await on.queued(worker, 2)
    await on.host.rpc('session.updateQueue', { sessionId: worker, itemId, action: { kind: 'steer' } })
    turn.finish()
    await until(async () => (await on.received(worker, '[message from')).length === 2)
    await on.host.waitIdle(worker)
    expect(Math.max(...listRequestSizes(worker))).toBeLessThanOrEqual(MAX_REQUEST_BYTES)
  })

  test("messages held by Stop all join the user's next prompt, truncated to equal sizes", async () => {
    const [lead, worker] = await on.team('lead', 'worker')
    await on.occupy(worker)
    const bodies = ['a', 'b', 'c', 'd', 'e', 'f'].map((label) => createLongText(label, 60_000))
    await makeCalls(
      lead,
      bodies.map((message) => ({ name: 'conversation_send', args: { target: worker, message, mode: 'queue' } })),
    )
    await on.host.cancel(worker)
    await until(() => on.rows("SELECT 1 FROM messages WHERE target = ? AND state = 'held'", worker).length === 6)
    await on.host.prompt(worker, 'carry on')
    const messages = listMessages(on.model.requestsOf(worker).at(-1))
    expect(getBytes(messages)).toBeLessThanOrEqual(MAX_REQUEST_BYTES)
    const truncated = messages.filter((text) => TRUNCATION_MARKER.test(text))
    expect(truncated.map((text) => text.split('\n').at(-1))).toEqual(bodies.map((body) => body.split('\n').at(-1)))
    expect(await restoreAs(worker, truncated[5].replace(/^.*\n/, ''))).toBe(bodies[5])
  })
})

describe('conversation_read', () => {
  test('reads the same workspace without a link or a request, and offsets survive later turns', async () => {
    const [[lead, api], [stranger]] = [await on.team('lead', 'api'), await on.team('stranger')]
    await on.host.prompt(api, 'SAY 金额 is totalCents')
    const requestCount = on.model.requestsOf(api).length
    const page = await on.tool(lead, 'conversation_read', { target: 'API' })
    expect(page.messages).toEqual([
      { role: 'user', text: 'Hello' },
      { role: 'assistant', text: 'ok' },
      { role: 'user', text: 'SAY 金额 is totalCents' },
      { role: 'assistant', text: '金额 is totalCents' },
    ])
    expect((await on.tool(lead, 'conversation_status', { target: 'api' })).lastAssistantText).toBe('金额 is totalCents')
    expect(on.model.requestsOf(api)).toHaveLength(requestCount)
    expect(on.rows('SELECT 1 FROM links WHERE owner = ?', lead)).toEqual([])

    const { offset } = await on.tool(lead, 'conversation_read', { target: 'api', offset: -'totalCents'.length })
    await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY later' })
    expect((await on.tool(api, 'conversation_read', { target: api, offset })).messages.slice(0, 3)).toEqual([
      { role: 'assistant', continued: true, text: 'totalCents' },
      { role: 'peer', text: expect.stringMatching(/^\[message from lead .*SAY later$/s) },
      { role: 'assistant', text: 'later' },
    ])
    expect(await on.refusal(stranger, 'conversation_read', { target: api })).toContain('conversation_link')
  })

  test('a messageId selects its turn, including text before the last tool call', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const removeHook = on.model.use(({ sessionId, toolResults }) => {
      if (sessionId !== api) return undefined
      return toolResults.length > 0
        ? 'Done.'
        : { text: 'The findings', calls: [{ name: 'glob', args: { pattern: '*' } }] }
    })
    const { messageId, reply } = await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'Look' })
    removeHook()
    await on.host.prompt(api, 'SAY another turn')
    expect(reply).toBe('Done.')
    const { messages } = await on.tool(lead, 'conversation_read', { target: 'api', messageId })
    expect(messages.map(({ text }) => text)).toEqual(['The findings', 'Done.'])

    const queued = await on.tool(lead, 'conversation_send', { target: 'api', message: 'x', mode: 'inject' })
    const getError = (args) => on.refusal(lead, 'conversation_read', { target: 'api', ...args })
    expect(await getError({ messageId: queued.messageId })).toContain('its state is "queued"')
    expect(await getError({ messageId: 'huddle-unknown' })).toContain('no message with the messageId "huddle-unknown"')
    expect(await getError({ offset: 1.5 })).toContain('offset must be an integer')
  })
})

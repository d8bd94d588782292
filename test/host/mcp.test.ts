import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { until } from '../rig/index.ts'
import { createLongText, restoreText } from './long-answers-support.ts'
import { connectClient, PROTOCOL_VERSIONS } from './mcp-support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()
const waitForServerExit = () => until(() => on.rows("SELECT 1 FROM processes WHERE role = 'shell'").length === 0)
const waitForWaitEnd = (id) => until(() => on.rows('SELECT 1 FROM messages WHERE id = ? AND waiter IS NULL', id).length)

describe.each(PROTOCOL_VERSIONS)('protocol %s', (protocolVersion) => {
  const connect = (name, options?) => connectClient(on.rig, name, { protocolVersion, ...options })

  test('a client lists the tools, calls them, and recovers from invalid calls', async () => {
    const [api] = await on.team('api')
    const [{ cwd }] = on.rows('SELECT cwd FROM conversations WHERE id = ?', api)
    const handle = `outside:claude-code-${protocolVersion}`
    const { client, raw, tool } = await connect(`Claude Code ${protocolVersion}`, { cwd })
    const { tools } = await client.listTools()
    expect(tools.map(({ name }) => name)).toEqual([
      'conversation_list',
      'conversation_send',
      'conversation_status',
      'conversation_read',
      'nest_ask_session',
      'conversation_inbox',
    ])
    expect(JSON.stringify(tools)).not.toContain('interrupt')
    for (const { inputSchema } of tools) expect(inputSchema.properties).toHaveProperty('ack')
    await until(() => on.rows('SELECT 1 FROM conversations WHERE id = ?', handle).length > 0)
    expect(await raw('conversation_send', { target: 5 })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('conversation_send takes target, message') }],
    })
    await expect(raw('conversation_spawn')).rejects.toThrow(/no tool called conversation_spawn/)
    expect(await tool('conversation_list')).toMatchObject({ selfHandle: handle, conversations: [{ sessionId: api }] })
    const { ack, ...answer } = await tool('nest_ask_session', { session: api, message: 'SAY forty-two' })
    expect(answer).toMatchObject({ status: 'idle', reply: 'forty-two' })
    expect((await on.received(api, 'forty-two'))[0].text).toContain(`[message from outside caller (${handle})]`)
    expect(await tool('conversation_status', { target: api, ack })).toMatchObject({ lastAssistantText: 'forty-two' })
    expect(await tool('conversation_inbox')).toEqual({ count: 0 })
  })

  test("the user's cancellation withdraws a queued question, and the client's timeout keeps it", async () => {
    const [api] = await on.team('api')
    const { raw, tool } = await connect(`cancel ${protocolVersion}`)
    const turn = await on.occupy(api)
    const cancel = new AbortController()
    const cancelled = raw('nest_ask_session', { session: api, message: 'never mind' }, { signal: cancel.signal })
    const [cancelledId] = await on.queued(api)
    cancel.abort()
    await expect(cancelled).rejects.toThrow()
    await on.reaches(cancelledId, 'withdrawn')

    const timeout = 123_456
    const setTimeoutSpy = vi.spyOn(globalThis, 'setTimeout')
    onTestFinished(() => setTimeoutSpy.mockRestore())
    const onprogress = vi.fn()
    const timedOut = raw('nest_ask_session', { session: api, message: 'SAY kept' }, { timeout, onprogress })
    const [keptId] = await on.queued(api)
    await until(() => onprogress.mock.calls.length > 0)
    expect(onprogress.mock.calls[0]).toEqual([{ progress: 1 }])
    // Fires the client's own timeout handler early.
    setTimeoutSpy.mock.calls.find(([, delay]) => delay === timeout)[0]()
    await expect(timedOut).rejects.toThrow(/timed out/)
    await waitForWaitEnd(keptId)
    expect(on.stateOf(keptId)).toBe('queued')
    turn.finish()
    expect((await tool('conversation_inbox', { wait_seconds: 50 })).messages).toMatchObject([{ text: 'kept' }])
  })
})

test('conversations write to a client and reply to it, and every result counts what is unread', async () => {
  const [api] = await on.team('api')
  const { tool } = await connectClient(on.rig, 'any', { args: ['--as', 'reviewer'] })
  await tool('conversation_list')
  await on.tool(api, 'conversation_send', { target: 'outside:reviewer', message: 'please review' })
  expect(await tool('conversation_list')).toMatchObject({ unread: 1 })
  expect(await tool('conversation_inbox')).toEqual({
    count: 1,
    messages: [expect.objectContaining({ from: on.handleOf(api), title: 'api', text: 'please review' })],
  })
  const waiting = tool('conversation_inbox', { wait_seconds: 50 })
  const message = call('conversation_send', { target: 'outside:reviewer', message: 'will fix' })
  await tool('conversation_send', { target: api, message })
  const { messages, ack } = await waiting
  expect(messages).toMatchObject([{ text: 'will fix' }])
  expect(await tool('conversation_inbox', { ack })).toEqual({ count: 0 })
})

test('--max-wait ends a longer wait without withdrawing the question, whose answer is then paged', async () => {
  const [api] = await on.team('api')
  const { raw, tool } = await connectClient(on.rig, 'short-timeout', { args: ['--max-wait', '0.05'] })
  const turn = await on.occupy(api)
  const expected = 'a long answer '.repeat(5000).trim()
  const asked = await tool('nest_ask_session', { session: api, message: `SAY ${expected}`, wait_seconds: 900 })
  expect(asked).toMatchObject({ status: 'running', note: expect.stringContaining('your inbox') })
  expect(await tool('conversation_inbox', { wait_seconds: 900 })).toEqual({ count: 0 })
  turn.finish()
  await on.reaches(asked.messageId, 'answered')
  const pages = []
  do {
    const [{ text }] = (await raw('conversation_inbox')).content
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(32_000)
    pages.push(JSON.parse(text))
  } while (pages.at(-1).unread)
  expect(pages.map(({ messages }) => messages[0].text).join('')).toBe(expected)
})

test('calls that a client abandons without a cancellation consume no messages', async () => {
  const [api] = await on.team('api')
  const { client, raw, tool } = await connectClient(on.rig, 'no-cancel')
  // Imitates Codex: the real client, with its cancellation notifications dropped.
  const send = client.transport.send.bind(client.transport)
  client.transport.send = async (message) => message.method === 'notifications/cancelled' || send(message)
  let discardedCount = 0
  client.onerror = () => discardedCount++
  async function abandonCall(name, args) {
    const abandon = new AbortController()
    const result = raw(name, args, { signal: abandon.signal })
    await tool('conversation_list')
    abandon.abort()
    await expect(result).rejects.toThrow()
  }

  await abandonCall('conversation_inbox', { wait_seconds: 50 })
  await on.tool(api, 'conversation_send', { target: 'outside:no-cancel', message: 'first' })
  await until(() => discardedCount === 1)
  expect(await tool('conversation_list')).toMatchObject({ unread: 1 })
  expect((await tool('conversation_inbox')).messages).toMatchObject([{ text: 'first' }])

  const turn = await on.occupy(api)
  await abandonCall('nest_ask_session', { session: api, message: 'SAY second' })
  turn.finish()
  await until(() => discardedCount === 2)
  expect((await tool('conversation_inbox')).messages).toMatchObject([{ text: 'second' }])

  await abandonCall('conversation_inbox', { wait_seconds: 50 })
  const replacement = tool('conversation_inbox', { wait_seconds: 50 })
  await tool('conversation_list')
  await on.tool(api, 'conversation_send', { target: 'outside:no-cancel', message: 'third' })
  const { messages, ack } = await replacement
  expect(messages).toMatchObject([{ text: 'third' }])
  expect(await tool('conversation_inbox', { ack })).toEqual({ count: 0 })
})

test('after a client exits, the next one gets the unacknowledged answer and the pending one', async () => {
  const [api] = await on.team('api')
  const first = await connectClient(on.rig, 'restarted')
  await first.tool('nest_ask_session', { session: api, message: 'SAY unacknowledged' })
  const turn = await on.occupy(api)
  const asked = first.raw('nest_ask_session', { session: api, message: 'SAY pending' }).catch(() => {})
  const [id] = await on.queued(api)
  await Promise.all([first.client.close(), asked])
  await waitForServerExit()
  turn.finish()
  await on.reaches(id, 'answered')
  const { tool } = await connectClient(on.rig, 'restarted')
  const { messages } = await tool('conversation_inbox')
  expect(messages.map(({ text }) => text).sort()).toEqual(['pending', 'unacknowledged'])
})

test('conversation_read gives a client a whole log and answer, and gives a conversation its whole message', async () => {
  const [api] = await on.team('api')
  const { tool } = await connectClient(on.rig, 'reader')
  const answer = createLongText('answer', 60_000)
  const removeHook = on.model.use(({ sessionId }) => (sessionId === api ? answer : undefined))
  const { reply, messageId } = await tool('nest_ask_session', { session: api, message: 'Report' })
  removeHook()
  expect(await restoreText(reply, tool)).toBe(answer)
  const { messages } = await tool('conversation_read', { target: api, messageId, offset: -10_000 })
  expect(messages[0].text).toBe(answer.slice(-messages[0].text.length))
  expect(messages[0].text.length).toBeGreaterThanOrEqual(10_000)

  const message = createLongText('note', 140_000)
  for (const _ of [1, 2]) await tool('conversation_send', { target: api, message, mode: 'inject' })
  await on.host.prompt(api, 'go on')
  const [{ text }] = await on.received(api, 'note start')
  expect(await restoreText(text.replace(/^.*\n/, ''), (name, args) => on.tool(api, name, args))).toBe(message)
})

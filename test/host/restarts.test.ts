import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { until } from '../rig/index.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()
const send = (from, target, message, more = {}) => on.tool(from, 'conversation_send', { target, message, ...more })

/** Changes the store while no host runs, to stand for time passing or a crash at one exact point. */
function alter(sql, ...values) {
  const db = new DatabaseSync(`${on.rig.home}/huddle/huddle.db`)
  db.prepare(sql).run(...values)
  db.close()
}

describe.each(['stop', 'kill9'])('after %s and a restart', (end) => {
  test('waiting messages are read once and in order, with no second message', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    for (const [body, mode] of [
      ['kept 1', 'queue'],
      ['kept 2', 'queue'],
      ['kept 3', 'steer'],
    ])
      await send(lead, 'api', body, { mode })
    await on.host[end]()
    await on.host.start()
    await on.arrival(api, 'kept 2')
    const bodies = (await on.received(api, 'kept')).map(({ text }) => text.split('\n').at(-1))
    expect(bodies.filter((body) => body !== 'kept 3')).toEqual(['kept 1', 'kept 2'])
    expect(bodies).toHaveLength(3)
  })

  test('an asker hears that its question was cut off, and a queued one is answered', async () => {
    const [one, two, api] = await on.team('one', 'two', 'api')
    await on.host.send(one, call('nest_ask_session', { session: 'api', message: 'SLEEP 60000' }))
    await until(() => on.model.requestsOf(api).length === 2)
    await on.host.send(two, call('nest_ask_session', { session: 'api', message: 'SAY after the restart' }))
    await until(() => on.rows("SELECT 1 FROM messages WHERE sender = ? AND route = 'queue'", two)[0])
    await on.host[end]()
    await on.host.start()
    expect(await on.arrival(two, 'after the restart')).toHaveLength(1)
    expect((await on.arrival(one, '[no answer to')).map(({ text }) => text)).toEqual([
      expect.stringContaining('interrupted'),
    ])
    expect(await on.received(api, 'SLEEP')).toHaveLength(1)
  })
})

test('a message that was logged but never marked is not logged again, nor an answer that a tool result carried', async () => {
  const [lead, api] = await on.team('lead', 'api')
  const { messageId } = await send(lead, 'api', 'only once')
  const question = await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY heard already' })
  await on.host.stop()
  alter("UPDATE messages SET state = 'queued' WHERE id = ?", messageId)
  alter("UPDATE messages SET waiter = 'gone' WHERE id = ?", question.messageId)
  await on.host.start()
  await on.reaches(messageId, 'delivered')
  await on.reaches(`${question.messageId}-answer`, 'delivered')
  await on.host.waitIdle()
  expect([(await on.received(api, 'only once')).length, await on.received(lead)]).toEqual([1, []])
})

test('mail older than twelve hours is held, and does not run ahead of the next prompt', async () => {
  const [lead, api] = await on.team('lead', 'api')
  await on.occupy(api)
  const { messageId } = await send(lead, 'api', 'from last week', { mode: 'queue' })
  await until(async () => JSON.stringify(await on.host.history(api)).includes(messageId))
  await on.host.kill9()
  alter('UPDATE messages SET queuedAt = queuedAt - 13 * 3600000 WHERE id = ?', messageId)
  await on.host.start()
  await on.reaches(messageId, 'held')
  await on.host.prompt(api, 'good morning')
  await on.host.waitIdle()
  expect(
    on.model
      .requestsOf(api)
      .slice(2)
      .map(({ raw }) => /from last week.*good morning/.test(raw)),
  ).toEqual([true])
})

test('a closed conversation wakes exactly as if the person had opened it', async () => {
  const options = { preset: 'minimal', permission: 'read-only' }
  const [lead, ...twins] = await on.team(
    { title: 'lead', permission: 'danger-full-access' },
    { title: 'twin', ...options },
    { title: 'twin', ...options },
    'plain',
    'plain',
  )
  const { current } = await on.host.rpc('session.models', { sessionId: lead })
  for (const sessionId of twins) {
    await on.host.rpc('session.selectModel', {
      sessionId,
      provider: current.provider,
      model: 'deepseek-v4-pro',
      reasoningEffort: 'max',
    })
    await on.host.prompt(sessionId, 'use the other model')
  }
  await on.host.rpc('session.selectModel', { sessionId: lead, ...current })
  await on.host.restart()

  for (const [opened, woken] of [twins.slice(0, 2), twins.slice(2)]) {
    await on.host.prompt(opened, 'SAY hi')
    expect(await send(lead, woken, 'SAY hi')).toMatchObject({ opened: true })
    await on.arrival(woken, 'SAY hi')
    const [byPerson, byUs] = [opened, woken].map((id) => {
      const { messages, ...request } = on.model.requestsOf(id).at(-1).body
      const own = messages.filter(({ content }) => !/^(SAY hi|\[message from|\[notice from)/.test(content))
      return JSON.parse(JSON.stringify({ ...request, own }).replaceAll(id, 'ID'))
    })
    expect(byUs).toEqual(byPerson)
    expect(byUs.model).toBe('deepseek-v4-pro')
    expect(await on.command(woken, '/permission')).toBe(await on.command(opened, '/permission'))
  }
  await on.host.rpc('session.selectModel', { sessionId: twins[3], ...current })
  await on.host.prompt(twins[3], 'the page can still switch its model')
  expect(on.model.requestsOf(twins[3]).at(-1).body.model).toBe(current.model)
})

test('handles, links and a spawned blank colleague survive; read, status and inject leave a closed one closed', async () => {
  const [lead, api, wide] = await on.team('lead', 'api', 'wide')
  await on.tool(lead, 'conversation_link', { target: 'api', name: 'backend' })
  const spawned = await on.tool(lead, 'conversation_spawn', { name: 'helper' })
  // Just before the crash, so that the host's cache still has the old title and permissions.
  await on.host.rename(api, 'renamed')
  await on.command(wide, '/permission danger-full-access')
  await on.tool(lead, 'nest_ask_session', { session: 'renamed', message: 'hi' })
  await on.host.prompt(wide, 'flush the log')
  await on.host.kill9()
  await on.host.start()
  expect(await send(lead, 'renamed', 'for later', { mode: 'inject' })).toMatchObject({ state: 'queued', opened: false })
  expect((await on.tool(lead, 'conversation_read', { target: 'backend' })).messages[0].text).toBe('Hello')
  expect(await on.tool(lead, 'conversation_status', { target: 'backend' })).toMatchObject({
    live: false,
    status: 'inactive',
    pending: 1,
    turn: 2,
  })
  expect((await send(lead, 'wide', 'hi')).state).toBe('held')
  expect(await on.tool(lead, 'nest_ask_session', { session: 'helper', message: 'SAY awake' })).toMatchObject({
    handle: spawned.handle,
    reply: 'awake',
  })
})

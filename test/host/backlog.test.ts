import { expect, test } from 'vitest'
import { FRONT } from '../../src/mail/front.ts'
import { gate, until } from '../rig/index.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()

test('a long line stays in the store, lets an interruption past, and arrives once and in order', async () => {
  const [lead, api] = await on.team('lead', 'api')
  const busy = await on.occupy(api)
  const bodies = Array.from({ length: FRONT + 8 }, (_, at) => `item ${at}.`)
  const sends = bodies.map((message) => call('conversation_send', { target: 'api', message, mode: 'queue' }))
  await on.host.prompt(lead, sends.join('\n'), { timeoutMs: 80_000 })
  const urgent = await on.tool(lead, 'conversation_send', { target: 'api', message: 'urgent', mode: 'steer' })
  await on.queued(api, FRONT + 1)
  const handed = (await on.host.history(api)).filter(({ type }) => type === 'agent/inbox/spliced')
  expect(JSON.stringify(handed).match(/\\nitem \d+\./g)).toHaveLength(FRONT)
  busy.finish()
  await on.arrival(api, bodies.at(-1))
  const received = await on.received(api, '[message from')
  expect(received.map(({ text }) => text.split('\n').at(-1))).toEqual(['urgent', ...bodies])
  expect(received[0].id).toBe(urgent.messageId)
}, 240_000)

test('text that ran out of tokens is no answer, even when somebody cuts in after it', async () => {
  const [lead, api] = await on.team('lead', 'api')
  const cutIn = gate()
  const remove = on.model.use((request) =>
    request.userTexts.some((text) => text.endsWith('\nwell?'))
      ? { text: 'let me check', finish: 'length', stall: cutIn }
      : undefined,
  )
  const asked = on.tool(lead, 'nest_ask_session', { session: 'api', message: 'well?' })
  await until(() => on.model.requestsOf(api).length === 2)
  await on.host.send(api, 'SAY something else', 'steer')
  cutIn.open()
  expect(await asked).toMatchObject({ status: 'error', reply: expect.stringContaining('ran out of output tokens') })
  remove()
})

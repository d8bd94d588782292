// Changing the config and unloading the plugin in a running host, while work is in flight.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gate, until } from '../rig/index.ts'
import { sidecarsOn } from './sidecars-support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()
const sidecars = sidecarsOn(on)

/** SQLite removes this file as its last connection closes. */
const isStoreOpen = () => existsSync(join(on.rig.home, 'huddle/huddle.db-wal'))

/** A waiting question, queued mail and a running sidecar. */
async function startWork() {
  const [lead, api, docs] = await on.team('lead', 'api', 'docs')
  const turn = await on.occupy(api)
  const asking = on.host.callTool(lead, 'nest_ask_session', { session: 'api', message: 'SAY forty-two' })
  await on.queued(api, 1)
  await on.tool(docs, 'conversation_send', { target: 'api', message: 'for your queue', mode: 'queue' })
  await on.queued(api, 2)
  const sidecar = await sidecars.start(docs, '--name slow', 'Go', 'STALL half way')
  return { lead, api, docs, turn, asking, sidecar, request: await sidecars.asked(sidecar) }
}

async function expectNothingLost({ lead, api, docs, sidecar }) {
  expect(await on.arrival(lead, 'forty-two')).toHaveLength(1)
  expect(await on.arrival(api, 'for your queue')).toHaveLength(1)
  expect(await on.received(api, 'SAY forty-two')).toHaveLength(1)
  expect(await sidecars.ended(sidecar)).toBe('interrupted')
  await on.command(docs, `/sidecar continue ${sidecar.name} Finish\nSAY finished`)
  await until(async () => (await on.command(docs, `/sidecar result ${sidecar.name}`)).includes('Answer:\nfinished'))
  await on.host.waitIdle()
  expect(on.rows("SELECT id FROM messages WHERE open AND mode != 'quiet'")).toEqual([])
}

test('a change of config takes effect at once, and loses nothing', async () => {
  const work = await startWork()
  await on.reconfigure({ config: { maxListed: 1 } }, () => work.request.signal.aborted)
  expect((await work.asking).json).toMatchObject({ status: 'running' })
  await until(() => on.isLoaded(work.docs))
  expect(await on.tool(work.docs, 'conversation_list')).toMatchObject({ more: expect.any(Number) })
  work.turn.finish()
  await expectNothingLost(work)
})

test('a background job keeps its chain through a reload', async () => {
  const [lead] = await on.team('lead')
  const startJob = (command) => call('bash', { command, description: 'job', run_in_background: true })
  await on.host.prompt(lead, startJob('sleep 601'))
  await on.host.prompt(lead, startJob('sleep 602'))
  await on.reconfigure(
    { config: { maxWakes: 77 } },
    () => on.rows('SELECT 1 FROM meta WHERE value LIKE \'%"maxWakes":77%\'').length > 0,
  )
  await until(() => on.isLoaded(lead))
  expect(await on.command(lead, '/huddle stop')).toContain('Stopped 1 background job (sleep 602).')
})

test('an answer whose tool result is logged only after a reload does not also come as a message', async () => {
  const [lead, api] = await on.team('lead', 'api')
  // The host logs a step's results in the order of its calls.
  const slow = gate()
  const remove = on.model.use(({ userTexts }) => (userTexts.includes('Take your time') ? slow : undefined))
  const step = [
    call('subagent', { description: 'Slow', prompt: 'Take your time', run_in_background: false }),
    call('nest_ask_session', { session: 'api', message: 'SAY forty-two' }),
  ]
  const turn = on.host.prompt(lead, step.join('\n'))
  const has = (where, id) => on.rows(`SELECT 1 FROM messages WHERE target = ? AND ${where}`, id).length > 0
  await until(() => has("state = 'answered'", api))
  await on.reconfigure({ config: { maxListed: 2 } }, () => has("kind = 'answer'", lead))
  await until(() => on.isLoaded(lead))
  slow.open('done')
  remove()
  expect((await turn).text).toContain('"reply":"forty-two"')
  await until(() => has("kind = 'answer' AND state = 'delivered'", lead))
  expect(await on.received(lead, 'forty-two')).toEqual([])
})

test.each([
  ['disabling the row', { disabled: true }],
  ['enabled: false', { config: { enabled: false } }],
])('%s leaves nothing running, and loading again loses nothing', async (_, off) => {
  const work = await startWork()
  expect(isStoreOpen()).toBe(true)
  await on.reconfigure(off, () => work.request.signal.aborted && !isStoreOpen())
  await work.asking
  expect(await on.isLoaded(work.docs)).toBe(false)

  // The host goes on with its own queue, unseen by us.
  work.turn.finish()
  await on.host.waitIdle()
  expect((await on.host.prompt(work.docs, 'SAY on my own')).text).toBe('on my own')
  expect(on.model.requestsOf(work.docs).at(-1).toolNames).not.toContain('conversation_send')
  expect(isStoreOpen()).toBe(false)

  await on.reconfigure({ disabled: false }, () => on.isLoaded(work.docs))
  await expectNothingLost(work)
})

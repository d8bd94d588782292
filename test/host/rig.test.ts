// The rig does what the other host tests take for granted.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { gate, launch, until } from '../rig/index.ts'

const rig = await launch({ start: false })
afterAll(() => rig.close())
const seeded = await rig.seed(3, { title: (index) => `旧 "$&" ${index}` })
const { host, model } = rig
await host.start()

const rowOf = async (id) => (await host.list()).find((row) => row.sessionId === id)
const hasStreamed = (id, text) =>
  until(async () => (await host.history(id)).some(({ data }) => data.chunk?.text === text))

test('both profiles have the packed plugin', async () => {
  expect((await rig.headless('SAY done')).trim()).toBe('done')
  for (const profile of ['web', 'headless']) {
    const manifest = JSON.parse(readFileSync(join(rig.home, 'profiles', profile, 'package.json'), 'utf8'))
    expect(manifest.dsh.profile.bundles).toContain('dsh-huddle')
  }
})

test('seeded conversations are listed newest first, and wake with their own title', async () => {
  const rows = (await host.list()).filter((row) => seeded.includes(row.sessionId))
  expect(rows.map((row) => [row.title, row.blank])).toEqual([2, 1, 0].map((index) => [`旧 "$&" ${index}`, false]))
  expect((await host.prompt(seeded[0], 'SAY awake')).text).toBe('awake')
  expect((await host.history(seeded[0])).findLast(({ type }) => type === 'session/title').data.title).toBe('旧 "$&" 0')
})

test('a conversation has its title and permission, and calls tools', async () => {
  const id = await host.conversation('Reader', { permission: 'read-only' })
  const row = await rowOf(id)
  expect([row.title, row.blank, row.projections.values.permissions.currentValue]).toEqual([
    'Reader',
    false,
    'read-only',
  ])
  expect((await host.callTool(id, 'glob', { pattern: '*' })).isError).toBe(false)
  expect((await host.callTool(id, 'no_such_tool')).isError).toBe(true)
})

test('a reply can fail before or after its first words', async () => {
  const id = await host.conversation('Failing')
  expect((await host.prompt(id, 'FAIL 400')).reason.kind).toBe('error')
  const { reason, events } = await host.prompt(id, 'BREAK let me check')
  expect(reason.kind).toBe('error')
  expect(events.filter(({ data }) => data.chunk?.text === 'let me check')).toHaveLength(1)
})

test('a stalled reply keeps its conversation busy until the gate opens', async () => {
  const id = await host.conversation('Stalling')
  const stall = gate()
  const remove = model.use(({ sessionId }) => (sessionId === id ? { text: 'thinking', stall } : undefined))
  await host.send(id, 'Go')
  await hasStreamed(id, 'thinking')
  await expect(host.waitIdle(id, { quietMs: 0, timeoutMs: 0 })).rejects.toThrow('to be idle')
  stall.open()
  await host.waitIdle(id)
  remove()
  expect((await host.history(id)).at(-1).data.reason.kind).toBe('completed')
})

test('a prompt ends when it is stopped before the first byte', async () => {
  const id = await host.conversation('Stopped')
  const turn = host.prompt(id, 'SLEEP 60000')
  await until(() => model.requestsOf(id).length === 2)
  await host.cancel(id)
  expect((await turn).reason.kind).toMatch(/^(unlogged|aborted)$/)
})

test('a killed host comes back with its conversations', async () => {
  const id = await host.conversation('Crashing')
  await host.send(id, 'STALL halfway')
  await hasStreamed(id, 'halfway')
  await host.kill9()
  await host.restart()
  expect((await host.history(id)).at(-1).data.reason.kind).toBe('interrupted')
  expect((await host.prompt(id, 'SAY back')).text).toBe('back')
})

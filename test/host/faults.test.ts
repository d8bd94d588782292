import { execFileSync } from 'node:child_process'
import { closeSync, mkdirSync, openSync, readFileSync, statSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { launch, until } from '../rig/index.ts'
import { using } from './support.ts'

const storeOf = (rig) => join(rig.home, 'huddle', 'huddle.db')

describe('a store that cannot be written', () => {
  let on
  beforeAll(async () => {
    on = using(await launch())
  })
  afterAll(() => on.rig.close())

  // The kernel refuses the write as it would on a full disk. The host's own files are smaller, and still fit.
  const limit = (bytes) => execFileSync('prlimit', ['--pid', String(on.host.pid), `--fsize=${bytes}:unlimited`])

  const fillDisk = () => limit(statSync(`${storeOf(on.rig)}-wal`).size)

  test('is private to the user', () => {
    expect([storeOf(on.rig), dirname(storeOf(on.rig))].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o600, 0o700,
    ])
  })

  test('because no file may grow: the tool says so, the person works on, and it recovers', async () => {
    const [lead, api] = await on.team('lead', 'api')
    fillDisk()
    expect(await on.refusal(lead, 'conversation_send', { target: 'api', message: 'lost?' })).toMatch(
      /Nothing was stored.*disk/,
    )
    expect((await on.host.prompt(api, 'SAY still here')).text).toBe('still here')
    limit('unlimited')
    expect((await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY back' })).reply).toBe('back')
    expect(await on.received(api, 'lost?')).toEqual([])
  })

  test('while the person presses Stop: the Stop still holds once it recovers', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    const { messageId } = await on.tool(lead, 'conversation_send', {
      target: 'api',
      message: 'held back',
      mode: 'queue',
    })
    fillDisk()
    await on.host.cancel(api)
    await on.host.waitIdle(api)
    limit('unlimited')
    await on.reaches(messageId, 'held')
    expect(await on.received(api, 'held back')).toEqual([])
  })

  test('while the person presses Stop and types on: what was queued does not run ahead of the prompt', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    const queued = { target: 'api', message: 'held back', mode: 'queue' }
    const { messageId } = await on.tool(lead, 'conversation_send', queued)
    const db = new DatabaseSync(storeOf(on.rig), { timeout: 5000 })
    onTestFinished(() => db.isOpen && db.close())
    db.exec('BEGIN IMMEDIATE')
    await on.host.cancel(api)
    await on.host.waitIdle(api)
    expect((await on.host.prompt(api, 'SAY something else')).text).toBe('something else')
    expect(await on.received(api, 'held back')).toEqual([])
    db.close()
    await on.reaches(messageId, 'held')
  })

  test('because another process has it locked: the host stays responsive, and the tool says so', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const db = new DatabaseSync(storeOf(on.rig), { timeout: 5000 })
    db.exec('BEGIN IMMEDIATE')
    const refused = on.refusal(lead, 'conversation_send', { target: 'api', message: 'locked out' })
    expect((await on.host.prompt(api, 'SAY still here')).text).toBe('still here')
    expect(await refused).toMatch(/Nothing was stored.*locked by another process/)
    db.close()
    expect((await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY back' })).reply).toBe('back')
    expect(await on.received(api, 'locked out')).toEqual([])
  })

  test('because it is locked while the host boots: huddle says so, and comes on once it is free', async () => {
    const [lead] = await on.team('lead', 'api')
    await on.host.stop()
    const db = new DatabaseSync(storeOf(on.rig), { timeout: 5000 })
    db.exec('BEGIN IMMEDIATE')
    await on.host.start()
    expect(await on.refusal(lead, 'conversation_list')).toContain('locked by another process')
    db.close()
    await until(async () => (await on.host.command(lead, '/huddle doctor')).text.includes('web, holds 1 session'))
    expect((await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY back' })).reply).toBe('back')
  })

  test('because it is read-only: the tool says so, and waiting mail wakes nobody', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    await on.tool(lead, 'conversation_send', { target: 'api', message: 'waiting', mode: 'queue' })
    await on.host.stop()
    // Root ignores file modes. SQLite treats a file as read-only when byte 18 names a later write version.
    const file = openSync(storeOf(on.rig), 'r+')
    writeSync(file, Buffer.from([3]), 0, 1, 18)
    closeSync(file)
    await on.host.start()
    expect(await on.refusal(lead, 'conversation_send', { target: 'api', message: 'hi' })).toContain('is read-only')
    expect(await on.received(api, 'waiting')).toEqual([])
  })
})

test.each([
  ['damaged', (file) => writeFileSync(file, 'not a database'.repeat(500)), /is damaged and was left untouched/],
  [
    'from a later release',
    (file) => {
      const db = new DatabaseSync(file)
      db.exec('CREATE TABLE future (x); PRAGMA application_id = 0x4875646c; PRAGMA user_version = 99')
      db.close()
    },
    /from a later release \(format 99/,
  ],
])('a store that is %s is left untouched and reported, and the person works on', async (_, make, cause) => {
  const rig = await launch({ start: false })
  onTestFinished(() => rig.close())
  mkdirSync(dirname(storeOf(rig)))
  make(storeOf(rig))
  const before = readFileSync(storeOf(rig))
  const on = using(rig, await rig.host.start())
  const [lead] = await on.team('lead')
  expect(await on.refusal(lead, 'conversation_list')).toMatch(cause)
  expect((await on.host.command(lead, '/huddle doctor')).text).toMatch(cause)
  expect(await on.tool(lead, 'bash', { command: 'echo fine', description: 'Echo' })).toContain('fine')
  await on.host.stop()
  expect(on.host.output).toMatch(cause)
  expect(readFileSync(storeOf(rig)).equals(before)).toBe(true)
})

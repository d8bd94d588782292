import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { launch, until } from '../rig/index.ts'
import { runCli } from './cli-support.ts'
import { using } from './support.ts'

let rig, fixture
beforeAll(async () => {
  rig = await launch()
  fixture = using(rig)
})
afterAll(() => rig?.close())

test('a backup of a running host restores its rules, and repeats no message that was delivered since', async () => {
  const [lead, api, web] = await fixture.team('lead', 'api', 'web')
  await fixture.command(api, '/huddle rule add --command "git push"')
  const [apiTurn] = [await fixture.occupy(api), await fixture.occupy(web)]
  const sendTask = (target, message) =>
    fixture.tool(lead, 'conversation_send', { target, message, mode: 'queue', report: true })
  await sendTask('api', 'SAY delivered after the backup')
  await sendTask('web', 'never delivered')

  expect(await runCli(rig, ['backup', 'before.db'])).toMatchObject({ code: 0, out: expect.stringContaining('Wrote') })
  const backupFile = join(rig.work, 'before.db')
  expect(await runCli(rig, ['restore', backupFile])).toMatchObject({
    code: 1,
    err: expect.stringContaining('is running'),
  })
  apiTurn.finish()
  await fixture.arrival(lead, '\ndelivered after the backup')
  await fixture.host.kill9()

  const { json } = await runCli(rig, ['restore', backupFile, '--json'])
  expect(json).toMatchObject({ quietCount: 2, failedCount: 0, replacedPath: expect.stringContaining('.replaced-') })
  const countRequests = () => [lead, api, web].map((id) => rig.model.requestsOf(id).length)
  const requestCounts = countRequests()
  await fixture.host.start()
  for (const id of [lead, api, web]) await fixture.host.prompt(id, 'next prompt')
  await fixture.host.waitIdle()
  expect(countRequests()).toEqual(requestCounts.map((count) => count + 1))
  for (const id of [lead, api]) expect(await fixture.received(id, 'delivered after the backup')).toHaveLength(1)
  expect(await fixture.received(web, 'never delivered')).toHaveLength(1)
  expect(await fixture.refusal(api, 'bash', { command: 'git push', description: 'Push' })).toContain('standing rule')
})

test('a profile with another session root leaves a message for the profile that has its target', async () => {
  const [api] = await fixture.team('api')
  await fixture.host.stop()
  const { json } = await runCli(rig, ['send', api, 'for the first profile', '--json'])
  const getIndexedAt = () => fixture.rows("SELECT value FROM meta WHERE key = 'indexedAt'")[0].value
  const indexedAt = getIndexedAt()
  const config = { root: join(rig.root, 'other-sessions') }
  const otherHost = await rig.addHost({ patch: [{ id: 'session-persistence-jsonl', config }] })
  await until(() => getIndexedAt() !== indexedAt)
  await otherHost.waitIdle()
  expect(fixture.stateOf(json.messageId)).toBe('queued')
  await Promise.all([otherHost.stop(), fixture.host.start()])
  expect(await fixture.arrival(api, 'for the first profile')).toHaveLength(1)
})

test('a running host removes text that is past keepDays from the files of the store', async () => {
  const [lead] = await fixture.team('lead', 'api')
  const { messageId } = await fixture.tool(lead, 'conversation_send', { target: 'api', message: 'expiring text' })
  await fixture.reaches(messageId, 'delivered')
  const isOnDisk = () =>
    ['', '-wal'].some((suffix) => readFileSync(join(rig.home, `huddle/huddle.db${suffix}`)).includes('expiring text'))
  expect(isOnDisk()).toBe(true)
  await fixture.reconfigure(
    { config: { keepDays: 1e-9 } },
    () => fixture.rows('SELECT 1 FROM messages WHERE id = ?', messageId).length === 0,
  )
  await until(() => !isOnDisk())
  expect(fixture.rows('SELECT DISTINCT sessionRoot FROM conversation_locations')).toEqual([{ sessionRoot: 'sessions' }])
  expect(fixture.host.output).not.toMatch(/\[huddle\]|Warning/)
})

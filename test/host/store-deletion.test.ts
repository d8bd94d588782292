import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { launch, until } from '../rig/index.ts'
import { runCli } from './cli-support.ts'
import { using } from './support.ts'

// The tests are consecutive steps on one home, which saves host boots.
let first, second, stateDir, lead, api
beforeAll(async () => {
  first = using(await launch())
  stateDir = join(first.rig.home, 'huddle')
  ;[lead, api] = await first.team('lead', 'api')
  await first.command(lead, '/huddle rule add --command "git push"')
})
afterAll(() => first?.rig.close())

const OPEN_IN_OTHER_PROCESS = /open in another dsh process/

test('a host whose run/ is deleted keeps its leases, and becomes reachable again', async () => {
  const runDirectory = join(stateDir, 'run')
  const fileNames = readdirSync(runDirectory)
  await first.host.waitIdle()
  // While it is paused it cannot recreate anything.
  process.kill(first.host.pid, 'SIGSTOP')
  try {
    rmSync(runDirectory, { recursive: true })
    expect((await runCli(first.rig, ['list'])).code).toBe(0)
    expect(first.rows('SELECT session FROM holds')).toHaveLength(2)
  } finally {
    process.kill(first.host.pid, 'SIGCONT')
  }
  await until(() => fileNames.every((name) => existsSync(join(runDirectory, name))))
  expect((await runCli(first.rig, ['ask', 'api', 'SAY reachable'])).out).toBe('reachable\n')
})

test('a host whose store is deleted refuses to send, and still takes prompts and enforces rules', async () => {
  rmSync(join(stateDir, 'huddle.db'))
  expect(await first.refusal(lead, 'conversation_send', { target: 'api', message: 'lost?' })).toMatch(
    /huddle\.db was deleted.*dsh-huddle restore/,
  )
  expect(await first.refusal(lead, 'bash', { command: 'git push', description: 'Push' })).toContain('standing rule')
  expect((await first.host.prompt(api, 'SAY still here')).text).toBe('still here')
})

test("a second host says why it is off, and does not open the first host's conversation", async () => {
  second = using(first.rig, await first.rig.addHost())
  await expect(second.host.send(api, 'second writer')).rejects.toThrow(OPEN_IN_OTHER_PROCESS)
  const [own] = await second.team('own')
  expect(await second.refusal(own, 'conversation_list')).toMatch(/huddle\.db was deleted.*Stop every dsh/)
  await expect(first.host.send(own, 'second writer')).rejects.toThrow(OPEN_IN_OTHER_PROCESS)
})

test('after the state directory is deleted, a host with a new store waits for the holder of a log to exit', async () => {
  await second.host.stop()
  rmSync(stateDir, { recursive: true })
  await second.host.start()
  await expect(second.host.send(api, 'second writer')).rejects.toThrow(OPEN_IN_OTHER_PROCESS)
  expect((await runCli(first.rig, ['send', api, 'after the deletion'])).code).toBe(0)
  await until(() => second.host.output.includes('Its mail waits'))
  expect((await first.host.prompt(api, 'SAY only writer')).text).toBe('only writer')
  // Delivery is retried with backoff: each attempt adds two to the sequence number.
  expect(second.rows('SELECT max(seq) AS seq FROM changes')[0].seq).toBeLessThan(200)

  await first.host.kill9()
  await second.host.send(api, 'next writer')
  expect(await second.arrival(api, 'after the deletion')).toHaveLength(1)
  expect((await second.host.prompt(api, 'SAY intact')).text).toBe('intact')
  const seqs = (await second.host.history(api)).map(({ seq }) => seq)
  expect(seqs).toEqual([...seqs.keys()])
})

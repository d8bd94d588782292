import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { until } from '../rig/index.ts'
import { runCli } from './cli-support.ts'
import { twoHosts } from './processes-support.ts'
import { call } from './support.ts'

// One test locks the store, which a host's background work may run into.
const on = twoHosts({}, /is locked by another process/)
const send = (from, target, message, more = {}) => on.a.tool(from, 'conversation_send', { target, message, ...more })
const pair = () => on.team([on.a, 'lead'], [on.b, 'api'])

/** The sessions that two processes competed for. Restarts are slow, so the last test checks all their logs. */
const contestedSessions = []

describe('exactly one process holds a conversation', () => {
  test('when two race to wake it', async () => {
    const closed = await on.team(...Array.from({ length: 6 }, (_, at) => [on.b, `closed ${at}`]))
    await on.b.host.stop()
    await on.revive()
    const [lead] = await on.team([on.a, 'lead'])
    const { answers } = await on.a.tool(lead, 'nest_ask_session', { sessions: closed.slice(0, 3), message: 'SAY up' })
    expect(answers.map(({ reply }) => reply)).toEqual(['up', 'up', 'up'])
    // A shell favours neither host.
    const asked = await Promise.all(closed.slice(3).map((id) => runCli(on.rig, ['ask', id, 'SAY up'])))
    expect(asked.map(({ out }) => out)).toEqual(['up\n', 'up\n', 'up\n'])
    for (const id of closed) expect(on.model.requestsOf(id)).toHaveLength(2)
    contestedSessions.push(...closed)
  })

  test('the other refuses to open it, idle or mid-turn, and names the holder', async () => {
    const [, api] = await pair()
    const refusal = new RegExp(`open in another dsh process \\(pid ${on.b.host.pid}\\)`)
    await expect(on.a.host.send(api, 'intruding')).rejects.toThrow(refusal)
    const turn = await on.b.occupy(api)
    await expect(on.a.host.send(api, 'intruding')).rejects.toThrow(refusal)
    expect((await on.a.host.history(api)).length).toBeGreaterThan(0)
    turn.finish()
    await on.b.host.waitIdle(api)
    expect(on.holderOf(api)).toBe(on.b.host.pid)
    contestedSessions.push(api)
  })

  test('neither opens it unclaimed while the store is locked', async () => {
    const [api] = await on.team([on.b, 'api'])
    await on.b.host.stop()
    await on.revive()
    const db = new DatabaseSync(join(on.rig.home, 'huddle/huddle.db'), { timeout: 5000 })
    db.exec('BEGIN IMMEDIATE')
    const opened = await Promise.allSettled([on.a, on.b].map(({ host }) => host.send(api, 'mine')))
    db.close()
    for (const { reason } of opened) expect(reason?.message).toMatch(/could not be claimed.*Try again/)
    expect((await on.a.host.prompt(api, 'SAY free')).text).toBe('free')
  })

  test('one that read the log while the other held it goes on from its true end', async () => {
    const [lead, api] = await pair()
    const turn = await on.b.occupy(api)
    await on.a.host.history(api)
    turn.finish()
    await on.b.host.prompt(api, 'SAY written later')
    await on.b.host.stop()
    expect(await on.a.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY up' })).toMatchObject({
      reply: 'up',
    })
    expect(on.model.requestsOf(api).at(-1).raw).toContain('written later')
    contestedSessions.push(api)
  })
})

describe('when the holder', () => {
  test.each(['kill9', 'stop'])('ends by %s, its asker hears and the other delivers what waited, once', async (end) => {
    const [lead, other, api] = await on.team([on.a, 'lead'], [on.a, 'other'], [on.b, 'api'])
    const asked = on.a.tool(lead, 'nest_ask_session', { session: 'api', message: 'STALL thinking' })
    await until(() => on.a.rows("SELECT 1 FROM messages WHERE target = ? AND state = 'delivered' AND open", api).length)
    for (const message of ['first waiting', 'second waiting']) await send(other, 'api', message, { mode: 'queue' })
    await on.b.host[end]()
    expect(await asked).toMatchObject({ status: 'error', reply: expect.stringMatching(/interrupted|cut off/) })
    await on.a.arrival(api, 'second waiting')
    const texts = (await on.a.received(api, ' waiting')).map(({ text }) => text.split('\n').at(-1))
    expect(texts).toEqual(['first waiting', 'second waiting'])
    expect(on.holderOf(api)).toBe(on.a.host.pid)
    contestedSessions.push(api)
  })

  test('of an asker is killed, the answer wakes that asker in the other', async () => {
    const [api, lead] = await on.team([on.a, 'api'], [on.b, 'lead'])
    const turn = await on.a.occupy(api)
    await on.b.host.send(lead, call('nest_ask_session', { session: 'api', message: 'SAY still yours' }))
    await on.a.queued(api)
    await on.b.host.kill9()
    turn.finish()
    expect(await on.a.arrival(lead, 'still yours')).toHaveLength(1)
  })

  test('is only paused, it keeps its claim and delivers when it goes on', async () => {
    const [lead, api] = await pair()
    await on.b.host.waitIdle()
    const { pid } = on.b.host
    process.kill(pid, 'SIGSTOP')
    try {
      expect(await send(lead, 'api', 'while you slept')).toMatchObject({ state: 'queued', opened: false })
      await expect(on.a.host.send(api, 'intruding')).rejects.toThrow(`pid ${pid}`)
      const doctor = await runCli(on.rig, ['doctor'])
      expect([doctor.code, doctor.out]).toEqual([2, expect.stringContaining(`${pid} does not respond`)])
      expect(on.holderOf(api)).toBe(pid)
      expect(on.model.requestsOf(api)).toHaveLength(1)
    } finally {
      process.kill(pid, 'SIGCONT')
    }
    expect(await on.b.arrival(api, 'while you slept')).toHaveLength(1)
  })
})

test('after every host restarts, each contested log loads, has no gap and takes another turn', async () => {
  expect(contestedSessions).not.toEqual([])
  await Promise.all([on.a.host.stop(), on.b.host.stop()])
  await on.a.host.start()
  for (const session of contestedSessions) {
    expect((await on.a.host.prompt(session, 'SAY sound')).text).toBe('sound')
    const seqs = (await on.a.host.history(session)).map(({ seq }) => seq)
    expect(seqs).toEqual(seqs.map((_, index) => index))
  }
})

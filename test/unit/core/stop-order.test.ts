// The order of Stop, resume and new chains, and the notices about held and undelivered messages.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { conversationOf, update } from '../../../src/directory/conversations.ts'
import { warnOfApproval } from '../../../src/mail/approvals.ts'
import { keepChain, newChain } from '../../../src/mail/chains.ts'
import { getChangeSeq } from '../../../src/mail/event-order.ts'
import { isChainStopped } from '../../../src/mail/holding.ts'
import { amend, findEnvelope, openMailFor } from '../../../src/mail/messages.ts'
import { answer, giveUp, hold } from '../../../src/mail/outcomes.ts'
import { post } from '../../../src/mail/posting.ts'
import { resumeChain, stopChain } from '../../../src/mail/release.ts'
import { route } from '../../../src/mail/routing.ts'
import { resumeLatestChains } from '../../../src/operations/control.ts'
import { scratchCore, scratchDir } from './scratch.ts'

const HOUR_MS = 3_600_000

afterEach(() => vi.useRealTimers())

async function createFixture() {
  const core = await scratchCore()
  const { store } = core
  const [lead, api, db] = await store.write(() => ['lead', 'api', 'db'].map((title) => core.add(title).id))
  const chain = newChain(lead)
  return {
    core,
    store,
    lead,
    api,
    db,
    chain,
    postMessages: (count, overrides = {}) =>
      Array.from({ length: count }, (_, index) =>
        post(core, {
          ...{ kind: 'message', sender: lead, target: api, mode: 'queue', body: `item ${index}` },
          cause: { chain, hops: 0 },
          ...overrides,
        }),
      ),
    listUnreadBodies: () => store.column('SELECT body FROM messages WHERE open AND target = ? ORDER BY seq', lead),
  }
}

test('a resume leaves a stopped chain held if a later chain has held messages', async () => {
  const { core, store, lead, chain, postMessages } = await createFixture()
  await store.write(() => {
    postMessages(1, { body: 'old plan' })
    stopChain(core, chain.id)
    const laterChain = newChain(lead, getChangeSeq(store))
    postMessages(1, { body: 'new plan', cause: { chain: laterChain, hops: 0 } })
    expect(stopChain(core, chain.id, laterChain.id)).toBe(2)
  })
  const listQueuedBodies = () => store.column("SELECT body FROM messages WHERE kind = 'message' AND state = 'queued'")
  expect(await resumeLatestChains(core, lead)).toEqual({ releasedCount: 1, hasSupersededChains: true })
  expect(listQueuedBodies()).toEqual(['new plan'])
  expect(await resumeLatestChains(core, lead)).toEqual({ releasedCount: 1, hasSupersededChains: false })
})

describe('when the clock steps', () => {
  test('a Stop holds exactly the chains that began or were resumed before it', async () => {
    const { core, store, lead, api } = await createFixture()
    const events = fc.array(fc.tuple(fc.constantFrom('start', 'stop', 'resume'), fc.constantFrom(-1, 0, 1)))
    await fc.assert(
      fc.asyncProperty(events, async (sequence) => {
        const expectedStopped = new Map()
        for (const [event, stepHours] of sequence) {
          vi.setSystemTime(Date.now() + stepHours * HOUR_MS)
          await store.record(() => {
            const [oldestId] = expectedStopped.keys()
            if (event === 'start') {
              const { id } = keepChain(store, newChain(lead))
              update(store, lead, { chain: id })
              expectedStopped.set(id, false)
            } else if (event === 'stop') {
              update(store, api, { stoppedAt: Date.now(), stopSeq: getChangeSeq(store) })
              for (const id of expectedStopped.keys()) expectedStopped.set(id, true)
            } else if (oldestId) {
              resumeChain(core, oldestId)
              expectedStopped.set(oldestId, false)
            }
          })
          for (const [id, isStopped] of expectedStopped)
            expect(isChainStopped(store, id, conversationOf(store, api))).toBe(isStopped)
        }
      }),
      { seed: 20270108, numRuns: 60 },
    )
  })

  test('a Stop from format 1 holds its chain until a resume, whatever the clock says', async () => {
    const stateDirectory = scratchDir()
    copyFileSync(new URL('../../fixtures/stores/format-1.db', import.meta.url), join(stateDirectory, 'huddle.db'))
    const core = await scratchCore(stateDirectory)
    const { store } = core
    const { id, startedAt } = store.get('SELECT * FROM chains')
    const isStoppedAt = (stoppedAt) => isChainStopped(store, id, { ...conversationOf(store, 'api'), stoppedAt })
    await store.write(() => store.run('UPDATE chains SET stopped = 0'))
    expect([isStoppedAt(startedAt - 1), isStoppedAt(startedAt + 1)]).toEqual([false, true])
    vi.setSystemTime(startedAt - HOUR_MS)
    await store.write(() => resumeChain(core, id))
    expect(isStoppedAt(startedAt + 1)).toBe(false)
  })

  test.each(['queue', 'gather'])('a queued message in mode %s is not delayed', async (mode) => {
    const { store, postMessages } = await createFixture()
    const fresh = await store.write(() => postMessages(1, { mode }))
    const idle = { running: false, inLine: [], answering: [], isAwaited: () => false }
    expect(route({ ...idle, fresh, now: Date.now() - HOUR_MS }).handovers).toHaveLength(1)
  })
})

describe('notices', () => {
  test('200 stopped messages make one notice, which a resume withdraws', async () => {
    const { core, store, api, db, chain, postMessages, listUnreadBodies } = await createFixture()
    await store.write(() => {
      postMessages(150)
      postMessages(50, { target: db, kind: 'task' })
      stopChain(core, chain.id)
      const remaining = [api, db].flatMap((id) => openMailFor(store, id)).filter(({ state }) => state === 'queued')
      for (const message of remaining) hold(core, message, 'stop')
    })
    expect(listUnreadBodies()).toEqual([expect.stringMatching(/^200 of your messages were held\..*\/huddle resume/)])
    expect(await store.write(() => resumeChain(core, chain.id))).toBe(200)
    expect(listUnreadBodies()).toEqual([])
  })

  test('a hold notice stays until the last of its messages is delivered, and each reason has its own', async () => {
    const { core, store, postMessages, listUnreadBodies } = await createFixture()
    const messages = await store.write(() => postMessages(3))
    await store.write(() => messages.map((message, index) => hold(core, message, index < 2 ? 'stop' : 'stale')))
    const deliver = (index) =>
      store.write(() => amend(store, findEnvelope(store, messages[index].id), { state: 'delivered', reason: null }))
    await deliver(0)
    expect(listUnreadBodies()).toEqual([expect.stringContaining('2 of'), expect.stringContaining('"item 2" is held')])
    await deliver(1)
    expect(listUnreadBodies()).toEqual([expect.stringContaining('"item 2" is held')])
    await deliver(2)
    expect(listUnreadBodies()).toEqual([])
  })

  test('the notice of a spent budget is withdrawn by a resume', async () => {
    const { core, store, chain, postMessages, listUnreadBodies } = await createFixture()
    await store.write(() => postMessages(1, { cause: { chain, hops: 13 } }))
    expect(listUnreadBodies()).toEqual([expect.stringContaining('are being held')])
    await store.write(() => resumeChain(core, chain.id))
    expect(listUnreadBodies()).toEqual([])
  })

  test('the notice of a pending approval is withdrawn by the answer', async () => {
    const { core, store, api, postMessages, listUnreadBodies } = await createFixture()
    const [task] = await store.write(() => postMessages(1, { kind: 'task' }))
    const waitingTarget = { ...conversationOf(store, api), approvalSince: Date.now() - HOUR_MS }
    await store.write(() => warnOfApproval(core, waitingTarget).map((change) => change()))
    expect(listUnreadBodies()).toEqual([expect.stringContaining('approval')])
    await store.write(() => answer(core, findEnvelope(store, task.id), 'done', 0))
    expect(listUnreadBodies()).toEqual(['done'])
  })

  test('200 undeliverable messages make one notice that spends one wake', async () => {
    const { core, store, postMessages, listUnreadBodies } = await createFixture()
    await store.write(() => postMessages(200).map((message) => giveUp(core, message, 'undeliverable', 'Archived.')))
    expect(listUnreadBodies()).toEqual([
      expect.stringMatching(/^200 of your messages were not delivered\. Archived\.\n"item 0"\n.*\nand 180 more$/s),
    ])
    expect(store.value('SELECT wakes FROM chains')).toBe(201)
  })

  test('undeliverable tasks after the first share a notice that gives their ids', async () => {
    const { core, store, postMessages, listUnreadBodies } = await createFixture()
    const tasks = await store.write(() => postMessages(200, { kind: 'task' }))
    await store.write(() => tasks.map((task) => giveUp(core, task, 'undeliverable', 'Archived.')))
    expect(listUnreadBodies()).toEqual([
      'Archived.',
      expect.stringMatching(`^199 of .*\n"item 1" \\(${tasks[1].id}\\)`),
    ])
  })
})

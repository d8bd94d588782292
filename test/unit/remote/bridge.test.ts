import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from '@nats-io/transport-node'
import { expect, test, vi } from 'vitest'
import { conversationOf, remember, update } from '../../../src/directory/conversations.ts'
import { findChain } from '../../../src/mail/chains.ts'
import { answer } from '../../../src/mail/outcomes.ts'
import { resumeChain, stopChain } from '../../../src/mail/release.ts'
import { awaitedBy, endOrphanedWaits } from '../../../src/mail/waits.ts'
import { claimName } from '../../../src/operations/remote.ts'
import { MAX_REPLY } from '../../../src/remote/frames.ts'
import { inquire } from '../../../src/remote/inquiries.ts'
import { enqueue } from '../../../src/remote/packets.ts'
import { NOT_SHARED } from '../../../src/remote/side.ts'
import { readMeta, writeMeta } from '../../../src/store/meta.ts'
import { until } from '../../rig/until.ts'
import { bodies, confirmed, machines, node, server } from './cluster.ts'

test('the largest message and a much larger answer cross a server that takes 1 MB', async () => {
  const [a, b] = await machines('a', 'b')
  // JSON takes six bytes for each of these.
  const body = '\x01'.repeat(256 * 1024)
  for (const reply of ['答😀'.repeat(400_000), 'x'.repeat(MAX_REPLY + 1)]) {
    const { id } = await a.post(a.own.id, b.own.far, { kind: 'task', body })
    const question = await b.reaches(id, 'queued')
    expect(question.body === body).toBe(true)
    await b.store.write(() => answer(b, question, reply, 0))
    const heard = (await a.reaches(id, 'answered')).reply
    if (reply.length <= MAX_REPLY) expect(heard === reply).toBe(true)
    else expect(heard.slice(-80)).toContain('cut here')
  }
  await confirmed(a, b)
  for (const { store } of [a, b])
    expect(store.all('SELECT 1 FROM crossings UNION SELECT 1 FROM packets_in')).toEqual([])
})

test('mail keeps its order and arrives once while the server and the receiver keep dying', async () => {
  const [a, b] = await machines('a', 'b')
  const sent = []
  for (let round = 0; round < 4; round++) {
    for (let count = 0; count < 40; count++)
      await a.post(a.own.id, b.own.far, { body: `${sent.push(`${sent.length + 1}`)}` })
    await until(() => bodies(b).length > round * 40)
    if (round % 2) await b.connect(server)
    else await server.kill9().then(server.start)
  }
  await until(() => bodies(b).length >= sent.length)
  await confirmed(a, b)
  expect(bodies(b)).toEqual(sent)
})

test('a server that loses its data loses no mail and no listing', async () => {
  const [a, b] = await machines('a', 'b')
  await b.disconnect()
  const later = await a.add()
  await a.post(a.own.id, b.own.far)
  await until(() => a.store.get('SELECT 1 FROM published WHERE id = ?', later.id))
  await server.kill9()
  server.wipe()
  await server.start()
  await b.connect(server)
  await b.sees(later.far)
  await confirmed(a)
  expect(bodies(b)).toEqual(['hello'])
})

test('the server keeps mail for a machine that returns after its sender has left', async () => {
  const [a, b] = await machines('a', 'b')
  await b.disconnect()
  const { id } = await a.post(a.own.id, b.own.far)
  await a.disconnect()
  await server.kill9().then(server.start)
  await b.connect(server)
  await b.reaches(id, 'queued')
})

test('an id does not reach what is not shared, by mail, status or watch', async () => {
  const [a, b] = await machines('a', 'b')
  const secret = await b.add({ cwd: '/shared/inside' })
  const before = b.store.all('SELECT * FROM links')
  for (const id of [secret.id, 'session-nobody']) {
    const far = `${id}@b`
    await a.store.write(() => remember(a.store, far, { kind: 'remote', handle: far, blank: 0 }))
    const sent = await a.post(a.own.id, far)
    expect((await a.reaches(sent.id, 'undeliverable')).reason).toBe(NOT_SHARED)
    await expect(inquire(a, conversationOf(a.store, far), 6, new AbortController().signal)).rejects.toThrow(NOT_SHARED)
    await a.store.write(() => {
      a.store.run("INSERT INTO watches VALUES (?, ?, ?, 'done', NULL, NULL, 0, 0, 0)", `watch-${id}`, a.own.id, far)
      a.store.announce('watches', a.own.id)
    })
    await until(() => a.store.get('SELECT 1 FROM watches_out WHERE target = ?', far))
  }
  await confirmed(a)
  expect(b.store.all('SELECT 1 FROM watches UNION SELECT 1 FROM messages')).toEqual([])
  expect(b.store.all('SELECT * FROM links')).toEqual(before)
})

test('a workspace that is no longer shared leaves the listing, and its answer stays at home', async () => {
  const [a, b] = await machines('a', 'b')
  const { id } = await a.post(a.own.id, b.own.far, { kind: 'task' })
  const question = await b.reaches(id, 'queued')
  await b.connect(server, { share: [] })
  await until(() => conversationOf(a.store, b.own.far).gone)
  expect(conversationOf(a.store, b.own.far)).toMatchObject({ title: '', cwd: '' })
  await b.store.write(() => answer(b, question, 'private', 0))
  expect(await a.reaches(id, 'failed')).toMatchObject({ reply: null, reason: NOT_SHARED })
})

test('a watch on a conversation here stays here, whatever its id looks like', async () => {
  const [a, b] = await machines('a', 'b')
  await a.store.write(() => {
    remember(a.store, 'job@night shift', { blank: 0 })
    for (const target of ['job@night shift', b.own.far])
      a.store.run("INSERT INTO watches VALUES (?1, ?2, ?1, 'done', NULL, NULL, 0, 0, 0)", target, a.own.id)
    a.store.announce('watches', a.own.id)
  })
  await until(() => a.store.get('SELECT 1 FROM watches_out'))
  expect(a.store.column('SELECT target FROM watches_out')).toEqual([b.own.far])
})

test('ids and titles stay text', async () => {
  const [a, b] = await machines('a', 'b')
  const id = 'a.*.id'
  await b.store.write(() => remember(b.store, id, { cwd: '/shared', blank: 0, title: 'x\r\nPUB y 0\x1b[2J > *' }))
  await a.sees(`${id}@b`)
  expect(conversationOf(a.store, `${id}@b`).title).toBe('x PUB y 0 [2J > *')
  await b.reaches((await a.post(a.own.id, `${id}@b`)).id, 'queued')
})

test('an outside caller can write to another machine and be replied to', async () => {
  const [a, b] = await machines('a', 'b')
  const shell = 'outside:终端'
  await a.store.write(() => remember(a.store, shell, { kind: 'outside', handle: shell, blank: 0 }))
  await a.store.write(() => a.store.run("INSERT INTO links VALUES (?, ?, 'n', 'n', '', 0)", shell, b.own.far))
  await b.reaches((await a.post(shell, b.own.far)).id, 'queued')
  await a.reaches((await b.post(b.own.id, `${shell}@a`)).id, 'queued')
})

test('a ring through three machines and an unshared conversation is refused where it would close', async () => {
  const [a, b, c] = await machines('a', 'b', 'c')
  const [secret, other] = [await b.add({ cwd: '/secret' }), await b.add()]
  await c.sees(other.far)
  // The last wait begins first, so the others reach c as changes to it.
  await c.reaches((await b.ask(other.id, c.own.far)).id, 'queued')
  await b.ask(secret.id, other.id)
  await b.ask(b.own.id, secret.id)
  await a.ask(a.own.id, b.own.far)
  await until(() => awaitedBy(c.store, a.own.far).length > 0)
  const ring = [c.own.handle, `${a.own.handle}@a`, `${b.own.handle}@b`, `${other.handle}@b`, c.own.handle]
  await expect(c.ask(c.own.id, a.own.far)).rejects.toThrow(ring.join(' → '))
})

test("a wait is known again after the target's bridge has restarted", async () => {
  const [a, b] = await machines('a', 'b')
  await b.reaches((await a.ask(a.own.id, b.own.far)).id, 'queued')
  await b.disconnect()
  await endOrphanedWaits(b, { includingOwn: true })
  expect(awaitedBy(b.store, a.own.far)).toEqual([])
  await b.connect(server)
  await until(() => awaitedBy(b.store, a.own.far).includes(b.own.id))
})

test('a ring that three machines close at once is broken', async () => {
  const all = await machines('a', 'b', 'c')
  const asked = await Promise.all(all.map((one, at) => one.ask(one.own.id, all[(at + 1) % 3].own.far)))
  await until(() => all.some((one, at) => one.message(asked[at].id).reason?.includes('ring of waits')))
})

test('a stop and a resume are passed on to every machine that the chain has reached', async () => {
  const [a, b, c] = await machines('a', 'b', 'c')
  const { id, chain } = await a.post(a.own.id, b.own.far)
  await b.reaches(id, 'queued')
  const onward = await b.post(b.own.id, c.own.far, { cause: { chain: findChain(b.store, chain), hops: 2 } })
  await c.reaches(onward.id, 'queued')
  await a.store.write(() => stopChain(a, chain))
  await c.reaches(onward.id, 'held')
  await c.store.write(() => resumeChain(c, chain))
  await a.reaches(id, 'queued')
  await confirmed(a, b, c)
  expect([a, b, c].map(({ store }) => findChain(store, chain).stopped)).toEqual([0, 0, 0])
  expect(a.store.all("SELECT 1 FROM messages WHERE kind = 'notice'")).toHaveLength(1)
})

test.each([-30, 30])(
  "a sender's clock that is %d hours off makes mail neither stale nor proof against Stop",
  async (hours) => {
    const [a, b] = await machines('a', 'b')
    await b.disconnect()
    const now = Date.now
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + hours * 3_600_000)
    await a.connect(server)
    const started = (ago) => ({
      cause: { chain: { id: `chain${ago}`, origin: a.own.id, startedAt: Date.now() - ago }, hops: 1 },
    })
    const [early, late] = [
      await a.post(a.own.id, b.own.far, started(120_000)),
      await a.post(a.own.id, b.own.far, started(0)),
    ]
    await a.disconnect()
    clock.mockRestore()
    await b.store.write(() => update(b.store, b.own.id, { stoppedAt: Date.now() - 60_000 }))
    await b.connect(server)
    expect(Math.abs((await b.reaches(late.id, 'queued')).queuedAt - Date.now())).toBeLessThan(30_000)
    expect(b.message(early.id)).toMatchObject({ state: 'held', reason: 'stop' })
  },
)

test('a second machine of one name is refused, until the first is off and the person claims the name', async () => {
  const [a, b] = await machines('a', 'b')
  const [twin, copy] = [await node('b'), await node('b')]
  await copy.store.write(() => writeMeta(copy.store, 'storeId', readMeta(b.store, 'storeId')))
  for (const other of [twin, copy]) {
    expect((await other.connect(server)).problem).toContain('that is online is called b')
    await other.disconnect()
  }
  await b.disconnect()
  const { id } = await a.post(a.own.id, b.own.far)
  expect((await twin.connect(server)).problem).toContain('/huddle claim')
  const heir = await twin.add({ handle: b.own.handle })
  await claimName(twin.store)
  await a.reaches(id, 'undeliverable')
  await a.sees(heir.far)
  expect(conversationOf(a.store, b.own.far).gone).toBe(1)
  await twin.reaches((await a.post(a.own.id, heir.far)).id, 'queued')
})

test('junk on the wire is ignored, and mail goes on', async () => {
  const [a, b] = await machines('a', 'b')
  const client = await connect({ servers: server.url })
  for (const subject of ['huddle.mail.b.a', 'huddle.mail.b.Z', 'huddle.directory.a.x', 'huddle.directory.z.card'])
    await client.request(subject, '{"store":1}\n\xff')
  await client.close()
  await a.store.write(() => enqueue(a.store, 'b', { type: 'from a later release' }))
  await b.reaches((await a.post(a.own.id, b.own.far)).id, 'queued')
  expect(b.link().link).toBe('up')
})

test('idle bridges say nothing and do not look at their stores', async () => {
  const [a, b] = await machines('a', 'b')
  await b.reaches((await a.post(a.own.id, b.own.far)).id, 'queued')
  await confirmed(a, b)
  const client = await connect({ servers: server.url })
  const heard = client.subscribe('>')
  const spies = [a, b].flatMap(({ store }) => ['all', 'get', 'run'].map((method) => vi.spyOn(store, method)))
  const activity = () => spies.reduce((sum, spy) => sum + spy.mock.calls.length, heard.getReceived())
  await until(
    async () => {
      const before = activity()
      await sleep(1500)
      return activity() === before
    },
    { timeoutMs: 10_000 },
  )
  await client.close()
})

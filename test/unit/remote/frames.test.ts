import { randomUUID } from 'node:crypto'
import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { newMessageId } from '../../../src/mail/messages.ts'
import { takeFrame } from '../../../src/remote/exchange.ts'
import { decode, encode, FRAME } from '../../../src/remote/frames.ts'
import { enqueue, MAX_FRAME_BYTES, nextPacket, PACKET_BYTES, takePacket } from '../../../src/remote/packets.ts'
import { writeMeta } from '../../../src/store/meta.ts'
import { saveWatch } from '../../../src/watches/watches.ts'
import { SHARED, startNode } from './node.ts'

const [ours, theirs] = [randomUUID(), randomUUID()]
let node
let side
let open
let secret
let local

beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  node = await startNode('b')
  side = { ...node, machine: 'b', storeId: ours, trust: 'workspace-write', skewMs: 0 }
  await node.store.write(() => writeMeta(node.store, 'share', JSON.stringify([SHARED])))
  ;[open, secret] = [await node.add(), await node.add({ cwd: '/secret' })]
  local = await node.post(open.id, secret.id, { kind: 'task' })
})
afterAll(() => node.close())

const facts = { handle: 'amber-otter', title: 't', cwd: '/', archived: false, status: 'idle', approvalSince: null }
const sender = { store: theirs, id: 'session-1', facts: { ...facts, chain: null, createdAt: 1, activeAt: 1 } }
const chain = { id: 'c', startedAt: 1, stopped: false, version: 0 }
const mail = (more = {}) => ({
  ...{ type: 'mail', id: newMessageId(), kind: 'question', sender, target: open.id, mode: 'queue', body: 'hi', chain },
  sandbox: null,
  ...{ hops: 1, held: null, question: null, watched: false, queuedAt: Date.now(), delayMs: 0, wait: [], ...more },
})
const take = (frame, from = 'a') => node.store.record(() => takeFrame(side, from, FRAME.parse(frame)))

test('no bytes make the reader throw or yield a frame', async () => {
  const head = fc.constantFrom('', '{}\n', `{"store":"${theirs}","seq":1,"more":false}\n`)
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc.json().map((json) => Buffer.from(json)),
  )
  const property = fc.asyncProperty(head, bytes, async (first, rest) => {
    const packet = Buffer.concat([Buffer.from(first), rest])
    const { received } = await node.store.record(() => takePacket(node.store, ours, randomUUID(), packet))
    expect(received?.frame).toBeUndefined()
  })
  await fc.assert(property, { seed: 6, numRuns: 500 })
})

test('no frame, however changed, throws or touches what is not shared', async () => {
  const id = newMessageId()
  const watches = [{ id: 'w', events: ['done'], wake: true, once: true }]
  const samples = () => [
    mail(),
    mail({ id }),
    { type: 'report', id: local.id, state: 'answered', reply: 'forged' },
    { type: 'wish', id: local.id, withdrawn: true },
    {
      type: 'wait',
      id,
      wait: [
        [`${secret.id}@b`, `${open.id}@b`],
        ['session-1@a', `${secret.id}@b`],
      ],
    },
    { type: 'chain', chain: { ...chain, id: local.chain, stopped: true, version: 9 } },
    { type: 'watches', watcher: sender, target: open.id, watches },
    { type: 'spent', id: 'w' },
  ]
  const paths = (value, path = []) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : []
  const telling = [
    secret.id,
    open.id,
    local.id,
    `${local.id}-answer`,
    '',
    ' ',
    'notice',
    'quiet',
    'stop',
    -1,
    2 ** 53,
    undefined,
  ]
  const value = fc.oneof(fc.constantFrom(...telling), fc.jsonValue({ maxDepth: 1 }), fc.string({ unit: 'binary' }))
  let taken = 0
  const property = fc.asyncProperty(fc.nat(7), fc.nat(), value, async (which, where, changed) => {
    const sample = structuredClone(samples()[which])
    const path = paths(sample).at(where % paths(sample).length)
    path.slice(0, -1).reduce((part, key) => part[key], sample)[path.at(-1)] = changed
    const frame = decode(FRAME, encode(sample))
    if (frame && ++taken) await take(frame)
  })
  await fc.assert(property, { seed: 6, numRuns: 3000 })
  expect(taken).toBeGreaterThan(200)
  const { store } = node
  expect(store.all('SELECT id, state FROM messages WHERE target = ?', secret.id)).toEqual([
    { id: local.id, state: 'queued' },
  ])
  for (const table of ['watches', 'remote_waits'])
    expect(store.all(`SELECT * FROM ${table} WHERE target = ?`, secret.id)).toEqual([])
  expect(
    store.all(
      "SELECT id FROM messages WHERE sender LIKE '%@a' AND kind != 'notice' AND sandbox IS NOT 'workspace-write'",
    ),
  ).toEqual([])
})

test('a third machine has no say in a message, and a notice that nobody expects stays out', async () => {
  const [sent, notice] = [mail(), mail({ kind: 'notice', mode: 'steer' })]
  await take(sent, 'c')
  await take({ type: 'wish', id: sent.id, withdrawn: true }, 'd')
  await take(notice, 'c')
  expect([node.message(sent.id).state, node.message(notice.id)]).toEqual(['queued', undefined])
})

test.each([
  [null, 'workspace-write'],
  ['read-only', 'read-only'],
  ['danger-full-access', 'workspace-write'],
])('a sender that says it has %s counts as %s', async (sandbox, counted) => {
  const sent = mail({ sandbox })
  await take(sent, 'g')
  expect(node.message(sent.id).sandbox).toBe(counted)
})

test('a message past 256 KB is refused to its sender', async () => {
  const large = mail({ body: '长'.repeat(100_000) })
  await take(large, 'e')
  expect(node.message(large.id)).toBeUndefined()
  expect(String(nextPacket(node.store, ours, 'e', 0).bytes)).toMatch(/undeliverable.*256 KB/)
})

test('packets that repeat give each frame once, in order', async () => {
  const { store } = node
  const property = fc.asyncProperty(
    fc.array(fc.nat(3), { maxLength: 4 }),
    fc.array(fc.nat(9)),
    async (sizes, rewinds) => {
      const machine = randomUUID()
      const frames = sizes.map((size) => ({
        type: 'report',
        id: newMessageId(),
        state: 'answered',
        reply: '答'.repeat(size * 70_000),
      }))
      await store.record(() => frames.map((frame) => enqueue(store, machine, frame)))
      const packets = []
      for (let next = nextPacket(store, theirs, machine, 0); next; next = nextPacket(store, theirs, machine, next.seq))
        packets.push(next.bytes)
      const arrivals = [...rewinds.flatMap((upTo) => packets.slice(0, upTo)), ...packets]
      const taken = await store.record(() =>
        arrivals.flatMap((bytes) => takePacket(store, ours, machine, bytes).received?.frame ?? []),
      )
      expect(taken).toEqual(frames)
    },
  )
  await fc.assert(property, { seed: 6, numRuns: 15 })
})

test('a frame that never ends cannot fill the store', async () => {
  const piece = (seq) =>
    Buffer.concat([encode({ store: theirs, seq, more: true }), Buffer.from('\n'), Buffer.alloc(PACKET_BYTES)])
  for (let seq = 1; seq < 80; seq++) await node.store.record(() => takePacket(node.store, ours, 'f', piece(seq)))
  expect(node.store.value("SELECT sum(length(bytes)) FROM packets_in WHERE machine = 'f'")).toBe(MAX_FRAME_BYTES)
})

test("a watch's notice carries its sender's permissions unless the watcher chose that sender", async () => {
  const watcher = await node.add()
  const addWatch = (target) =>
    node.store.write(() =>
      saveWatch(node.store, {
        id: target,
        watcher: watcher.id,
        target,
        events: ['done'],
        wake: true,
        once: false,
        createdAt: 1,
      }),
    )
  async function receiveNotice() {
    const notice = mail({ kind: 'notice', target: watcher.id, mode: 'gather', watched: true, sandbox: 'read-only' })
    await take(notice, 'w')
    return node.message(`${notice.id}-watch`)
  }
  // Its message links the sender to the watcher, and so puts it under `*`.
  await take(mail({ kind: 'message', target: watcher.id }), 'w')
  await addWatch('*')
  expect((await receiveNotice()).sandbox).toBe('read-only')
  await addWatch('session-1@w')
  expect((await receiveNotice()).sandbox).toBeNull()
})

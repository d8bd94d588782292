// Other releases are fakes: a trigger rewrites the frames that the current code enqueues.
import { expect, test } from 'vitest'
import { conversationOf } from '../../../src/directory/conversations.ts'
import { answer } from '../../../src/mail/outcomes.ts'
import { PERMISSIONS } from '../../../src/ports/permissions.ts'
import { inquire } from '../../../src/remote/inquiries.ts'
import { enqueue } from '../../../src/remote/packets.ts'
import { until } from '../../rig/until.ts'
import { bodies, confirmed, machines, server } from './cluster.ts'

let triggerCount = 0
const createTrigger = ({ store }, definition) =>
  store.write(() => store.run(`CREATE TEMP TRIGGER fake${triggerCount++} ${definition}`))

const rewriteFrames = (node, search, replacement) =>
  createTrigger(
    node,
    `AFTER INSERT ON packets_out BEGIN UPDATE packets_out
     SET bytes = CAST(replace(CAST(bytes AS TEXT), '${search}', '${replacement}') AS BLOB) WHERE seq = new.seq; END`,
  )
const setVersion2 = (node) => rewriteFrames(node, '{"version":1,', '{"version":2,')

/** Truncates each buffered chunk, so that a frame of several packets is not JSON. */
const corruptChunks = (node) =>
  createTrigger(node, "AFTER INSERT ON packets_in BEGIN UPDATE packets_in SET bytes = x'00' WHERE seq = new.seq; END")

/** Returns a function that lists the types of the frames that `node` has enqueued since. */
async function recordFrameTypes(node) {
  await node.store.write(() => node.store.run('CREATE TEMP TABLE frame_types (type TEXT)'))
  await createTrigger(
    node,
    "AFTER INSERT ON packets_out BEGIN INSERT INTO frame_types VALUES (CAST(new.bytes AS TEXT) ->> 'type'); END",
  )
  return () => node.store.column('SELECT type FROM frame_types')
}

const waitForMessage = ({ store, own }, kind) =>
  until(() => store.get('SELECT body, mode FROM messages WHERE target = ? AND kind = ?', own.id, kind))

const VERSION_REASON = 'Machine b rejected a frame from a: the frame has version 2, expected 1. Update dsh-huddle on b.'

test('the sender of a message, task, status request or watch in a later version learns why it failed', async () => {
  const [a, b] = await machines('a', 'b')
  await setVersion2(a)
  const { id } = await a.post(a.own.id, b.own.far)
  expect(await waitForMessage(a, 'notice')).toEqual({
    mode: 'gather',
    body: `Your message "hello" was not delivered. ${VERSION_REASON}`,
  })
  expect([a.message(id).state, bodies(b)]).toEqual(['undeliverable', []])

  await a.post(a.own.id, b.own.far, { kind: 'task' })
  expect((await waitForMessage(a, 'failure')).body).toBe(VERSION_REASON)

  const progress = await inquire(a, conversationOf(a.store, b.own.far), 6, new AbortController().signal)
  expect(progress).toEqual({ note: VERSION_REASON })

  await a.store.write(() => {
    a.store.run("INSERT INTO watches VALUES ('watch-1', ?, ?, 'done', NULL, NULL, 1, 0, 0)", a.own.id, b.own.far)
    a.store.announce('watches', a.own.id)
  })
  expect(await until(() => a.store.get("SELECT mode, body FROM messages WHERE body LIKE '%watch-1%'"))).toEqual({
    mode: 'gather',
    body: `Your watches on b (watch-1) may not fire. ${VERSION_REASON}`,
  })
})

test('an answer in a later version fails its question, and its author is notified', async () => {
  const [a, b] = await machines('a', 'b')
  const question = await a.reaches((await b.post(b.own.id, a.own.far, { kind: 'task' })).id, 'queued')
  await setVersion2(a)
  await a.store.write(() => answer(a, question, 'the answer', 0))
  expect((await waitForMessage(b, 'failure')).body).toBe(`Its outcome is unknown. ${VERSION_REASON}`)
  await until(() => a.store.get('SELECT 1 FROM messages WHERE body LIKE ?', `Your answer to ${question.id} was not%`))
  await confirmed(a, b)
})

test('a message or an answer that is not JSON on arrival fails by its packet number', async () => {
  const [a, b] = await machines('a', 'b')
  const text = '\x01'.repeat(200_000)
  const reason = /^Machine b rejected a frame from a: the frame is invalid/
  await corruptChunks(b)
  const { id } = await a.post(a.own.id, b.own.far, { body: text })
  expect((await a.reaches(id, 'undeliverable')).reason).toMatch(reason)

  const question = await a.reaches((await b.post(b.own.id, a.own.far, { kind: 'task' })).id, 'queued')
  await a.store.write(() => answer(a, question, text, 0))
  expect((await b.reaches(question.id, 'failed')).reason).toMatch(reason)
})

test('an exception while handling a frame fails its message without revealing the cause', async () => {
  const [a, b] = await machines('a', 'b')
  await createTrigger(b, "BEFORE INSERT ON crossings BEGIN SELECT RAISE(ABORT, 'private detail'); END")
  const { id } = await a.post(a.own.id, b.own.far)
  expect((await a.reaches(id, 'undeliverable')).reason).toBe(
    'Machine b rejected a frame from a with error code "internal". Run /huddle doctor on b for the cause.',
  )
  expect(b.message(id)).toBeUndefined()
})

test('a frame without a version is read, and an invalid one is answered with a report', async () => {
  const [a, b] = await machines('a', 'b')
  await rewriteFrames(a, '{"version":1,', '{')
  await rewriteFrames(a, '"mode":"steer"', '"mode":"unknown"')
  const listFrameTypes = await recordFrameTypes(b)
  await b.reaches((await a.post(a.own.id, b.own.far)).id, 'queued')
  const { id } = await a.post(a.own.id, b.own.far, { mode: 'steer' })
  expect((await a.reaches(id, 'undeliverable')).reason).toContain('field "mode" is invalid')
  expect(listFrameTypes()).toEqual(['report'])
})

test("machines that cannot read each other's rejections exchange only one", async () => {
  const [a, b] = await machines('a', 'b')
  const listFrameTypes = await Promise.all([a, b].map(recordFrameTypes))
  for (const node of [a, b]) await rewriteFrames(node, '"code":', '"renamed":')
  await a.store.write(() => enqueue(a.store, 'b', { type: 'unknown' }))
  await confirmed(a, b)
  expect(listFrameTypes.map((list) => list())).toEqual([['unknown'], ['rejection']])
})

test('a rejection from a later version is read, and names this machine as the one to update', async () => {
  const [a, b] = await machines('a', 'b')
  await rewriteFrames(a, '"mode":"queue"', '"mode":"removed"')
  await setVersion2(b)
  await rewriteFrames(b, '"code":"invalid"', '"code":"version"')
  const { id } = await a.post(a.own.id, b.own.far)
  expect((await a.reaches(id, 'undeliverable')).reason).toContain('version 1, expected 2. Update dsh-huddle on a.')
})

test.each([
  ['current', '"permissions":', PERMISSIONS],
  // It ignores `permissions`, and drops a frame whose `sandbox` is not one of its three modes.
  [
    'previous',
    '"unknown":',
    ['read-only', 'workspace-write', 'read-only', 'workspace-write', 'workspace-write', 'danger-full-access'],
  ],
])('a receiver on the %s release accepts every permission level', async (_release, fieldName, expected) => {
  const [a, b] = await machines('a', 'b')
  await b.connect(server, { trust: 'danger-full-access' })
  await rewriteFrames(a, '"permissions":', fieldName)
  const received = []
  for (const sandbox of PERMISSIONS) {
    const { id } = await a.post(a.own.id, b.own.far, { sandbox })
    received.push((await b.reaches(id, 'queued')).sandbox)
  }
  expect(received).toEqual(expected)
})

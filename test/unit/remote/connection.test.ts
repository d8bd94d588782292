// A laptop's failure modes: a connection that goes silent, and a wall clock that steps.
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { jetstreamManager } from '@nats-io/jetstream'
import { connect as connectNats } from '@nats-io/transport-node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Link } from '../../../src/remote/link.ts'
import { until } from '../../rig/until.ts'
import { bodies, confirmed, machines, server } from './cluster.ts'

const HEARTBEAT_MS = 150
const HOUR_MS = 3_600_000

/** A loopback proxy in front of the test's nats-server. */
async function startProxy() {
  const socketPairs = []
  let receivedText = ''
  const listener = createServer((client) => {
    const upstream = connect(server.port, '127.0.0.1')
    socketPairs.push({ client, upstream })
    for (const socket of [client, upstream]) socket.on('error', () => {})
    receivedText = ''
    upstream.on('data', (bytes) => {
      receivedText += bytes
    })
    client.pipe(upstream).pipe(client)
  })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    listener.close()
    for (const { client } of socketPairs) client.destroy()
  })
  return {
    url: `127.0.0.1:${listener.address().port}`,
    /** On the latest connection. */
    countHeartbeats: () => receivedText.split('100 Idle Heartbeat').length - 1,
    /** As during a suspend: the server drops the connection, and the client receives no packet that says so. */
    dropSilently() {
      for (const { client, upstream } of socketPairs) {
        client.unpipe().pause()
        upstream.unpipe().destroy()
      }
    },
  }
}

function stepClock(stepMs) {
  const getTime = Date.now
  return vi.spyOn(Date, 'now').mockImplementation(() => getTime() + stepMs)
}

test('delivery resumes after the connection goes silent', async () => {
  const [a, b] = await machines('a', 'b')
  const proxy = await startProxy()
  await b.connect(proxy, {}, HEARTBEAT_MS)
  await b.reaches((await a.post(a.own.id, b.own.far, { body: 'before' })).id, 'queued')
  await confirmed(a)
  // One connection receives this many only if heartbeats reset its timeout.
  await until(() => proxy.countHeartbeats() > 12)
  proxy.dropSilently()
  await b.reaches((await a.post(a.own.id, b.own.far, { body: 'after' })).id, 'queued')
  expect(bodies(b)).toEqual(['before', 'after'])
})

test('delivery resumes after the server loses the consumer', async () => {
  const [a, b] = await machines('a', 'b')
  await b.connect(server, {}, HEARTBEAT_MS)
  await b.reaches((await a.post(a.own.id, b.own.far, { body: 'before' })).id, 'queued')
  const client = await connectNats({ servers: server.url })
  await (await jetstreamManager(client)).consumers.delete('HUDDLE_MAIL', 'b')
  await client.close()
  await b.reaches((await a.post(a.own.id, b.own.far, { body: 'after' })).id, 'queued')
  expect(bodies(b)).toEqual(['before', 'after'])
})

test('a silent connection ends although the clock stepped back', async () => {
  const proxy = await startProxy()
  const link = await Link.open({ servers: [proxy.url], machine: 'a' }, HEARTBEAT_MS)
  await link.prepare()
  await link.readMail(async () => {})
  proxy.dropSilently()
  stepClock(-HOUR_MS)
  expect((await link.ended).message).toBe('no heartbeat from HUDDLE_MAIL for 600 ms')
})

test.each([-30, 30])('a clock step of %d hours during a connection does not change the age of mail', async (hours) => {
  const [a, b] = await machines('a', 'b')
  await b.disconnect()
  const clock = stepClock(hours * HOUR_MS)
  const { id } = await a.post(a.own.id, b.own.far)
  const getFrame = () => a.store.value('SELECT CAST(bytes AS TEXT) FROM packets_out')
  const frame = JSON.parse(await until(getFrame))
  clock.mockRestore()
  expect(frame.id).toBe(id)
  // The server's clock is the real one.
  for (const time of [frame.queuedAt, frame.chain.startedAt]) expect(Math.abs(time - Date.now())).toBeLessThan(HOUR_MS)
})

test('a store that is restored after the clock stepped back loses no mail', async () => {
  const [a, b] = await machines('a', 'b')
  const clock = stepClock(HOUR_MS)
  for (const node of [a, b]) await node.connect(server)
  await b.reaches((await a.post(a.own.id, b.own.far, { body: '1' })).id, 'queued')
  await confirmed(a, b)
  await a.disconnect()
  clock.mockRestore()
  // The packet counter of a backup from before the first message.
  await a.store.write(() => a.store.run("DELETE FROM sqlite_sequence WHERE name = 'packets_out'"))
  for (const body of ['2', '3']) await a.post(a.own.id, b.own.far, { body })
  await a.connect(server)
  await until(() => bodies(b).length === 3)
  await confirmed(a, b)
  expect(bodies(b)).toEqual(['1', '2', '3'])
})

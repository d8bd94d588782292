import { once } from 'node:events'
import { readdirSync, rmSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import * as fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { CALL_NAMES } from '../../src/api/channel.ts'
import { until } from '../rig/index.ts'
import { callOn } from './page/support.ts'
import { sharedHost } from './support.ts'

const STORED = 510
const RELATIONS = '/api/dsh-nest/relations'
const STATUS = '/api/dsh-nest/client-status'
const LIMIT = 128 * 1024
const JSON_TYPE = { 'content-type': 'application/json' }

const on = sharedHost({ start: false })
let stored
beforeAll(async () => {
  stored = await on.rig.seed(STORED)
  await on.host.start()
  await until(async () => (await http('GET', STATUS)).status === 200)
})

/** With node:http, since fetch will not send a Host of our choosing. It always goes to the rig's own host. */
async function http(method, path, body?, headers = JSON_TYPE) {
  const [response] = await once(request(on.host.url + path, { method, headers, agent: false }).end(body), 'response')
  const raw = await text(response)
  const isJson = response.headers['content-type']?.includes('json') && raw
  return { status: response.statusCode, headers: response.headers, json: isJson ? JSON.parse(raw) : undefined }
}
const post = (body) => http('POST', RELATIONS, JSON.stringify(body))
const relations = async () => (await http('GET', RELATIONS)).json.relations
const envelope = (payload) => JSON.stringify({ type: 'client-request', rpcId: '1', method: 'call', payload })

describe("dsh-nest's routes", () => {
  test('GET lists every conversation, newest first', async () => {
    const { status, headers, json } = await http('GET', RELATIONS)
    expect([status, headers['cache-control'], json.relations, json.updatedAt]).toEqual([200, 'no-store', {}, null])
    expect(json.sessions.map(({ id }) => id)).toEqual(stored.toReversed())
    expect(json.sessions.at(-1)).toEqual({
      ...{ id: stored[0], title: 'Stored conversation 0', createdAt: expect.any(Number), cwd: on.rig.work },
      ...{ live: false, origin: null, headerParent: null, parents: [] },
    })
  })

  test('POST adds, replaces, removes and clears', async () => {
    const [child, a, b, c] = stored
    const after = async (body) => (await post({ child, ...body })).json.relations[child]
    expect(await after({ parent: a })).toEqual([a])
    expect(await after({ parent: a, action: 'add' })).toEqual([a])
    expect(await after({ parents: [b, c, b], parent: a })).toEqual([b, c])
    expect(await after({ parent: b, action: 'remove' })).toEqual([c])
    const { json } = await post({ child, parent: b, action: 'remove' })
    expect(json).toEqual({
      ...{ ok: true, relations: { [child]: [c] }, updatedAt: expect.any(Number) },
      payload: (await http('GET', RELATIONS)).json,
    })
    expect(await after({ parent: null })).toBeUndefined()
    expect(await after({ parents: [] })).toBeUndefined()
    expect(on.rows('SELECT * FROM allowances')).toEqual([])
  })

  test('a refused change is a 400 that names its cause and changes nothing', async () => {
    const [top, middle, low, other] = stored.slice(10)
    await post({ child: middle, parent: top })
    await post({ child: low, parent: middle })
    const before = await relations()
    for (const [body, cause] of [
      [{ child: middle, parent: other, action: 'delete' }, /action/],
      [{ child: middle }, /Neither parent nor parents/],
      [{ child: middle, parent: middle }, /its own child/],
      [{ child: top, parent: low }, /cycle/],
      [{ child: middle, parents: [other, low] }, /cycle/],
      [{ child: middle, parents: [other, 'nobody'] }, /No conversation has the id "nobody"/],
      [{ child: '__proto__', parent: top }, /No conversation/],
      [[], /expected object/],
    ]) {
      expect(await post(body)).toMatchObject({ status: 400, json: { error: expect.stringMatching(cause) } })
    }
    expect(await http('POST', RELATIONS, '{"child":')).toMatchObject({
      status: 400,
      json: { error: expect.stringMatching(/not JSON/) },
    })
    for (const method of ['PUT', 'DELETE', 'TRACE']) expect((await http(method, RELATIONS)).status).toBe(405)
    expect(await relations()).toEqual(before)
  })

  test('a relation to a deleted conversation can be kept and removed, but not made', async () => {
    const [deleted, child, sibling, parent] = stored.slice(20)
    for (const one of [child, sibling]) await post({ child: one, parent: deleted })
    await post({ child: deleted, parent })
    const sessions = join(on.rig.home, 'sessions')
    for (const folder of readdirSync(sessions))
      rmSync(join(sessions, folder, deleted), { recursive: true, force: true })
    await callOn(on.host, 'rescan')
    expect((await callOn(on.host, 'nest')).value.peers.find(({ id }) => id === deleted).state).toBe('deleted')
    expect((await post({ child, parents: [deleted, parent] })).json.relations[child]).toEqual([deleted, parent])
    expect((await post({ child, parent: deleted, action: 'remove' })).json.relations[child]).toEqual([parent])
    expect(await callOn(on.host, 'removeParent', { child: sibling, parent: deleted })).toEqual({ value: null })
    expect(JSON.stringify((await post({ child: deleted, parent: null })).json)).not.toContain(deleted)
    expect((await post({ child, parent: deleted })).json.error).toContain('no longer exists')
  })

  test('client-status and the doctor say that the bundle was found', async () => {
    const { json } = await http('GET', `${STATUS}?reset=1`)
    expect(json).toMatchObject({
      hasService: true,
      present: true,
      rows: expect.arrayContaining(['dsh-huddle']),
      errors: [],
    })
    expect(await (await fetch(on.host.url + json.bundle)).text()).toContain('__ModuleLoader__.load({id:"dsh-huddle"')
    expect((await http('POST', STATUS, '{}')).status).toBe(405)
    expect(await on.command(stored[30], '/huddle doctor')).toContain('Page:\n- bundle: found\n- routes: connection.rpc')
  })
})

describe('every route is as closed as the host', () => {
  const change = () => ({ child: stored[40], parent: stored[41] })
  const ours = () => [
    ['GET', RELATIONS],
    ['GET', STATUS],
    ['POST', RELATIONS, JSON.stringify(change())],
    ['POST', '/dsh-huddle/call', envelope({ call: 'addParent', args: change() })],
  ]

  test.each([
    { origin: 'http://other.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: 'other.example' },
    { host: 'other.example', origin: 'http://other.example' },
    { 'sec-fetch-site': 'cross-site' },
  ])('%j is refused', async (foreign) => {
    const headers = { ...JSON_TYPE, ...foreign }
    expect((await http('POST', '/api/workspace.list', '{}', headers)).status).toBe(403)
    for (const [method, path, body] of ours()) expect((await http(method, path, body, headers)).status, path).toBe(403)
    expect((await relations())[stored[40]]).toBeUndefined()
  })

  test("a body that is not declared as JSON is refused, and the page's own origin is not", async () => {
    for (const [method, path, body] of ours().slice(2)) {
      for (const headers of [{}, { 'content-type': 'text/plain' }, { 'content-type': 'text/plain; application/json' }])
        expect((await http(method, path, body, headers)).status).toBe(415)
    }
    expect((await relations())[stored[40]]).toBeUndefined()
    const own = { 'content-type': 'Application/JSON; charset=utf-8', origin: on.host.url }
    for (const [method, path, body] of ours()) expect((await http(method, path, body, own)).status).toBe(200)
  })

  test('a body of 128 KB is taken, and one byte more is not', async () => {
    const sized = (make, bytes) => make('x'.repeat(bytes - JSON.stringify(make('')).length))
    const padded = (pad) => ({ ...change(), pad })
    const asking = (opening) => ({ call: 'asked', args: { session: 'any', since: 0, names: [], opening } })
    const onChannel = (bytes) => on.host.rpc('call', sized(asking, bytes), '/dsh-huddle')
    const tooLarge = { error: expect.stringContaining('at most 128 KB') }
    expect((await post(sized(padded, LIMIT))).status).toBe(200)
    expect(await post(sized(padded, LIMIT + 1))).toMatchObject({ status: 400, json: tooLarge })
    // It is bytes that count, and a body needs no declared length.
    const chunked = { ...JSON_TYPE, 'transfer-encoding': 'chunked' }
    const wide = JSON.stringify(padded('字'.repeat(LIMIT / 2)))
    expect(await http('POST', RELATIONS, wide, chunked)).toMatchObject({ status: 400, json: tooLarge })
    expect(await onChannel(LIMIT)).toEqual({ value: [] })
    expect(await onChannel(LIMIT + 1)).toEqual(tooLarge)
  })
})

describe('the channel', () => {
  test('a poll waits for a change and names it, and the nest is then fetched in part', async () => {
    const [child, parent] = stored.slice(50)
    const { cursor, peers } = (await callOn(on.host, 'nest')).value
    expect(peers.length).toBeGreaterThan(500)
    const polled = callOn(on.host, 'changes', { after: cursor })
    await post({ child, parent })
    expect((await polled).value.changed.sort()).toEqual([`relations:${child}`, `relations:${parent}`].sort())
    const { value } = await callOn(on.host, 'nest', { after: cursor })
    expect([value.whole, value.peers.length, value.parents[child]]).toEqual([false, 2, [parent]])
    for (const after of [undefined, 0, cursor + 1e6])
      expect((await callOn(on.host, 'changes', { after })).value.changed).toBeNull()
  })

  test('no body makes a route fail in its own code', async () => {
    const id = fc.oneof(
      { arbitrary: fc.constantFrom(...stored.slice(60, 64)), weight: 4 },
      fc.string({ unit: 'binary' }),
    )
    const body = fc.record(
      {
        child: id,
        parent: fc.option(id),
        parents: fc.array(id, { maxLength: 2 }),
        action: fc.constantFrom('remove', 'x'),
      },
      { requiredKeys: [] },
    )
    await fc.assert(
      fc.asyncProperty(fc.oneof(body.map(JSON.stringify), fc.json(), fc.uint8Array()), async (raw) => {
        const { status, json } = await http('POST', RELATIONS, raw)
        expect(json.ok ? 200 : json.error && 400).toBe(status)
      }),
      { seed: 5, numRuns: 80 },
    )

    const fields = {
      ...Object.fromEntries(
        'session id chain handle child parent owner peer sender target'.split(' ').map((key) => [key, id]),
      ),
      ...{ query: fc.string({ unit: 'binary' }), opening: fc.string(), names: fc.array(id, { maxLength: 2 }) },
      ...{ limit: fc.integer({ min: -1, max: 9 }), done: fc.nat(3), since: fc.double(), workspace: fc.boolean() },
      rule: fc.dictionary(fc.constantFrom('command', 'path', 'match', 'stage'), fc.string()),
    }
    const INTERNAL =
      /Cannot read|is not a function|is not iterable|constraint|syntax error|cannot be bound|no such column/i
    for (const call of CALL_NAMES.filter((name) => name !== 'changes' && name !== 'rescan')) {
      // A refusal names the arguments that the call lacks, so that most of what follows gets past the check.
      const { error = '' } = await callOn(on.host, call)
      const needed = Object.entries(fields).filter(([key]) => new RegExp(`(^|; )${key}:`).test(error))
      const args = fc.oneof({ arbitrary: fc.record(Object.fromEntries(needed)), weight: 3 }, fc.jsonValue())
      await fc.assert(
        fc.asyncProperty(args, async (given) => {
          expect((await callOn(on.host, call, given)).error ?? '', call).not.toMatch(INTERNAL)
        }),
        { seed: 5, numRuns: 15 },
      )
    }
    expect((await callOn(on.host, 'constructor')).error).toContain('reload the page')
  })
})

// The host half's choice of carrier, against STAND-INS for dsh 0.2's `connection`, written from its source.
import { expect, onTestFinished, test, vi } from 'vitest'
import { HuddleError } from '../../../src/errors.ts'
import { createRoutes } from '../../../src/host/routes.ts'
import { until } from '../../rig/until.ts'

const throwingRpc = {
  handle() {
    throw new Error('cannot get property "webServer" without inject')
  },
}

async function serveOn(connection) {
  const errors = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => errors.mockRestore())
  const unfenced = []
  const ctx = {
    connection,
    webServer: { register: (route) => unfenced.push(route) },
    get: () => undefined,
    effect: (setUp) => setUp(),
    inject: (_services, use) => use(ctx),
  }
  const routes = createRoutes(ctx, async () => {})
  const channel = async (request) => {
    if (request.refuse) throw new HuddleError('invalid', 'Refused.')
    return request.echo
  }
  routes.serve(channel, [
    { path: '/api/taken', get: async () => ({}) },
    { path: '/api/plain', get: async () => ({ got: true }), post: async (body) => ({ body }) },
  ])
  await until(() => routes.carrier() !== 'none in this profile')
  return { routes, unfenced, printed: errors.mock.calls.flat().join('\n') }
}

test('connection.fetch carries everything where it exists, though rpc.handle does too', async () => {
  const registered = new Map()
  const register = (route) => {
    if (route.path === '/api/taken') throw new Error('already registered')
    registered.set(route.path, route)
  }
  const { routes, unfenced, printed } = await serveOn({ fetch: { register }, rpc: throwingRpc })
  expect([routes.carrier(), unfenced]).toEqual(['connection.fetch', []])
  expect(printed).toBe('[huddle] Could not serve /api/taken: already registered')
  expect([...registered.values()].map(({ path, methods, requestBody }) => [path, methods, requestBody])).toEqual([
    ['/api/dsh-huddle/call', ['POST'], 'buffered'],
    ['/api/plain', ['GET', 'POST'], 'buffered'],
  ])

  async function post(path, body, type = 'application/json') {
    const request = new Request(`http://localhost${path}`, { method: 'POST', body, headers: { 'content-type': type } })
    const response = await registered.get(path).fetch(request)
    return [response.status, await response.json()]
  }
  const call = (body, type?) => post('/api/dsh-huddle/call', body, type)
  expect(await call('{"echo":7}')).toEqual([200, { value: 7 }])
  expect(await call('{"refuse":true}')).toEqual([200, { error: 'Refused.' }])
  expect((await call('{}', 'text/plain'))[0]).toBe(415)
  expect(await call('{}'.padEnd(128 * 1024))).toEqual([200, { value: null }])
  expect(await call('{}'.padEnd(128 * 1024 + 1))).toEqual([400, { error: expect.stringContaining('128 KB') }])
  expect(await post('/api/plain', '\ufeff{"a":1}')).toEqual([200, { body: { a: 1 } }])
})

test('when rpc.handle throws and there is nothing else, no route is served unfenced', async () => {
  const { routes, unfenced, printed } = await serveOn({ rpc: throwingRpc })
  expect([routes.carrier(), unfenced]).toEqual(['none: connection.rpc failed', []])
  expect(printed).toContain('Could not serve the page')
  expect(routes.bundle()).toMatchObject({ hasService: false, present: false })
})

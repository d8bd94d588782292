// A test-only plugin for dsh 0.2.2 and later. It serves the rc.8 calls that the harness makes, on a loopback port.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export const inject = ['agents', 'commands', 'sessionController', 'sessionQuery', 'workspaceRegistry']

/** On rc.8 a tool result is the only block of its message. */
function toRc8Event(event) {
  if (event.type !== 'tool/result') return event
  const { content, isError, source } = event.data.message
  return { ...event, data: { ...event.data, message: { source, content: [{ content, isError }] } } }
}

export async function apply(ctx) {
  const { sessionController: controller, workspaceRegistry: workspaces } = ctx
  const { signal } = new AbortController()
  const methods = {
    'workspace.create': async ({ path }) => ({ workspace: { workspaceId: (await workspaces.create(path)).id } }),
    'workspace.list': () => ({
      archivedSessionIds: workspaces.archivedSessionIds,
      items: workspaces.list().map(({ id, sessionIds }) => ({ workspaceId: id, sessionIds })),
    }),
    'workspace.archiveSession': ({ sessionId }) => workspaces.archiveSession(sessionId, { stopActivity: true }),
    'session.list': () => controller.list({}, signal),
    'session.prompt': (request) => controller.prompt({ requestId: randomUUID(), ...request }, signal),
    async 'session.history'({ sessionId }) {
      using log = await ctx.sessionQuery.observeSession(sessionId, { projectionMode: 'none' })
      return { events: log.events.map((event) => ({ event: toRc8Event(event) })), hasMore: false }
    },
    async 'commands/execute'({ args: { agentId, line } }) {
      const { agent, error } = await controller.resolveAgent(agentId)
      if (error) throw error
      return ctx.commands.execute(agent, line, [], signal)
    },
  }

  const server = createServer(async (request, response) => {
    if (request.url === '/events') {
      response.flushHeaders()
      const off = ctx.on('agent/status', ({ agent, status }) => {
        const payload = { type: 'host/session-status', sessionId: agent.id, running: status === 'running' }
        response.write(`${JSON.stringify({ payload })}\n`)
      })
      return response.on('close', off)
    }
    const { method, payload } = await json(request)
    const result = await Promise.try(
      methods[method] ?? ((args) => controller[method.split('.')[1]](args)),
      payload,
    ).then(
      (value) => ({ ok: true, value }),
      ({ code, message }) => ({ ok: false, error: { code, message } }),
    )
    response.end(JSON.stringify({ result }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  ctx.effect(() => () => server.close().closeAllConnections())
  console.log(`control: http://127.0.0.1:${server.address().port}`)
}

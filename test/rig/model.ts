// The scripted model: a chat-completions endpoint on loopback that records what it is sent.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { textOf } from './content.ts'
import { createMessagesWriter, toChatBody } from './external/messages-api.ts'
import { obey, type Reply } from './script.ts'

export async function startModel() {
  const requests = []
  const hooks = new Set()

  async function replyTo(request): Promise<Reply> {
    for (const hook of [...hooks].reverse()) {
      const reply = await hook(request)
      if (reply !== undefined) return typeof reply === 'string' ? { text: reply } : reply
    }
    return obey(request)
  }

  const server = createServer(async (incoming, response) => {
    const isMessagesApi = incoming.url.endsWith('/messages')
    if (!isMessagesApi && !incoming.url.endsWith('/chat/completions'))
      return refuse(response, 404, 'not a chat request')
    const left = new AbortController()
    response.on('close', () => left.abort())
    try {
      const sessionId = incoming.headers['x-deepseek-harness-session-id']
      const raw = await readText(incoming)
      const body = isMessagesApi ? toChatBody(JSON.parse(raw)) : JSON.parse(raw)
      const previous = requests.findLast((request) => request.sessionId === sessionId)
      const request = { at: Date.now(), sessionId, signal: left.signal, ...describe(raw, body, previous) }
      requests.push(request)
      await respond(response, await replyTo(request), left.signal, isMessagesApi)
    } catch (error) {
      if (!left.signal.aborted) refuse(response, 400, `The model's script threw: ${error.message}`)
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** So far: { at, sessionId, signal, raw, body, toolNames, toolBytes, userTexts, toolResults }. */
    requests,
    requestsOf: (sessionId) => requests.filter((request) => request.sessionId === sessionId),
    /** Adds `async (request) => Reply | string | undefined`. The newest hook goes first. Returns its remover. */
    use(hook) {
      hooks.add(hook)
      return () => void hooks.delete(hook)
    },
    async close() {
      server.close()
      server.closeAllConnections()
      await once(server, 'close')
    },
  }
}

function describe(raw, body, previous) {
  const { messages, tools } = body
  const afterAnswer = messages.findLastIndex((message) => message.role === 'assistant') + 1
  const texts = (role, from) => messages.slice(from).flatMap((m) => (m.role === role ? [textOf(m.content)] : []))
  // A failed or stopped step leaves no answer behind, so its directives would otherwise be obeyed twice.
  const known = previous?.body.messages.length ?? 0
  const isRetry = known === messages.length && JSON.stringify(previous.body.messages) === JSON.stringify(messages)
  const unseen = known < messages.length ? Math.max(known, afterAnswer) : afterAnswer
  return {
    raw,
    body,
    toolNames: (tools ?? []).map((tool) => tool.function.name),
    toolBytes: tools ? Buffer.byteLength(JSON.stringify(tools)) : 0,
    userTexts: isRetry ? previous.userTexts : texts('user', unseen),
    toolResults: texts('tool', afterAnswer),
  }
}

function refuse(response, status, message) {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error: { message } }))
}

async function respond(response, reply: Reply, signal, isMessagesApi) {
  if (reply.delayMs) await sleep(reply.delayMs, undefined, { signal })
  if (signal.aborted) return
  if (reply.status) return refuse(response, reply.status, reply.text ?? 'scripted failure')

  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
  const writeChunk = (choice, usage?) =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: {}, ...choice }], usage })}\n\n`)
  const send = isMessagesApi ? createMessagesWriter(response) : writeChunk
  const letters = [...(reply.text ?? '')]
  const size = Math.ceil(letters.length / (reply.chunks ?? 1))
  for (let at = 0; at < letters.length; at += size) send({ delta: { content: letters.slice(at, at + size).join('') } })

  if (reply.stall === true) return
  await reply.stall
  if (reply.fail === 'drop') return response.socket?.end()
  if (reply.fail === 'garble') return response.end('data: {"choices":\n\n')

  const calls = reply.calls ?? []
  for (const [index, { name, args = {} }] of calls.entries()) {
    const called = { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) }
    send({ delta: { tool_calls: [{ index, id: `call_${randomUUID()}`, type: 'function', function: called }] } })
  }
  const usage = { prompt_tokens: 10, completion_tokens: 1, total_tokens: 11 }
  send({ finish_reason: reply.finish ?? (calls.length > 0 ? 'tool_calls' : 'stop') }, usage)
  response.end(isMessagesApi ? '' : 'data: [DONE]\n\n')
}

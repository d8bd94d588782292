// Puts a plain route behind the host's own fence, which rc.8 applies only to its RPC channels and does not export.
import { once } from 'node:events'
import { request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http'
import { MAX_REQUEST_BYTES } from '../ports/routes.ts'
import { reply } from './routes-http.ts'

export type NodeHandler = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>

const LOOPBACK = ['127.0.0.1', '::1', '::ffff:127.0.0.1']
/** These describe the caller's body or connection. All others say who the caller is. */
const NOT_PASSED_ON = /^(content-|transfer-encoding$|expect$|connection$|upgrade$|trailer$)/

export function behindFence(channel: string, respond: (request: Request) => Promise<Response>): NodeHandler {
  async function replyTo(incoming: IncomingMessage): Promise<Response> {
    if (!LOOPBACK.includes(incoming.socket.remoteAddress ?? ''))
      return reply(403, { error: 'forbidden: loopback-only' })
    const verdict = await verdictOn(incoming, channel)
    if (verdict === 401) return reply(401, { error: 'unauthorized: log in to dsh first' })
    if (verdict !== 200) return reply(403, { error: 'forbidden: dsh does not trust this Host or Origin' })
    const { method = '', headers } = incoming
    return respond(
      new Request('http://localhost', {
        // `Request` refuses some methods, and the routes refuse all but these two.
        method: method === 'GET' || method === 'POST' ? method : 'OPTIONS',
        headers: { 'content-type': headers['content-type'] ?? '' },
        body: method === 'POST' ? await bodyOf(incoming) : undefined,
      }),
    )
  }
  return async (incoming, outgoing) => {
    const response = await replyTo(incoming)
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text())
  }
}

/** Makes an empty call to our fenced channel with the caller's headers, so that the host itself decides. */
async function verdictOn({ headers, socket }: IncomingMessage, channel: string): Promise<number | undefined> {
  const passedOn = Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name))
  const probe = httpRequest({
    host: socket.localAddress,
    port: socket.localPort,
    path: `${channel}/call`,
    method: 'POST',
    headers: { ...Object.fromEntries(passedOn), 'content-type': 'application/json' },
    // Neither a Host header of Node's own, nor a proxy or pool that the process has set up.
    setHost: false,
    agent: false,
  }).end('{}')
  const [verdict] = (await once(probe, 'response')) as [IncomingMessage]
  return verdict.resume().statusCode
}

/** Stops reading just past the limit, which is enough for the refusal. */
async function bodyOf(incoming: IncomingMessage): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk)
    bytes += chunk.length
    if (bytes > MAX_REQUEST_BYTES) break
  }
  incoming.resume()
  return Buffer.concat(chunks)
}

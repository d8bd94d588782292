// One JSON request and its reply, for any carrier.
import { causeOf, HuddleError } from '../errors.ts'
import { MAX_REQUEST_BYTES, type Route } from '../ports/routes.ts'

export const methodsOf = (route: Route): string[] => [...(route.get ? ['GET'] : []), ...(route.post ? ['POST'] : [])]

export const reply = (status: number, body: object, headers = {}): Response =>
  Response.json(body, { status, headers: { 'cache-control': 'no-store', ...headers } })

export function checkSize(bytes: number): void {
  if (bytes > MAX_REQUEST_BYTES) throw new HuddleError('limit', 'A request body has at most 128 KB. Send less at once.')
}

export async function respond(route: Route, request: Request): Promise<Response> {
  const { method, headers, signal } = request
  try {
    if (method === 'GET' && route.get) return reply(200, await route.get())
    if (method !== 'POST' || !route.post) {
      const allow = methodsOf(route).join(', ')
      return reply(405, { error: `${route.path} takes ${allow}.` }, { allow })
    }
    // A form on another site can post any other type without asking first.
    if (!/^application\/json\s*(;|$)/i.test(headers.get('content-type') ?? '')) {
      return reply(415, { error: 'Send JSON, with the content type application/json.' })
    }
    return reply(200, await route.post(await jsonOf(request), signal))
  } catch (error) {
    return reply(method === 'POST' && error instanceof HuddleError ? 400 : 500, { error: causeOf(error) })
  }
}

async function jsonOf(request: Request): Promise<unknown> {
  const bytes = await request.arrayBuffer()
  checkSize(bytes.byteLength)
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch (error) {
    throw new HuddleError('invalid', `The body is not JSON: ${causeOf(error)}`)
  }
}

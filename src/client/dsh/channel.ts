// Calls the plugin over whichever fenced carrier its other half found: see host/routes.ts.
import { type Shell, Unreachable } from '../shell.ts'
import type { Context } from './context.ts'

type Carrier = (request: object, signal?: AbortSignal) => Promise<unknown>

/** Both carriers word a refusal this way. With these two statuses the call has not run. */
const isNotThere = (error: unknown) => /HTTP 40[45]$/.test(String(error))

const viaFetch: Carrier = async (request, signal) => {
  // Relative, since a later host can be served below a path.
  const response = await fetch('api/dsh-huddle/call', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(request),
    signal,
  })
  if (response.ok || response.status === 400) return response.json()
  throw new Error(`HTTP ${response.status}`)
}

export function connect(ctx: Context): Shell['call'] {
  const viaRpc: Carrier = async (request, signal) =>
    (await ctx.connection.rpc.call('/dsh-huddle', 'call', request, signal)).value
  let working: Carrier | undefined

  async function carry(request: object, signal?: AbortSignal): Promise<unknown> {
    // The guess only saves rc.8 a failed request.
    const first = working ?? (ctx.get('conversationEvents') ? viaRpc : viaFetch)
    try {
      return await first(request, signal)
    } catch (error) {
      if (!isNotThere(error)) throw error
      const other = first === viaRpc ? viaFetch : viaRpc
      const reply = await other(request, signal)
      working = other
      return reply
    }
  }

  return async (call, args, signal) => {
    const reply = (await carry({ call, args }, signal).catch((cause) => {
      throw new Unreachable(String(cause), { cause })
    })) as { value: never } | { error: string }
    if ('error' in reply) throw new Error(reply.error)
    return reply.value
  }
}

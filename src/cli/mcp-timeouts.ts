// How long an MCP call may wait, given the client's request timeout, which the protocol does not reveal.
import type { ServerContext } from '@modelcontextprotocol/server'
import { MAX_WAIT_SECONDS } from '../operations/ask.ts'

/** Below the 60 s request timeout of Codex and of the official TypeScript clients. */
export const DEFAULT_WAIT_SECONDS = 50
const PROGRESS_INTERVAL_MS = 1000

type McpRequest = ServerContext['mcpReq']

/** Codex attaches a progress token to every request, but progress does not extend its timeout. */
export const getMaxWaitSeconds = ({ _meta }: McpRequest, clientName: string): number =>
  _meta?.progressToken === undefined || /^codex/i.test(clientName) ? DEFAULT_WAIT_SECONDS : MAX_WAIT_SECONDS

/** Sends progress notifications if the request asked for them. Returns the function that stops them. */
export function startProgress({ _meta, notify }: McpRequest): () => void {
  const progressToken = _meta?.progressToken
  if (progressToken === undefined) return () => {}
  let progress = 0
  const timer = setInterval(() => {
    // The transport reports write errors.
    notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress } }).catch(() => {})
  }, PROGRESS_INTERVAL_MS)
  return () => clearInterval(timer)
}

/**
 * A client also cancels on timeout, and only the cancellation's free-text reason tells the two apart. `reason` is no
 * string if the client gave none or the connection closed.
 */
export const isCancelledByUser = ({ reason }: AbortSignal): boolean =>
  typeof reason === 'string' && !/timed?[ _-]?out|deadline/i.test(reason)

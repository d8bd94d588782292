// The MCP stdio transport, extended to report completed writes, failed writes and the end of input.
import {
  isJSONRPCResultResponse,
  type JSONRPCMessage,
  type RequestId,
  serializeMessage,
} from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { writeOutput } from './output.ts'

export class ObservableTransport extends StdioServerTransport {
  /** The first failure of standard output. It also closes the transport. */
  writeError: unknown
  readonly #closing = Promise.withResolvers<void>()
  readonly #writeListeners = new Map<RequestId, () => void>()
  /** Resolves once the transport has closed. */
  readonly closed = this.#closing.promise

  /** Calls `listener` once the result of `requestId` is written to standard output. */
  onResultWritten(requestId: RequestId, listener: () => void): void {
    this.#writeListeners.set(requestId, listener)
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    try {
      await writeOutput(serializeMessage(message))
    } catch (error) {
      this.writeError ??= error
      return this.close()
    }
    if (!isJSONRPCResultResponse(message)) return
    this.#writeListeners.get(message.id)?.()
    this.#writeListeners.delete(message.id)
  }

  override async close(): Promise<void> {
    await super.close()
    this.#closing.resolve()
  }
}

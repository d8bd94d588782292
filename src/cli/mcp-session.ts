// Runs the tool calls of one MCP connection.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server'
import { causeOf } from '../errors.ts'
import type { Caller } from '../operations/caller.ts'
import type { Call } from '../ports/surfaces.ts'
import { AckTracker } from './mcp-acks.ts'
import { InboxPager } from './mcp-inbox.ts'
import { getMaxWaitSeconds, isCancelledByUser, startProgress } from './mcp-timeouts.ts'
import type { McpTool } from './mcp-tools.ts'
import type { ObservableTransport } from './mcp-transport.ts'
import type { Shell } from './shell.ts'

export interface ToolRequest {
  tool: McpTool
  args: Record<string, unknown>
  clientName: string
  mcpReq: ServerContext['mcpReq']
}

export class McpSession {
  readonly #shell: Shell
  readonly #transport: ObservableTransport
  readonly #maxWaitSeconds: number | undefined
  readonly #acks = new AckTracker()
  readonly #pager: InboxPager

  constructor(shell: Shell, transport: ObservableTransport, maxWaitSeconds?: number) {
    this.#shell = shell
    this.#transport = transport
    this.#maxWaitSeconds = maxWaitSeconds
    this.#pager = new InboxPager(shell.huddle)
  }

  /** Reduces `clientName` to a valid caller name, which applies if --as is missing. */
  getCaller(clientName: string): Promise<Caller> {
    return this.#shell.speaker((clientName.match(/\w+/g) ?? ['mcp']).join('-').slice(0, 32))
  }

  async callTool({ tool, args: { ack, ...args }, clientName, mcpReq }: ToolRequest): Promise<CallToolResult> {
    const { signal } = mcpReq
    const deadline = Date.now() + (this.#maxWaitSeconds ?? getMaxWaitSeconds(mcpReq, clientName)) * 1000
    const delivery = this.#acks.startCall([ack ?? []].flat().map(String), { readsInbox: Boolean(tool.readsInbox) })
    const stopProgress = startProgress(mcpReq)
    try {
      // Lets the deliveries that startCall settled update the store first.
      await yieldToEventLoop()
      const caller = await this.getCaller(clientName)
      // A conversation that runs this server has no inbox to return unacknowledged answers to.
      const hasInbox = caller.self.kind === 'outside'
      // These tools never look at a call's session.
      const call = {
        signal,
        deadline,
        stopped: () => isCancelledByUser(signal),
        recorded: () => delivery.addMessages(1, { needsAck: hasInbox }),
      } as Call
      const context = { huddle: this.#shell.huddle, caller, call, delivery, pager: this.#pager }
      const result = (await tool.run(args, context)) as object
      // Nothing can wake a client, so every result counts the messages that it has not seen, or may not have.
      const unread = hasInbox ? this.#pager.countUnread(caller) + this.#acks.unacknowledgedCount : 0
      const token = this.#acks.finishCall(delivery, { hasResult: !signal.aborted })
      if (!token && !signal.aborted) this.#transport.onResultWritten(mcpReq.id, () => delivery.settle(true))
      const text = JSON.stringify({ ...result, unread: unread || undefined, ack: token && [token] })
      return { content: [{ type: 'text', text }] }
    } catch (error) {
      this.#acks.finishCall(delivery, { hasResult: false })
      return { content: [{ type: 'text', text: causeOf(error) }], isError: true }
    } finally {
      stopProgress()
    }
  }
}

// dsh-huddle mcp: the conversations' own tools and an inbox, for an agent outside dsh.
import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Command } from 'commander'
import { contain } from '../faults.ts'
import type { Huddle } from '../operations/huddle.ts'
import { outsideHandle } from '../operations/outside.ts'
import { McpSession } from './mcp-session.ts'
import { describeTool, INSTRUCTIONS, MCP_TOOLS } from './mcp-tools.ts'
import { ObservableTransport } from './mcp-transport.ts'
import { inShell, type SharedOptions } from './shell.ts'

export function serve(command: Command, version: string): Promise<void> {
  const { as, maxWait } = command.optsWithGlobals<SharedOptions & { maxWait?: number }>()
  // A bad name fails now, where the client shows it, and not in every call.
  if (as !== undefined) outsideHandle(as)
  return inShell(command, async (shell) => {
    const transport = new ObservableTransport()
    const session = new McpSession(shell, transport, maxWait)
    // The client's first message selects the protocol generation: `initialize` (2025) or a per-request envelope (2026).
    const connection = serveStdio(() => createServer(shell.huddle, session, version), { transport })
    shell.interrupted.addEventListener('abort', connection.close)
    await transport.closed
    if (transport.writeError) throw transport.writeError
  })
}

function createServer(huddle: Huddle, session: McpSession, version: string): Server {
  const server = new Server(
    { name: 'dsh-huddle', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  )
  const getClientName = (context?: ServerContext) => {
    const envelope: { [CLIENT_INFO_META_KEY]?: { name: string } } | undefined = context?.mcpReq.envelope
    return (envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name ?? ''
  }
  // Registering before the first tool call lets conversations write first.
  const registerCaller = (context?: ServerContext) =>
    contain('register the MCP client', () => huddle.track(session.getCaller(getClientName(context))))

  server.oninitialized = registerCaller
  server.setRequestHandler('tools/list', (_request, context) => {
    // The 2026 protocol has no `initialized` notification.
    registerCaller(context)
    return { tools: MCP_TOOLS.map(describeTool) }
  })
  server.setRequestHandler('tools/call', ({ params: { name, arguments: args = {} } }, context) => {
    const tool = MCP_TOOLS.find((candidate) => candidate.name === name)
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool called ${name}.`)
    return huddle.track(session.callTool({ tool, args, clientName: getClientName(context), mcpReq: context.mcpReq }))
  })
  return server
}

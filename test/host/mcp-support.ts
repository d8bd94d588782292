// Connects the official MCP client of each protocol generation to the installed `dsh-huddle mcp`.
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished } from 'vitest'
import { hostNodePath } from '../rig/dsh.ts'
import { cliOf } from './cli-support.ts'

const CLIENT_FACTORIES = {
  async '2025-11-25'(clientInfo, server) {
    const client = new LegacyClient(clientInfo)
    await client.connect(new LegacyTransport(server))
    return { client, callTool: (params, options) => client.callTool(params, undefined, options) }
  },
  async '2026-07-28'(clientInfo, server) {
    // Without the pin, this client uses the 2025 handshake.
    const client = new Client(clientInfo, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    await client.connect(new StdioClientTransport(server))
    expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28')
    return { client, callTool: (params, options) => client.callTool(params, options) }
  },
}

export const PROTOCOL_VERSIONS = Object.keys(CLIENT_FACTORIES)

/** `raw` returns the MCP result. `tool` asserts success and parses the result's JSON text. */
export async function connectClient(rig, name, { protocolVersion = '2025-11-25', args = [], cwd = rig.work } = {}) {
  const server = { command: hostNodePath, args: [cliOf(rig), 'mcp', ...args], env: rig.hostEnv, cwd }
  const { client, callTool } = await CLIENT_FACTORIES[protocolVersion]({ name, version: '1' }, server)
  onTestFinished(() => client.close())
  const raw = (name, args = {}, options?) => callTool({ name, arguments: args }, options)
  async function tool(name, args?, options?) {
    const { isError, content } = await raw(name, args, options)
    expect(isError, content[0].text).toBeFalsy()
    return JSON.parse(content[0].text)
  }
  return { client, raw, tool }
}

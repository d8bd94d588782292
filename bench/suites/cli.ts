// The dsh-huddle command and its MCP server, against the start of a bare Node.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { cliOf } from '../../test/host/cli-support.ts'
import { elapsed, figure, median, middle, SIZES, stocked, target } from '../kit.ts'

const RUNS = 21

export async function run() {
  const { rig } = await stocked(SIZES[1])
  const { host, hostEnv: env } = rig
  const peer = await host.conversation('Bench shell peer')
  const node = (...args) => promisify(execFile)(process.execPath, args, { env })
  const alone = async (work) => {
    await host.waitIdle(peer, { quietMs: 20 })
    return elapsed(work)
  }
  const cli = (...args) => alone(() => node(cliOf(rig), ...args))

  // In turns, so that both see the same load.
  const [bare, sends] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    bare.push(await alone(() => node('-e', '')))
    sends.push(await cli('send', 'bench shell peer', 'News'))
  }
  const ratio = figure('dsh-huddle send', middle(sends)) / figure('a bare Node', middle(bare))
  target('dsh-huddle send against a bare Node', ratio, { atMost: 3 })
  for (const args of [['list'], ['status', peer], ['ask', peer, 'Well?'], ['inbox'], ['log'], ['doctor']]) {
    figure(`dsh-huddle ${args[0]}`, await median(() => cli(...args), 5))
  }

  const client = new Client({ name: 'bench', version: '1' })
  const transport = new StdioClientTransport({ command: process.execPath, args: [cliOf(rig), 'mcp'], env })
  figure('MCP: start and handshake', await elapsed(() => client.connect(transport)))
  const calls = {
    conversation_list: { scope: 'all' },
    conversation_status: { target: peer },
    conversation_send: { target: peer, message: 'News' },
    nest_ask_session: { session: peer, message: 'Well?' },
    conversation_inbox: {},
  }
  for (const [name, args] of Object.entries(calls)) {
    const call = async () => {
      const { isError, content } = await client.callTool({ name, arguments: args })
      if (isError) throw new Error(content[0].text)
    }
    figure(`MCP: ${name}`, await median(() => alone(call)))
  }
  await client.close()
}

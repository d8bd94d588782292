// Mail between machines against mail within one process.
import { machine } from '../../test/host/remote-support.ts'
import { until } from '../../test/rig/index.ts'
import { startNats } from '../../test/rig/nats.ts'
import { startNode } from '../../test/unit/remote/node.ts'
import { elapsed, figure, median, middle, target, toolMs } from '../kit.ts'

const RUNS = 21
const MESSAGES = 500

export async function run() {
  for (const part of [latency, throughput]) {
    const server = await startNats()
    await part(server).finally(server.close)
  }
}

async function latency(server) {
  const [desk, lab] = await Promise.all([machine(server, 'desk'), machine(server, 'lab')])
  try {
    const lead = await desk.member('lead')
    const peers = [
      { name: 'near', on: desk, ...(await desk.member('near')), times: [] },
      { name: 'far', on: lab, ...(await lab.member('far', [desk])), times: [] },
    ]
    for (const { name, address } of peers) await desk.tool(lead.id, 'conversation_link', { target: address, name })
    for (let run = 0; run < RUNS; run++) {
      for (const { name, on, id, times } of peers) {
        const known = on.model.requestsOf(id).length
        const { events } = await desk.host.prompt(
          lead.id,
          `CALL conversation_send {"target":"${name}","message":"News"}`,
        )
        const { at } = await until(() => on.model.requestsOf(id)[known])
        times.push(at - events.find(({ type }) => type === 'tool/call').time)
        await on.host.waitIdle(id, { quietMs: 20 })
      }
    }
    const within = figure("From a send to the target's request, in one process", middle(peers[0].times))
    const across = figure("From a send to the target's request, across machines", middle(peers[1].times))
    target('Across machines against within one process', across / within, { atMost: 2 })
    for (const { name } of peers) {
      const timed = (tool, args) => median(() => toolMs(desk.host, lead.id, tool, args))
      figure(`A question and its answer, ${name}`, await timed('nest_ask_session', { session: name, message: 'Well?' }))
      figure(`conversation_status, ${name}`, await timed('conversation_status', { target: name }))
    }
  } finally {
    await Promise.all([desk.close(), lab.close()])
  }
}

async function throughput(server) {
  const [from, to] = [await startNode('from'), await startNode('to')]
  try {
    const [sender, receiver] = [await from.add(), await to.add()]
    for (const node of [from, to]) await node.connect(server)
    await from.sees(receiver.far)
    const ms = await elapsed(async () => {
      let last
      for (let sent = 0; sent < MESSAGES; sent++) last = await from.post(sender.id, receiver.far)
      await to.reaches(last.id, 'queued')
    })
    figure('Durable messages from one store to another', MESSAGES / (ms / 1000), 'a second')
  } finally {
    await Promise.all([from.close(), to.close()])
  }
}

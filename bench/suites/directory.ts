// What 100 machines with 100,000 conversations need.
import { randomUUID } from 'node:crypto'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { conversationOf } from '../../src/directory/conversations.ts'
import { resolve } from '../../src/directory/resolver.ts'
import { search } from '../../src/directory/search.ts'
import { readNatsConfig } from '../../src/remote/config.ts'
import { encode } from '../../src/remote/frames.ts'
import { Link } from '../../src/remote/link.ts'
import { until } from '../../test/rig/index.ts'
import { startNats } from '../../test/rig/nats.ts'
import { startNode } from '../../test/unit/remote/node.ts'
import { elapsed, figure, time } from '../kit.ts'

const [MACHINES, EACH] = [100, 1000]
const CHANGES = 500

export async function run() {
  const server = await startNats()
  await sizing(server).finally(server.close)
}

const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000

/** Stand-ins for the machines: real connections and consumers with no store. One real bridge joins them. */
async function sizing(server) {
  const others = []
  const node = await startNode('new')
  try {
    for (let index = 0; index < MACHINES; index++) {
      const link = await Link.open(readNatsConfig({ servers: server.url, machine: `machine-${index}` }))
      others.push({ link, store: randomUUID(), ids: Array.from({ length: EACH }, () => `session-${randomUUID()}`) })
    }
    await others[0].link.prepare()
    const show = ({ link, store, ids }, at) => {
      const facts = {
        ...{
          handle: `amber-otter${at}`,
          title: `Fix the login redirect in module ${at}`,
          cwd: '/home/someone/code/shop',
        },
        ...{ archived: false, status: at < 5 ? 'idle' : 'inactive', approvalSince: null, chain: null },
        ...{ createdAt: Date.now(), activeAt: Date.now() },
      }
      return link.writeEntry(ids[at], encode({ store, id: ids[at], facts }))
    }
    for (const other of others) await Promise.all(other.ids.map((_, at) => show(other, at)))
    figure('100,000 conversations on the server, disk', megabytesIn(server.data), 'MB')

    const own = await node.add()
    const stalls = monitorEventLoopDelay({ resolution: 1 })
    const readUpTo = (seq) =>
      until(() => node.store.value("SELECT CAST(value AS INTEGER) FROM meta WHERE key = 'directoryReadUpTo'") >= seq, {
        timeoutMs: 300_000,
      })
    stalls.enable()
    const cpuAtFirst = cpuMs()
    const firstRead = await elapsed(() => node.connect(server).then(() => readUpTo(MACHINES * EACH)))
    stalls.disable()
    figure("A new machine's first reading of them", firstRead / 1000, 's')
    figure('CPU for that', (cpuMs() - cpuAtFirst) / 1000, 's')
    figure('Event loop held meanwhile, 99th percentile', stalls.percentile(99) / 1e6)
    figure(
      'Its store',
      node.store.value('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size') / 2 ** 20,
      'MB',
    )
    const self = conversationOf(node.store, own.id)
    const misspelt = async () => resolve(node.store, self, 'amber-oter')
    figure('Finding handle@machine', await time(() => resolve(node.store, self, 'amber-otter7@machine-7')))
    figure('Listing all', await time(() => search(node.store, { order: 'open-first', limit: 25 })))
    figure(
      'Listing one workspace',
      await time(() => search(node.store, { cwd: self.cwd, order: 'open-first', limit: 25 })),
    )
    figure('Refusing a misspelt name', await time(() => misspelt().catch(() => {}), 3))

    const cpuBefore = cpuMs()
    let seq = 0
    for (let at = 0; at < CHANGES; at++) seq = await show(others[at % MACHINES], at)
    await readUpTo(seq)
    figure('CPU to write one change and take it in on one machine', (cpuMs() - cpuBefore) / CHANGES)

    await node.disconnect()
    let heard = 0
    for (const { link } of others) {
      await link.readMail(async () => {})
      await link.readDirectory(seq, async (arrivals) => {
        heard += arrivals.length
      })
    }
    const fanOut = await elapsed(async () => {
      for (let at = 0; at < CHANGES; at++) await show(others[at % MACHINES], at)
      await until(() => heard >= CHANGES * (MACHINES - 1), { timeoutMs: 120_000 })
    })
    figure('Changes that reach all 100 machines', CHANGES / (fanOut / 1000), 'a second')
    figure('The server with 100 machines connected, memory', server.rssMb(), 'MB')
  } finally {
    for (const { link } of others) link.end()
    await node.close()
  }
}

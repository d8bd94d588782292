// What the plugin costs a host that is not using it: boot time, memory and idle CPU. Linux only.
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { launch } from '../../test/rig/index.ts'
import { figure, middle, target } from '../kit.ts'

const BOOTS = 9
const SETTLE_MS = 1000
const IDLE_MS = 15_000

/** Milliseconds that the process's threads have spent on a CPU. */
const cpuMs = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10) / 1e6,
    0,
  )

export async function run() {
  const rigs = { without: await launch({ plugin: false, start: false }), with: await launch({ start: false }) }
  const samples = { without: { boot: [], rss: [] }, with: { boot: [], rss: [] } }
  try {
    for (const rig of Object.values(rigs)) await rig.seed(200)
    // In turns, so that a slow moment of the machine falls on both.
    for (let boot = 0; boot < BOOTS; boot++) {
      for (const [name, { host }] of Object.entries(rigs)) {
        await host.restart()
        samples[name].boot.push(host.bootMs)
        // What a page does on arrival.
        await host.list()
        await sleep(SETTLE_MS)
        samples[name].rss.push(host.rssMb())
      }
    }
    const [boot, rss] = [
      ['boot', 'ms'],
      ['rss', 'MB'],
    ].map(([what, unit]) =>
      Object.keys(rigs).map((name) =>
        figure(`${what === 'boot' ? 'Boot' : 'Memory'} ${name} the plugin`, middle(samples[name][what]), unit),
      ),
    )
    target('Boot with the plugin against without', boot[1] / boot[0], { atMost: 1.1 })
    target('Memory added', rss[1] - rss[0], { atMost: 20, unit: 'MB' })

    // V8 shrinks its heap some seconds after start-up.
    await sleep(IDLE_MS)
    const pids = Object.values(rigs).map(({ host }) => host.pid)
    const before = pids.map(cpuMs)
    await sleep(IDLE_MS)
    const [without, withIt] = pids.map((pid, index) => cpuMs(pid) - before[index])
    figure(`CPU in ${IDLE_MS / 1000} idle seconds without the plugin`, without)
    figure(`CPU in ${IDLE_MS / 1000} idle seconds with the plugin`, withIt)
  } finally {
    for (const rig of Object.values(rigs)) await rig.close()
  }
}

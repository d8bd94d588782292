// `npm run soak`: two real hosts on one home, killed again and again under traffic. See docs/testing.md.
import { parseArgs } from 'node:util'
import { launch, until } from '../rig/index.ts'
import { audit } from './audit.ts'
import { Traffic } from './traffic.ts'

const SIZES = { conversations: 50, messages: 10_000, kills: 50, minutes: 30 }
const options = Object.fromEntries(Object.keys(SIZES).map((name) => [name, { type: 'string' }]))
const sizes = { ...SIZES }
for (const [name, value] of Object.entries(parseArgs({ options }).values)) {
  sizes[name] = Number(value)
  if (!(sizes[name] >= (name === 'conversations' ? 4 : 0))) throw new Error(`--${name} cannot be ${value}`)
}
const { conversations, messages, kills, minutes } = sizes

/** A killed process starts afresh, so growth can only show in a stretch without kills, which comes last. */
const STORMY_SHARE = 0.7
/** Compiled code counts too, and the figure is sampled. */
const SPARE_BYTES = 256 * 1024
/** The host's log keeps each message's text and id, which our code allocated. */
const BYTES_PER_MESSAGE = 512
const patient = { timeoutMs: 300_000 }

const began = Date.now()
const inTime = () => Date.now() - began < minutes * 60_000
const say = (text) => console.log(`${Math.round((Date.now() - began) / 1000)} s: ${text}`)

const rig = await launch({ env: { NODE_OPTIONS: `--import ${new URL('probe.ts', import.meta.url)}` } })
try {
  const sessions = []
  for (let at = 0; at < conversations; at++) sessions.push(await rig.host.conversation(`soak ${at}`))
  // Closes them, so that either host can get each.
  const hosts = [await rig.host.restart(), await rig.addHost()]
  const traffic = new Traffic(rig.model, hosts, sessions)

  let killed = 0
  await Promise.all([
    traffic.runWhile(() => inTime() && (killed < kills || traffic.sent < messages * STORMY_SHARE)),
    (async () => {
      while (killed < kills && inTime()) {
        const due = ((killed + 1) * messages * STORMY_SHARE) / kills
        await until(() => traffic.sent >= due || !inTime(), patient)
        await hosts[killed % 2].kill9()
        await hosts[killed % 2].start()
        if (++killed % 5 === 0) say(`${killed} kills, ${traffic.sent} messages`)
      }
    })(),
  ])
  const before = await rest(traffic)
  const goal = Math.max(messages, before.sent + messages * (1 - STORMY_SHARE))
  await traffic.runWhile(() => inTime() && traffic.sent < goal)
  const after = await rest(traffic)

  // A fresh process, so that every log comes from the disk.
  await Promise.all(hosts.map((host) => host.stop()))
  await hosts[0].start()
  const logs = new Map()
  for (const session of sessions) {
    await hosts[0].prompt(session, 'Do you open?', patient)
    logs.set(session, await hosts[0].history(session))
  }
  const counts = audit(logs)
  const faults = hosts.flatMap(({ output }) => output.split('\n').filter((line) => line.startsWith('[huddle]')))
  say(JSON.stringify({ ...counts, killed, logsLoaded: logs.size, faults }))

  const growth = [...after.bytesBy].map(([name, bytes]) => [name, bytes - (before.bytesBy.get(name) ?? 0)])
  const largest = growth.sort(([, one], [, other]) => other - one).slice(0, 12)
  say(`bytes that grew, by function: ${JSON.stringify(Object.fromEntries(largest))}`)

  const checks = {
    'the run finished in time': killed === kills && counts.accepted >= messages,
    'none lost': counts.lost === 0,
    'none doubled': counts.doubled === 0,
    'none out of order': counts.outOfOrder === 0,
    'no fault reported': faults.length === 0,
    'the probe sees our code': before.bytes > 0 && before.entries > 0 && before.timers > 0 && before.listeners > 0,
    'no more timers or listeners': after.timers <= before.timers && after.listeners <= before.listeners,
    // A statement that is used for the first time adds an entry to a cache.
    'no more entries in our maps and sets': after.entries <= before.entries + 50,
    'memory within its allowance':
      after.bytes - before.bytes <= SPARE_BYTES + (after.sent - before.sent) * BYTES_PER_MESSAGE,
  }
  for (const [check, passed] of Object.entries(checks)) console.log(`${passed ? 'ok    ' : 'FAILED'} ${check}`)
  process.exitCode = Object.values(checks).includes(false) ? 1 : 0
} finally {
  await rig.close()
}

/** Lets all mail arrive, opens every conversation, and adds up what the plugin keeps in both hosts. */
async function rest(traffic) {
  const { hosts, sessions, sent } = traffic
  const idle = () => Promise.all(hosts.map((host) => host.waitIdle(undefined, { quietMs: 3000, ...patient })))
  await idle()
  // Quiet messages wait for a prompt.
  for (const session of sessions) await traffic.prompt(session, 'Anything new?')
  await idle()
  const bytesBy = new Map()
  const total = { sent, bytes: 0, entries: 0, timers: 0, listeners: 0 }
  for (const host of hosts) {
    const from = host.output.length
    process.kill(host.pid, 'SIGUSR2')
    const sample = await until(() => /^probe (.*)\n/m.exec(host.output.slice(from))?.[1], patient)
    const { bytesBy: own, ...counts } = JSON.parse(sample)
    for (const [name, count] of Object.entries(counts)) total[name] += count
    for (const [name, bytes] of Object.entries(own)) {
      bytesBy.set(name, (bytesBy.get(name) ?? 0) + bytes)
      total.bytes += bytes
    }
  }
  say(`at rest: ${JSON.stringify(total)}`)
  return { ...total, bytesBy }
}

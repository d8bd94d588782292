// The core alone, with no host: 20,000 conversations and a million stored messages, against a hundredth of each.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { conversationOf, remember } from '../../src/directory/conversations.ts'
import { newChain } from '../../src/mail/chains.ts'
import { forgetOldMail } from '../../src/mail/retention.ts'
import { chainsAround } from '../../src/operations/control.ts'
import { diagnose } from '../../src/operations/doctor.ts'
import { find, list } from '../../src/operations/list.ts'
import { recentTraffic } from '../../src/operations/log.ts'
import { overview } from '../../src/operations/overview.ts'
import { send } from '../../src/operations/send.ts'
import { openShell } from '../../src/operations/shell.ts'
import { compactIfRequested } from '../../src/store/compaction.ts'
import { scratchFolder } from '../../test/rig/cleanup.ts'
import { elapsed, figure, target, time } from '../kit.ts'

const WORDS = 'fix review 整理 speed login schema 发布 tests refund cache 文档 queue billing search'.split(' ')
const titleOf = (index) => `${WORDS[index % 14]} ${WORDS[(index * 5) % 13]} in module ${index}.`
const idOf = (index) => `session-${String(index).padStart(8, '0')}-0000-4000-8000-000000000000`

export async function run() {
  await measure(200, 10_000)
  const large = await measure(20_000, 1_000_000)
  target('The slowest operation at 20,000', Math.max(...large), { atMost: 20, unit: 'ms' })
}

async function measure(conversations, messages) {
  const folder = scratchFolder('scale')
  await stock(folder.path, conversations, messages)
  const at = (label, value, unit?) => figure(`${conversations}: ${label}`, value, unit)
  at('open and close', await time(async () => (await openShell(folder.path)).close(), 5))
  const huddle = await openShell(folder.path)
  const { store } = huddle
  const self = conversationOf(store, idOf(0))
  const caller = () => ({
    self,
    cause: { chain: newChain(self.id), hops: 0 },
    sandbox: 'workspace-write',
    isPerson: true,
  })
  const someone = (run) => 1 + ((run * 7919) % (conversations - 1))
  const sendTo = (name) => send(huddle, caller(), { target: name, message: 'News' })
  const operations = {
    list: () => list(huddle, caller(), {}),
    'list, newest first': () => find(huddle, { order: 'newest' }),
    'search by title': (run) => list(huddle, caller(), { query: `module ${someone(run)}.` }),
    'send by id': (run) => sendTo(idOf(someone(run))),
    'send by part of a title': (run) => sendTo(`module ${someone(run)}.`),
    'a mistyped name': (run) => sendTo(`modlue ${someone(run)}`).catch(() => {}),
    '/huddle': () => overview(huddle, self),
    '/huddle stop, finding its chains': () => chainsAround(store, self.id),
    doctor: () => diagnose(huddle),
    'log of one conversation': (run) => recentTraffic(huddle, 20, idOf(someone(run))),
  }
  const times = []
  for (const [label, work] of Object.entries(operations)) times.push(at(label, await time(work)))

  const longestPause = async (work) => {
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    await sleep(5)
    await work()
    await sleep(5)
    delay.disable()
    return delay.max / 1e6
  }
  const whileLocked = async () => {
    const other = new DatabaseSync(store.file)
    other.exec('BEGIN IMMEDIATE')
    setTimeout(() => other.close(), 1000)
    await sendTo(idOf(1))
  }
  times.push(at('longest pause of the event loop, sending to a locked store', await longestPause(whileLocked)))
  const forget = async () => at('forgetting a day of old messages', await elapsed(() => forgetOldMail(huddle)))
  at('longest pause of the event loop meanwhile, disk syncs included', await longestPause(forget))
  const compactStore = async () => {
    const durationMs = elapsed(() => compactIfRequested(store))
    await sleep(100)
    at('a send during compaction', await elapsed(() => sendTo(idOf(1))))
    at('compacting the store', await durationMs)
  }
  at('longest pause of the event loop during compaction', await longestPause(compactStore))
  const checkFiles = () => store.connection.assertFilesUnchanged()
  at('checking the files before a write', (await time(checkFiles, 1000)) * 1000, 'µs')
  at('the store', diagnose(huddle).store.bytes / 2 ** 20, 'MB')
  await huddle.close()
  folder.remove()
  return times
}

/** Finished messages spread evenly over 31 days, twenty to a chain, in twenty workspaces. */
async function stock(stateDir, conversations, messages) {
  const { store, close } = await openShell(stateDir)
  const sessionId = (index) => `printf('session-%08d-0000-4000-8000-000000000000', ${index} % ${conversations})`
  await store.write(() => {
    for (let index = 0; index < conversations; index++) {
      remember(store, idOf(index), { title: titleOf(index), cwd: `/work/${index % 20}`, blank: 0, createdAt: index })
    }
    store.run(
      `WITH RECURSIVE counted (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < ${messages}),
         timed AS (SELECT n, ${Date.now()} - (${messages} - n) * ${(31 * 86_400_000) / messages} AS at FROM counted)
       INSERT INTO messages (id, kind, sender, target, mode, state, chain, hops, createdAt, queuedAt, dueAt, body)
       SELECT 'huddle-' || hex(randomblob(7)), 'message', ${sessionId('n * 31')}, ${sessionId('(n * 17 + 1)')}, 'auto',
         'delivered', 'chain-' || (n / 20), 0, round(at), round(at), round(at), printf('%.200c', 'x') FROM timed`,
    )
    store.run(
      'INSERT INTO chains (id, origin, startedAt) SELECT chain, sender, min(createdAt) FROM messages GROUP BY chain',
    )
  })
  await close()
}

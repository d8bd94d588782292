// Mail between two processes: against mail within one, and against bare durable commits.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep, setImmediate as yieldTurn } from 'node:timers/promises'
import { MAX_WAITING, post } from '../../src/mail/posting.ts'
import { outsider } from '../../src/operations/outside.ts'
import { sentBy } from '../../src/operations/send.ts'
import { sharedSettings, shareSettings } from '../../src/operations/shared-settings.ts'
import { openShell } from '../../src/operations/shell.ts'
import { scratchFolder } from '../../test/rig/cleanup.ts'
import { launch, until } from '../../test/rig/index.ts'
import { elapsed, figure, middle, target } from '../kit.ts'

const RUNS = 31
const MESSAGES = 6 * MAX_WAITING
const BODY = 'The schema changed. '.repeat(10)

export async function run() {
  await latency()
  const folder = scratchFolder('mail')
  figure('Bare durable commits in one process', await bareCommits(folder.path), 'a second')
  target('Durable messages between two processes', await throughput(folder.path), { atLeast: 2000, unit: 'a second' })
  folder.remove()
}

async function latency() {
  const rig = await launch()
  try {
    const [here, there] = [rig.host, await rig.addHost()]
    const lead = await here.conversation('lead')
    const peers = [
      { host: here, id: await here.conversation('near'), times: [] },
      { host: there, id: await there.conversation('far'), times: [] },
    ]
    for (let run = 0; run < RUNS; run++) {
      for (const { host, id, times } of peers) {
        const known = rig.model.requestsOf(id).length
        const { events } = await here.prompt(lead, `CALL conversation_send {"target":"${id}","message":"News"}`)
        const { at } = await until(() => rig.model.requestsOf(id)[known])
        times.push(at - events.find(({ type }) => type === 'tool/call').time)
        await host.waitIdle(id, { quietMs: 20 })
      }
    }
    const within = figure("From a send to the target's request, in one process", middle(peers[0].times))
    const across = figure("From a send to the target's request, across two", middle(peers[1].times))
    target('Across processes against within one', across / within, { atMost: 1.5 })
  } finally {
    await rig.close()
  }
}

async function bareCommits(folder) {
  const db = new DatabaseSync(join(folder, 'bare.db'))
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE mail (body)')
  const insert = db.prepare('INSERT INTO mail VALUES (?)')
  const ms = await elapsed(() => {
    for (let sent = 0; sent < MESSAGES; sent++) insert.run(BODY)
  })
  db.close()
  return MESSAGES / (ms / 1000)
}

/** One synced commit for each message, until the other process has read every one and marked it delivered. */
async function throughput(stateDir) {
  const huddle = await openShell(stateDir)
  await huddle.store.write(() => shareSettings(huddle.store, 'web', { maxWakes: MESSAGES }))
  const reader = fork(new URL('../reader.ts', import.meta.url), [stateDir, String(MESSAGES)])
  const exited = once(reader, 'exit')
  try {
    await once(reader, 'message')
    Object.assign(huddle.settings, sharedSettings(huddle.store))
    const from = sentBy(await outsider(huddle, 'writer', ''))
    const draft = { ...from, kind: 'message', target: 'outside:reader', mode: 'auto', body: BODY }
    const done = once(reader, 'message')
    const ms = await elapsed(async () => {
      for (let sent = 0; sent < MESSAGES;) {
        try {
          await huddle.store.write(() => post(huddle, draft))
          sent++
          await yieldTurn()
        } catch (error) {
          // The reader is a whole queue behind.
          if (error.code !== 'limit') throw error
          await sleep(1)
        }
      }
      await done
    })
    await exited
    return MESSAGES / (ms / 1000)
  } finally {
    reader.kill()
    await huddle.close()
  }
}

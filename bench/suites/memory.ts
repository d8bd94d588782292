// Whether the core's heap grows with the number of messages. A real host's log keeps every text that we hand it, which
// would hide the answer, so a stand-in host takes each message, answers it and forgets it.
import { once } from 'node:events'
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { ask } from '../../src/operations/ask.ts'
import { personIn } from '../../src/operations/caller.ts'
import { openHuddle } from '../../src/operations/huddle.ts'
import { send } from '../../src/operations/send.ts'
import { appear } from '../../src/processes/presence.ts'
import { DEFAULTS } from '../../src/settings.ts'
import { Store } from '../../src/store/store.ts'
import { scratchFolder } from '../../test/rig/cleanup.ts'
import { figure, target } from '../kit.ts'

const ROUNDS = 5000

export async function run() {
  setFlagsFromString('--expose-gc')
  const folder = scratchFolder('memory')
  // A heap of its own, where what earlier suites let go of cannot hide growth.
  const [[warm, later]] = await once(new Worker(import.meta.filename, { workerData: folder.path }), 'message')
  folder.remove()
  figure(`Heap after ${2 * ROUNDS} messages`, warm / 2 ** 20, 'MB')
  // The smallest thing that could be kept for each, an id in a set, takes over 50 bytes.
  target('Heap kept for each of as many more', (later - warm) / (2 * ROUNDS), { atMost: 16, unit: 'bytes' })
}

parentPort?.postMessage(await heapsOf(workerData))

async function heapsOf(stateDir) {
  const collect = runInNewContext('gc')
  const host = forgetfulHost(['lead', 'api'])
  const presence = await appear(stateDir)
  const huddle = await openHuddle(await Store.open(stateDir), presence, host, { ...DEFAULTS, stateDir })
  await huddle.start()

  async function heapAfterRounds() {
    for (let round = 0; round < ROUNDS; round++) {
      const caller = await personIn(huddle, host.session('lead'))
      const wait = {
        signal: new AbortController().signal,
        stopped: () => false,
        deadline: Infinity,
        recorded: async () => true,
      }
      await send(huddle, caller, { target: 'api', message: `News ${round}`, mode: 'queue' })
      const { reply } = await ask(huddle, caller, { session: 'api', message: `Question ${round}` }, wait)
      if (reply !== 'ok') throw new Error(`Round ${round} got ${reply}`)
    }
    for (let pass = 0; pass < 3; pass++) await yieldTurn().then(() => collect())
    return process.memoryUsage().heapUsed
  }
  const heaps = [await heapAfterRounds(), await heapAfterRounds()]
  await huddle.close()
  presence.end()
  return heaps
}

/** A stand-in whose sessions take one turn for each message and keep only their latest turns. */
function forgetfulHost(ids) {
  const hooks = { listeners: [] }
  const emit = (event) => hooks.listeners.forEach((listener) => void listener(event))
  const sessionOf = (id) => {
    const [inbox, entries] = [[], []]
    let running = false
    const log = (entry) => {
      if (entries.push(entry) > 20) entries.shift()
      emit({ type: 'entry', session, entry })
    }
    async function work() {
      running = true
      emit({ type: 'running', session, running })
      for (let message = inbox.shift(); message; message = inbox.shift()) {
        log({ type: 'turn-start', turn: 1 })
        await hooks.admit(session, message.id)
        const { before = [] } = await hooks.add({ session, number: 1, inputs: [{ ...message, from: 'huddle' }] })
        for (const input of [...before, message]) log({ ...input, type: 'input', from: 'huddle' })
        await yieldTurn()
        log({ type: 'output', text: 'ok', tools: [], closing: true })
        log({ type: 'turn-end', ending: { kind: 'completed' } })
      }
      running = false
      emit({ type: 'running', session, running })
    }
    const session = {
      ...{ id, cwd: '/work', createdAt: 0, ancestors: [], entries },
      running: () => running,
      getPermissions: () => 'workspace-write',
      inbox: () => inbox.map((message) => ({ id: message.id, lane: 'turn', ours: true })),
      hand: (message) => inbox.push(message) && !running && work(),
      takeBack: () => false,
      async flush() {},
    }
    return session
  }
  const sessions = new Map(ids.map((id) => [id, sessionOf(id)]))
  return {
    role: 'web',
    async *list() {},
    archived: () => [],
    log: async (id) => ({ title: id, blank: false, newestFirst: () => sessions.get(id).entries.toReversed() }),
    session: (id) => sessions.get(id),
    sessions: () => [...sessions.values()],
    on: (listener) => hooks.listeners.push(listener),
    beforeOpening() {},
    beforeTaking: (admit) => Object.assign(hooks, { admit }),
    beforeRequest: (add) => Object.assign(hooks, { add }),
  }
}

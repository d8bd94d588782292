// What the processes of one run share: the disk, the store's troubles, and the record of all that happens.
import { join } from 'node:path'
import { DEFAULTS } from '../../src/settings.ts'
import { elapsed, schedule } from './machine/clock.ts'
import { below, chance, pick, spread } from './machine/random.ts'
import { lock } from './machine/sqlite.ts'
import { Process } from './stand-in/process.ts'

/** Far more than the budgets of a run allow. */
const MAX_REQUESTS = 6000

/** Each run leaves some things out altogether, which lets the rest go deeper. */
export const some = (weights) =>
  Object.fromEntries(Object.entries(weights).map(([key, weight], at) => [key, at === 0 || chance(0.6) ? weight : 0]))

export class World {
  /** All that happened, in order, whether or not it reached the disk. The oracle reads this and `disk`. */
  history = []
  /** Each conversation's log as it is on disk. */
  disk = new Map()
  /** What the core printed. */
  reports = []
  archived = new Set()
  processes = new Set()
  /** While every process is switched off, none is restarted. */
  off = false
  outage
  mood = {
    talkative: pick([0.3, 0.6, 1]),
    failing: pick([0, 0.05, 0.2]),
    crashing: pick([0, 0, 0.001, 0.005]),
    slowMs: pick([20, 2000, 40_000]),
    modes: pick([['auto'], ['auto', 'queue'], ['auto', 'queue', 'steer', 'inject']]),
    calls: some({ message: 10, question: 6, task: 3, spawn: 1, work: 3, approval: 0.5 }),
  }
  #serial = 0
  #requests = 0

  constructor(stateDir) {
    this.settings = { ...DEFAULTS, stateDir, maxIdleHops: 2 + below(4), maxWakes: 4 + below(12), maxSpawns: below(2) }
    this.file = join(stateDir, 'huddle.db')
  }

  serial = () => ++this.#serial

  witness(type, facts) {
    const event = { tick: this.history.length, at: elapsed(), type, ...facts }
    this.history.push(event)
    return event
  }

  escaped(error) {
    this.witness('escaped', { text: error?.stack ?? JSON.stringify(error) })
  }

  countRequest() {
    if (++this.#requests !== MAX_REQUESTS) return
    this.witness('runaway')
    this.calm()
  }

  calm() {
    Object.assign(this.mood, { talkative: 0, failing: 0, crashing: 0 })
  }

  /** Puts a conversation on the disk. */
  store(session, mode, ...events) {
    this.disk.set(session, [this.witness('permissions', { session, mode }), ...events])
  }

  boot() {
    this.processes.add(new Process(this))
  }

  replace(process) {
    this.processes.delete(process)
    if (!this.off) schedule(() => this.boot(), spread(20_000), null)
  }

  /** The store is `locked` by another program, or its disk is `full`. */
  trouble(kind, ms) {
    if (this.outage) return
    const release = kind === 'locked' ? lock(this.file) : undefined
    this.outage = this.witness('outage', { kind, until: elapsed() + ms })
    const end = () => {
      release?.()
      this.outage = undefined
    }
    schedule(end, ms, null)
  }
}

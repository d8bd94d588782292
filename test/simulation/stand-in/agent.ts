// A stand-in for one open dsh session: its queue, its batched log and its loop of turns and steps.
import { schedule, sleep } from '../machine/clock.ts'
import { chance, spread } from '../machine/random.ts'
import { respond } from './model.ts'

const BATCH_MS = 200
const ENDINGS = {
  user: { kind: 'stopped', cause: 'The user stopped its turn.' },
  disposed: { kind: 'failed', cause: 'Its turn was interrupted: dsh shut down.' },
  crash: { kind: 'failed', cause: 'Its turn was interrupted: the dsh process ended.' },
  blocked: { kind: 'failed', cause: 'The host refused to run its turn.' },
}

export const sandboxIn = (events) => events.findLast(({ type }) => type === 'permissions').mode

export class Agent {
  cwd = '/work'
  createdAt = 0
  ancestors = []
  /** Deleted by the person a moment ago, which the adapter cannot yet tell from an edit. */
  undecided = new Set()
  #abort
  #wakeRequested = false
  #saved
  #batch

  constructor(host, id) {
    Object.assign(this, { host, id, world: host.world })
    this.events = [...this.world.disk.get(id)]
    this.#saved = this.events.length
    this.queue = this.events.findLast(({ type }) => type === 'queue')?.queue ?? []
    const edge = this.events.findLast(({ type }) => type.startsWith('turn-'))
    this.turn = edge?.turn
    if (edge?.type === 'turn-start') this.#log({ type: 'turn-end', ending: ENDINGS.crash })
  }

  running = () => this.#abort !== undefined
  sandbox = () => sandboxIn(this.events)
  getPermissions = this.sandbox
  runEmptyTurn = async () => {}
  getWorkingDirectory() {
    return this.cwd
  }
  model() {}
  startWith() {}

  inbox() {
    const undecided = [...this.undecided].map((id) => ({ id, lane: 'turn', from: 'huddle' }))
    const all = [...this.#inLane('step'), ...this.#inLane('turn'), ...undecided]
    return all.map(({ id, lane, from }) => ({ id, lane, ours: from === 'huddle' }))
  }

  hand({ id, text }, lane) {
    this.host.crashPoint('before a handover')
    this.send({ id, text, from: 'huddle' }, lane)
    this.host.crashPoint('after a handover')
  }

  takeBack(id) {
    this.host.checkAlive()
    const found = this.queue.some((message) => message.id === id)
    if (found) this.setQueue(this.queue.filter((message) => message.id !== id))
    return found
  }

  async flush() {
    const upTo = this.events.length
    await sleep(spread(15))
    this.host.crashPoint('before a flush')
    this.save(upTo)
    this.host.crashPoint('after a flush')
  }

  /** The core calls this to stop a chain; `byButton` is the user's Stop in this conversation. */
  stop({ byButton = false } = {}) {
    if (!this.running() || this.#abort.signal.aborted) return
    this.host.witness('stop', { session: this.id, byButton })
    this.abort('user')
    this.host.emit({ type: 'stopped', session: this })
  }

  abort(reason) {
    this.#abort?.abort(reason)
  }

  save(upTo = this.events.length) {
    this.world.disk.get(this.id).push(...this.events.slice(this.#saved, upTo))
    this.#saved = Math.max(this.#saved, upTo)
  }

  setQueue(queue) {
    this.queue = queue
    this.#log({ type: 'queue', queue })
  }

  send(message, lane) {
    if (this.queue.some(({ id }) => id === message.id)) throw new Error(`message "${message.id}" is already pending`)
    const afterAbort = this.#abort?.signal.aborted
    this.setQueue([...this.queue, { ...message, lane: afterAbort ? 'turn' : lane }])
    if (afterAbort) this.#wakeRequested = true
    else if (!this.running()) this.host.run(() => this.#drive())
  }

  append(entry) {
    const event = this.#log(entry)
    this.host.emit({ type: 'entry', session: this, entry: event })
    return event
  }

  #log(entry) {
    this.host.checkAlive()
    const event = this.world.witness(entry.type, { session: this.id, turn: this.turn, step: this.step, ...entry })
    this.events.push(event)
    this.#batch ??= schedule(() => {
      this.#batch = undefined
      this.save()
    }, BATCH_MS)
    return event
  }

  #inLane = (lane) => this.queue.filter((message) => message.lane === lane)

  /** Only a turn that ends well is followed by the next: any other strands the queue. */
  async #drive() {
    this.#abort = new AbortController()
    this.host.emit({ type: 'running', session: this, running: true })
    while ((await this.#takeTurn(this.#abort.signal)) && this.queue.length > 0) {
      this.#abort = new AbortController()
      this.#wakeRequested = false
    }
    const again = this.#wakeRequested && !this.host.closing
    this.#abort = undefined
    this.#wakeRequested = false
    this.host.emit({ type: 'running', session: this, running: false })
    if (again && this.queue.length > 0) await this.#drive()
  }

  /** Turns and steps are numbered across the whole run, so that the oracle can tell a lost one from its successor. */
  async #takeTurn(signal) {
    this.turn = this.world.serial()
    this.append({ type: 'turn-start' })
    let ending
    try {
      for (let number = 1; number === 1 || !ending || this.#inLane('step').length > 0; number++) {
        const inputs = await this.#preStep(number, signal)
        if (inputs.length === 0 && ending) break
        if (inputs.length === 0 && number === 1) {
          schedule(() => signal.aborted || this.#restart())
          return this.#end({ kind: 'completed' }, false)
        }
        this.step = this.world.serial()
        const hooked = this.host.hooks.admitters.length > 0
        this.append({ type: 'step', afterTools: number > 1 && !ending, mode: this.sandbox(), hooked })
        for (const input of inputs) this.append({ ...input, type: 'input' })
        this.host.crashPoint('after logging')
        await this.flush()
        const outcome = await respond(this, number, signal)
        signal.throwIfAborted()
        // Running out of tokens stays the turn's ending.
        if (ending?.kind !== 'failed') ending = outcome
      }
      return this.#end(ending, true)
    } catch (error) {
      if (!signal.aborted && !error.ending) throw error
      // A Stop before the model's first byte leaves no end in the log.
      if (error.unlogged && signal.reason === 'user') return false
      return this.#end(signal.aborted ? ENDINGS[signal.reason] : error.ending, false)
    }
  }

  /** The adapter does not let a turn that it emptied strand the person's prompt. */
  #restart() {
    const last = this.queue.findLast(({ from }) => from === 'person')
    if (last && !this.running() && this.takeBack(last.id)) this.send(last, last.lane)
  }

  #end(ending, goesOn) {
    this.append({ type: 'turn-end', ending })
    return goesOn
  }

  /** What is claimed here and then stopped or refused is in neither the queue nor the log. */
  async #preStep(number, signal) {
    const claimed = [...this.#inLane('step'), ...this.#inLane('turn').slice(0, number === 1 ? 1 : 0)]
    if (claimed.length > 0) this.setQueue(this.queue.filter((message) => !claimed.includes(message)))
    await this.flush()
    signal.throwIfAborted()
    if (chance(this.world.mood.failing / 3)) throw { ending: ENDINGS.blocked }
    const inputs = await this.host.revise(this, number, claimed)
    signal.throwIfAborted()
    return inputs
  }
}

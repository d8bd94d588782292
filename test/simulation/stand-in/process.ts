// A stand-in for one dsh process and its adapter, with the real core loaded into it.
import { huddleCommand } from '../../../src/commands/huddle.ts'
import { CORE_SUBCOMMANDS } from '../../../src/commands/subcommands.ts'
import { HuddleError } from '../../../src/errors.ts'
import { openHuddle } from '../../../src/operations/huddle.ts'
import { appear } from '../../../src/processes/presence.ts'
import { Store } from '../../../src/store/store.ts'
import { conversationSend, conversationSpawn } from '../../../src/tools/conversations.ts'
import { nestAskSession } from '../../../src/tools/nest.ts'
import { offer } from '../../../src/tools/tool.ts'
import { elapsed, sleep, within } from '../machine/clock.ts'
import { chance, spread } from '../machine/random.ts'
import { Agent } from './agent.ts'
import { hostOf } from './host.ts'

const TOOLS = [conversationSend, conversationSpawn, nestAskSession]
const noHooks = () => ({ listeners: [], guards: [], admitters: [], adders: [] })

export class Process {
  dead = false
  closing = false
  /** Its databases and sockets, which the operating system closes when it dies. */
  handles = new Set()
  agents = new Map()
  hooks = noHooks()
  /** The running core, while the plugin is loaded. */
  huddle
  #presence
  #openings = new Map()

  constructor(world) {
    this.world = world
    this.name = `p${world.serial()}`
    this.archived = [...world.archived]
    this.run(() => this.#load())
  }

  /** Whatever escapes from a living process would have ended a real host. */
  run(work) {
    within(this, async () => work()).catch((error) => this.dead || this.world.escaped(error))
  }

  witness = (type, facts) => this.world.witness(type, { process: this.name, ...facts })

  checkAlive() {
    if (this.dead) throw new Error('The process is dead.')
  }

  crashPoint(where) {
    if (!this.dead && this.huddle && chance(this.world.mood.crashing)) this.kill(where)
    this.checkAlive()
  }

  kill(where) {
    if (this.dead) return
    this.witness('exit', { where })
    this.dead = true
    this.huddle = undefined
    for (const handle of this.handles) if (handle.isOpen !== false) handle.close()
    this.world.replace(this)
  }

  /** As at SIGTERM: queues are discarded, turns aborted and logs saved. */
  async shutDown() {
    this.closing = true
    const unloaded = this.#unload()
    for (const agent of this.agents.values()) {
      agent.setQueue([])
      agent.abort('disposed')
    }
    await unloaded
    await sleep(50)
    for (const agent of this.agents.values()) agent.save()
    this.kill('shutdown')
  }

  async reload() {
    await this.#unload()
    await sleep(spread(100))
    await this.#load()
  }

  async #load() {
    const { settings } = this.world
    let huddle
    try {
      const store = await Store.open(settings.stateDir)
      this.#presence ??= await appear(settings.stateDir)
      huddle = await openHuddle(store, this.#presence, hostOf(this), settings)
    } catch (error) {
      if (error.code !== 'store') throw error
      // The plugin stays off and says so, and the person restarts dsh.
      return this.kill('restart')
    }
    await sleep(spread(100))
    this.huddle = huddle
    this.witness('loaded')
    await huddle.start().catch((error) => this.huddle === huddle && Promise.reject(error))
  }

  #unload() {
    const { huddle } = this
    this.witness('unloaded')
    this.huddle = undefined
    this.hooks = noHooks()
    return Promise.all([huddle.close(), ...this.#openings.values()])
  }

  emit(event) {
    for (const listener of this.hooks.listeners) if (!this.dead) listener(event)
  }

  /** One attempt at a time for each session, each behind the plugin's guard. */
  open(id) {
    const { guards } = this.hooks
    const attempt = (this.#openings.get(id) ?? Promise.resolve()).then(async () => {
      if (this.agents.has(id)) return this.agents.get(id)
      for (const guard of guards) await guard(id)
      await sleep(spread(30))
      if (this.closing) throw new HuddleError('refused', 'The host is shutting down.')
      return this.adopt(id)
    })
    this.#openings.set(
      id,
      attempt.catch(() => this.emit({ type: 'closed', id })),
    )
    return attempt
  }

  adopt(id) {
    this.witness('opened', { session: id })
    const session = new Agent(this, id)
    this.agents.set(id, session)
    this.emit({ type: 'opened', session })
    return session
  }

  /** The adapter's hook on a step. */
  async revise(session, number, claimed) {
    const { admitters, adders } = this.hooks
    const began = elapsed()
    const orElse = (work, fallback) =>
      work.catch((error) => (this.hooks.adders === adders ? Promise.reject(error) : fallback))
    let inputs = []
    for (const message of claimed) {
      const verdicts =
        message.from === 'huddle' ? admitters.map((admit) => orElse(admit(session, message.id), true)) : []
      if (!(await Promise.all(verdicts)).includes(false)) inputs.push(message)
    }
    const makesRequest = inputs.length > 0 || (number > 1 && claimed.length === 0)
    const ours = (added = []) => added.map(({ id, text }) => ({ id, text, from: 'huddle' }))
    for (const add of makesRequest ? adders : []) {
      const { before, after } = await orElse(add({ session, number, inputs }), {})
      inputs = [...ours(before), ...inputs, ...ours(after)]
    }
    if (elapsed() > began) this.witness('delayed', { session: session.id, ms: elapsed() - began })
    return inputs
  }

  callTool(name, args, call) {
    const tool = TOOLS.find((tool) => tool.name === name)
    return this.#outcomeOf(async () => JSON.stringify(await offer(tool, this.#ready).run(args, call)))
  }

  command(session, line) {
    const parts = { subcommands: CORE_SUBCOMMANDS, overview: [], doctor: [] }
    return this.#outcomeOf(() => huddleCommand(parts, this.#ready).run(line, session))
  }

  #ready = () => {
    if (!this.huddle) throw new HuddleError('refused', 'The plugin is not loaded.')
    return this.huddle
  }

  async #outcomeOf(work) {
    const outcome = await work().then(
      (text) => ({ text, failed: false }),
      (error) => (error instanceof HuddleError ? { text: error.message, failed: true } : Promise.reject(error)),
    )
    this.checkAlive()
    return outcome
  }
}

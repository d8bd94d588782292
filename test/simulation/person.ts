// What the person does, and what befalls their machine.
import { SANDBOXES } from '../../src/ports/log.ts'
import { pass, schedule } from './machine/clock.ts'
import { chance, pick, spread } from './machine/random.ts'
import { isBlank } from './stand-in/host.ts'
import { letterFrom } from './stand-in/model.ts'

export const visibleIn = (world) =>
  [...world.disk].flatMap(([id, events]) => (isBlank(events) || world.archived.has(id) ? [] : [id]))

const loadedIn = (world) => [...world.processes].filter((process) => process.huddle)
const agentsIn = (world) => loadedIn(world).flatMap((process) => [...process.agents.values()])

/** Opens a conversation where it is open already or, when `careless`, in any window. */
export function visit(world, id, act, { careless = false } = {}) {
  const holder = [...world.processes].find((process) => process.agents.has(id))
  const process = holder && !careless ? holder : pick(loadedIn(world))
  if (!process?.huddle) return
  process.run(async () => {
    const agent = await process.open(id).catch((error) => {
      if (error.code !== 'refused') throw error
    })
    if (agent && process.huddle) await act(agent)
  })
}

const anywhere = (act) => (world) => visit(world, pick(visibleIn(world)), act, { careless: chance(0.2) })

export function prompt(agent, lane = 'turn') {
  agent.send({ id: `prompt${agent.world.serial()}`, text: 'Go on.', from: 'person' }, lane)
}

export async function command(agent, verb, argument = '') {
  const begun = agent.host.witness('command', { session: agent.id, verb, argument })
  const outcome = await agent.host.command(agent, `${verb} ${argument}`)
  begun.ended = agent.host.witness('commanded', { session: agent.id, ...outcome }).tick
  return outcome
}

const anotherThan = ({ world, id }) => pick(visibleIn(world).filter((other) => other !== id)) ?? id

/** Acts on a message of ours in somebody's queue. */
const inQueue = (act) => (world) => {
  const queued = agentsIn(world).flatMap((agent) => agent.queue.map((message) => [agent, message]))
  const [agent, message] = pick(queued.filter(([, { from }]) => from === 'huddle')) ?? []
  agent?.host.run(() => act(agent, message))
}

const inProcess = (act) => (world) => {
  const process = pick(loadedIn(world))
  process?.run(() => act(process))
}

export const ACTIONS = {
  prompt: anywhere((agent) => prompt(agent, chance(0.2) ? 'step' : 'turn')),
  stop(world) {
    const agent = pick(agentsIn(world).filter((agent) => agent.running()))
    agent?.host.run(() => agent.stop({ byButton: true }))
  },
  send: anywhere(async (agent) => {
    const { token, message } = letterFrom(agent)
    const [session, target] = [agent.id, anotherThan(agent)]
    const facts = { session, token, kind: 'message', mode: 'auto', targets: [target], byPerson: true }
    const letter = agent.world.witness('letter', facts).tick
    const { failed } = await command(agent, 'send', `${target} ${message}`)
    agent.world.witness('returned', { session, letter, failed, text: '{}' })
  }),
  resume: anywhere((agent) => command(agent, 'resume')),
  stopAll: anywhere((agent) => command(agent, 'stop')),
  allow: anywhere((agent) => command(agent, 'allow', anotherThan(agent))),
  permit: anywhere((agent) => agent.append({ type: 'permissions', mode: pick(SANDBOXES) })),
  compact: anywhere((agent) => agent.append({ type: 'compacted' })),
  edit: inQueue((session, message) => {
    const text = `${message.text}\n(edited)`
    session.setQueue(session.queue.map((other) => (other === message ? { ...message, text } : other)))
    session.host.emit({ type: 'edited', session, messageId: message.id, text })
  }),
  delete: inQueue((session, { id, text }) => {
    session.host.witness('deleted', { session: session.id, id, text })
    session.takeBack(id)
    session.undecided.add(id)
    schedule(() => session.undecided.delete(id) && session.host.emit({ type: 'deleted', session, messageId: id }))
  }),
  archive: inProcess((process) => {
    const visible = visibleIn(process.world)
    if (visible.length <= 2) return
    const session = pick(visible)
    process.witness('archived', { session })
    process.world.archived.add(session)
    process.archived.push(session)
    process.emit({ type: 'archived', ids: [session], archived: true })
  }),
  kill: inProcess((process) => process.kill('kill -9')),
  shutDown: inProcess((process) => process.shutDown()),
  reload: inProcess((process) => process.reload()),
  outage: (world) => world.trouble(pick(['locked', 'full']), 1 + spread(30_000)),
  /** One process opens a conversation while the disk is full. A second opens it before the first retries its write. */
  async takeover(world) {
    const session = pick(visibleIn(world))
    const openInNewProcess = async (beforeOpening) => {
      world.boot()
      const process = [...world.processes].at(-1)
      await pass(150)
      beforeOpening?.()
      if (process.huddle)
        process.run(() => process.open(session).catch((error) => error.code === 'refused' || Promise.reject(error)))
    }
    world.off = true
    for (const process of [...world.processes]) process.kill('power off')
    world.off = false
    await openInNewProcess(() => world.trouble('full', 50))
    await pass(60)
    await openInNewProcess()
  },
  async weekend(world) {
    const processes = [...world.processes]
    world.off = true
    for (const process of processes) process.kill('power off')
    world.off = false
    await pass(60 * 3_600_000)
    for (const _ of processes) world.boot()
  },
}

export const WEIGHTS = {
  prompt: 10,
  stop: 4,
  send: 2,
  resume: 1,
  stopAll: 0.5,
  allow: 1,
  permit: 1,
  compact: 0.5,
  edit: 1.5,
  delete: 2,
  archive: 0.3,
  kill: 1.5,
  shutDown: 0.7,
  reload: 1.5,
  outage: 2,
  weekend: 0.2,
}

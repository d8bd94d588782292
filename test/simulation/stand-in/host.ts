// The `Host` port over a stand-in process.
import type { Host } from '../../../src/ports/host.ts'
import { sleep } from '../machine/clock.ts'
import { spread } from '../machine/random.ts'
import { sandboxIn } from './agent.ts'

export const isBlank = (events) => !events.some(({ type }) => type === 'turn-start')

export function hostOf(process): Host {
  const { world, agents, hooks } = process
  return {
    role: 'web',
    async *list() {
      await sleep(spread(300))
      for (const [id, events] of [...world.disk]) {
        yield { id, cwd: '/work', createdAt: 0, activeAt: 0, title: id, blank: isBlank(events) }
      }
    },
    archived: () => process.archived,
    async log(id) {
      if (!agents.has(id)) await sleep(spread(20))
      const events = agents.get(id)?.events.slice() ?? world.disk.get(id).slice()
      return {
        title: id,
        blank: isBlank(events),
        sandbox: sandboxIn(events),
        eventCount: events.length,
        newestFirst: () => events.filter(({ type }) => type !== 'queue').reverse(),
      }
    },
    session: (id) => agents.get(id),
    sessions: () => [...agents.values()],
    open: async (id) => void (await process.open(id)),
    async create({ creator, title }) {
      await sleep(spread(30))
      world.store(title, creator.sandbox())
      return process.adopt(title)
    },
    isWorkspace: async () => true,
    on: (listener) => void hooks.listeners.push(listener),
    beforeOpening: (guard) => void hooks.guards.push(guard),
    beforeTaking: (admit) => void hooks.admitters.push(admit),
    beforeRequest: (add) => void hooks.adders.push(add),
    probes: () => ({}),
  }
}

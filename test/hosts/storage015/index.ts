// The real storage backend of dsh 0.1.5-rc.2, which upgrades an rc.8 log as it opens it.
import { Context } from '@deepseek-ai/cordis'
import Sessions from '@deepseek-ai/dsh-session'
import Storage from '@deepseek-ai/dsh-session-persistence-jsonl'

export async function openStorage(root) {
  const ctx = new Context()
  await ctx.plugin(Sessions)
  await ctx.plugin(Storage, { root })
  const storage = ctx.sessionPersistence
  return {
    headers: async () => (await storage.list()).map(({ header }) => header),
    /** Takes the writer's lock, as resuming does. Returns the handle. */
    own: (id) => storage.open(id, 'write'),
    /** Upgrades a log on disk and restores a session from it. Returns its events. */
    async upgrade(id) {
      const file = await storage.open(id, 'write')
      try {
        const { events, eventState } = await file.read()
        const { header, inheritedEventCount } = file
        ctx.sessions.prepare(id, { seed: [...events], meta: structuredClone(header), inheritedEventCount, eventState })
        return events
      } finally {
        await file.close()
      }
    },
    close: () => ctx.fiber.dispose(),
  }
}

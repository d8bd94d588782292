// Machines for the tests and the benchmark: each a real host on a home of its own, with one shared workspace.
import { join } from 'node:path'
import { scratchFolder } from '../rig/cleanup.ts'
import { launch, until } from '../rig/index.ts'
import { using } from './support.ts'

export async function machine(server, name, { nats = {}, config = {} } = {}) {
  const folder = scratchFolder(name)
  const shared = join(folder.path, 'shared')
  const rig = await launch({
    root: folder.path,
    config: { ...config, nats: { servers: server.url, machine: name, share: [shared], ...nats } },
  })
  const on = using(rig)
  const own = {
    ...on,
    name,
    shared,
    linked: () =>
      until(() => on.rows("SELECT 1 FROM bridge WHERE link = 'up'").length > 0, { what: `${name} to connect` }),

    /** A conversation in the shared workspace, once `others` list it: { id, handle, address }. */
    async member(title, others = [], options = {}) {
      const id = await rig.host.conversation(title, { cwd: shared, ...options })
      const handle = on.handleOf(id)
      const address = `${handle}@${name}`
      for (const other of others) {
        await until(() => other.rows('SELECT 1 FROM conversations WHERE handle = ? AND visible', address).length > 0, {
          what: `${other.name} to list ${address}`,
        })
      }
      return { id, handle, address }
    },

    async close() {
      await rig.close()
      folder.remove()
    },
  }
  await own.linked()
  return own
}

// A machine without a host: a real store and a real bridge. The test stands in for the conversations.
import { randomUUID } from 'node:crypto'
import { conversationOf, remember } from '../../../src/directory/conversations.ts'
import { newChain } from '../../../src/mail/chains.ts'
import { findMessage } from '../../../src/mail/messages.ts'
import { post } from '../../../src/mail/posting.ts'
import { refuseRing } from '../../../src/mail/waits.ts'
import { appear } from '../../../src/processes/presence.ts'
import { Processes } from '../../../src/processes/processes.ts'
import { Bridge } from '../../../src/remote/bridge.ts'
import { readNatsConfig } from '../../../src/remote/config.ts'
import { DEFAULTS } from '../../../src/settings.ts'
import { Store } from '../../../src/store/store.ts'
import { scratchFolder } from '../../rig/cleanup.ts'
import { until } from '../../rig/until.ts'

export const SHARED = '/shared'

export async function startNode(name) {
  const folder = scratchFolder('node')
  const store = await Store.open(folder.path)
  const presence = await appear(folder.path)
  const processes = new Processes(store, folder.path, presence)
  await processes.join('web')
  const core = { store, processes, settings: { ...DEFAULTS, stateDir: folder.path } }
  let bridge

  const node = {
    ...core,
    name,
    link: () => store.get('SELECT link, problem FROM bridge'),
    message: (id) => findMessage(store, id),
    reaches: (id, state) =>
      until(() => node.message(id)?.state === state && node.message(id), { what: `${id} to be ${state}` }),
    sees: (id) => until(() => store.get('SELECT 1 FROM conversations WHERE id = ? AND visible', id), { what: id }),

    /** Resolves with how the first try went. */
    async connect(server, nats = {}, heartbeatMs?) {
      await bridge?.close()
      const config = readNatsConfig({ servers: server.url, machine: name, share: [SHARED], ...nats })
      bridge = new Bridge(core, config, async () => ({ lastUserText: 'private' }), heartbeatMs)
      await bridge.start()
      return until(() => node.link().link !== 'connecting' && node.link())
    },
    async disconnect() {
      await bridge?.close()
      bridge = undefined
    },

    /** Returns its id here and its id elsewhere. */
    async add(facts = {}) {
      const id = `session-${randomUUID()}`
      await store.write(() => remember(store, id, { cwd: SHARED, blank: 0, title: 'a title', ...facts }))
      return { id, far: `${id}@${name}`, handle: conversationOf(store, id).handle }
    },

    post: (sender, target, draft = {}) =>
      store.write(() => {
        if (draft.waiter) refuseRing(store, sender, target)
        const cause = { chain: newChain(sender), hops: 1 }
        return post(core, {
          kind: 'message',
          mode: 'queue',
          body: 'hello',
          sandbox: 'workspace-write',
          sender,
          target,
          cause,
          ...draft,
        })
      }),
    ask: (sender, target) => node.post(sender, target, { kind: 'question', waiter: processes.self }),

    async close() {
      await node.disconnect()
      processes.close()
      store.close()
      presence.end()
      folder.remove()
    },
  }
  return node
}

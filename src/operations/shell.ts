// A huddle without a host: the same store and operations, for a process that has no conversations.
import { HuddleError } from '../errors.ts'
import type { Host } from '../ports/host.ts'
import { appear, type Presence } from '../processes/presence.ts'
import { Store } from '../store/store.ts'
import { borrowLog } from './enquiries.ts'
import { type Huddle, openHuddle } from './huddle.ts'
import { sharedSettings } from './shared-settings.ts'

/** It is never started: a shell posts mail and hosts deliver it. */
export async function openShell(stateDir: string): Promise<Huddle> {
  const store = await Store.open(stateDir)
  let presence: Presence | undefined
  try {
    presence = await appear(stateDir)
    const settings = { ...sharedSettings(store), stateDir }
    const huddle: Huddle = await openHuddle(
      store,
      presence,
      noHost((id) => borrowLog(huddle, id)),
      settings,
    )
    store.on('processes', () => Object.assign(settings, sharedSettings(store)))
    return { ...huddle, close: () => huddle.close().finally(presence?.end) }
  } catch (error) {
    store.close()
    presence?.end()
    throw error
  }
}

function noHost(log: Host['log']): Host {
  const refuse = () => Promise.reject(new HuddleError('unsupported', 'Only dsh itself can do that.'))
  return {
    role: 'shell',
    async *list() {},
    archived: () => undefined,
    log,
    session: () => undefined,
    sessions: () => [],
    open: refuse,
    create: refuse,
    isWorkspace: refuse,
    on() {},
    beforeOpening() {},
    beforeTaking() {},
    beforeRequest() {},
    probes: () => ({}),
  }
}

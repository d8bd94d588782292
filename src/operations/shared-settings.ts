// Hosts leave their settings in the store, so that a shell obeys them without reading any host's configuration.

import type { Role } from '../ports/host.ts'
import { DEFAULTS, type Settings } from '../settings.ts'
import { readMeta, writeMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'

/** Inside a transaction. Only numbers and switches are left: a text could hold a secret. */
export function shareSettings(store: Store, role: Role, settings: Settings): void {
  const shared = Object.entries(settings).filter(([key, value]) => key in DEFAULTS && typeof value !== 'string')
  writeMeta(store, role === 'job' ? 'jobSettings' : 'settings', JSON.stringify(Object.fromEntries(shared)))
}

/** Those of the host that started last. A job has a profile of its own, and must not undo the web app's budgets. */
export const sharedSettings = (store: Store): Omit<Settings, 'stateDir'> => ({
  ...DEFAULTS,
  ...JSON.parse(readMeta(store, 'settings') ?? readMeta(store, 'jobSettings') ?? '{}'),
})

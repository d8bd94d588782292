// The running core, put together: what every operation works on.
import { Indexer } from '../directory/indexer.ts'
import { contain } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { Courier } from '../mail/courier.ts'
import { Turns } from '../mail/turns.ts'
import { endOrphanedWaits } from '../mail/waits.ts'
import type { Host } from '../ports/host.ts'
import { keepHolds } from '../processes/holding.ts'
import type { Presence } from '../processes/presence.ts'
import { allProcesses, Processes } from '../processes/processes.ts'
import type { Settings } from '../settings.ts'
import type { Store } from '../store/store.ts'
import { runMaintenance } from './maintenance.ts'
import { shareSettings } from './shared-settings.ts'

const DAY_MS = 86_400_000

export interface Huddle extends Core {
  host: Host
  indexer: Indexer
  turns: Turns
  courier: Courier
  /** Aborts as the huddle closes. */
  closing: AbortSignal
  /** Work that closing waits for. */
  track<Result>(work: Promise<Result>): Promise<Result>
  /** Begins to deliver. Until then it only listens, since a host that is still booting cannot open conversations. */
  start(): Promise<void>
  close(): Promise<void>
}

export async function openHuddle(store: Store, presence: Presence, host: Host, settings: Settings): Promise<Huddle> {
  const processes = new Processes(store, settings.stateDir, presence)
  const core = { store, settings, processes }
  const isReload = allProcesses(store).some(({ id }) => id === processes.self)
  await processes.join(host.role)
  await endOrphanedWaits(core, { includingOwn: true })
  keepHolds(store, processes, host)
  const indexer = new Indexer(store, host)
  const turns = new Turns(store, host)
  const courier = new Courier(core, host, turns)
  const closing = new AbortController()
  const inFlight = new Set<Promise<unknown>>()
  let daily: NodeJS.Timeout | undefined

  return {
    ...core,
    host,
    indexer,
    turns,
    courier,
    closing: closing.signal,
    track(work) {
      inFlight.add(work)
      return work.finally(() => inFlight.delete(work))
    },
    async start() {
      await store.record(() => shareSettings(store, host.role, settings))
      await processes.become(host.role)
      await indexer.adoptArchive({ fresh: !isReload })
      await courier.start()
      // Housekeeping is for processes that stay.
      if (host.role === 'job') return
      const startMaintenance = () => contain('maintain the store', () => runMaintenance(core, host, indexer))
      startMaintenance()
      daily = setInterval(startMaintenance, DAY_MS).unref()
    },
    async close() {
      closing.abort()
      clearInterval(daily)
      courier.close()
      await Promise.allSettled(inFlight)
      if (host.role === 'shell') await processes.leave()
      // A host keeps its holds, since its conversations stay open. A locked store must not delay its unloading.
      else processes.become('off').catch(() => {})
      processes.close()
      store.close()
    },
  }
}

// What a person needs to tell whether the plugin is well, or to report that it is not.
import { causeOf } from '../errors.ts'
import { recentFaults } from '../faults.ts'
import { allProcesses, type Process } from '../processes/processes.ts'
import type { Store } from '../store/store.ts'
import { askHost } from './enquiries.ts'
import type { Huddle } from './huddle.ts'

/** The bridge also has a hold for each conversation that is open on another machine. */
const sessionsHeldBy = (store: Store, process: string) =>
  store.value<number>(
    'SELECT count(*) FROM holds WHERE process = ? AND session NOT IN (SELECT id FROM remote_conversations)',
    process,
  ) ?? 0

export function diagnose({ store, processes, host }: Huddle) {
  const counts = (sql: string) =>
    Object.fromEntries(store.all<{ key: string; count: number }>(sql).map(({ key, count }) => [key, count]))
  return {
    store: {
      file: store.file,
      format: store.value<number>('PRAGMA user_version'),
      bytes: store.value<number>('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size'),
      conversations: store.value<number>('SELECT count(*) FROM conversations WHERE visible'),
      openMessages: counts('SELECT state AS key, count(*) AS count FROM messages WHERE open GROUP BY state'),
    },
    processes: allProcesses(store).map(({ id, pid, role }) => ({
      pid,
      role,
      holds: sessionsHeldBy(store, id),
      isSelf: id === processes.self,
    })),
    host: host.probes(),
    faults: recentFaults(),
  }
}

interface Examined extends Pick<Process, 'pid' | 'role'> {
  holds: number
  probes?: Record<string, string>
  faults?: ReturnType<typeof recentFaults>
  /** Why it said nothing. */
  error?: string
}

/** For a shell: what each running host says of itself. */
export function examineHosts(huddle: Huddle): Promise<Examined[]> {
  const hosts = allProcesses(huddle.store).filter(({ role }) => role !== 'shell')
  return Promise.all(
    hosts.map(async (host) => {
      const holds = sessionsHeldBy(huddle.store, host.id)
      if (host.role === 'off') return { pid: host.pid, role: host.role, holds }
      const health = await askHost(huddle, host, 'health').catch((error) => ({ error: causeOf(error) }))
      return { pid: host.pid, role: host.role, holds, ...health }
    }),
  )
}

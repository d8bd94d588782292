// Reading sessions without opening them.
import { HuddleError } from '../errors.ts'
import type { Listed } from '../ports/host.ts'
import type { Log, Sandbox } from '../ports/log.ts'
import { type Context, type DshEvent, type Header, isChildSession, lastOf, type StoredLog } from './dsh.ts'
import { entryOf } from './entries.ts'

/** A host without a sandbox confines nothing. */
export const defaultSandbox = (ctx: Context): Sandbox => ctx.get('sandboxPolicy')?.defaultMode ?? 'danger-full-access'

export const eventsOf = async (ctx: Context, id: string): Promise<readonly DshEvent[]> =>
  ctx.agents.get(id)?.session.events ?? stored(ctx, id, ({ events }) => events)

export const headerOf = async (ctx: Context, id: string): Promise<Header> =>
  ctx.agents.get(id)?.session.header ?? stored(ctx, id, (log) => ('meta' in log ? log.meta : log.header))

type Stored = StoredLog | (Pick<StoredLog, 'events'> & { header: Header })

async function stored<Part>(ctx: Context, id: string, partOf: (log: Stored) => Part): Promise<Part> {
  // Unlike `readSession`, neither of these lists every session first.
  const observed = await ctx.get('sessionQuery')?.observeSession?.(id, { projectionMode: 'none' })
  try {
    const log = observed ?? (await ctx.get('sessionPersistence')?.readFrom?.(id, 0))
    if (!log) throw new HuddleError('unsupported', 'This host offers no way to read that log. See /huddle doctor.')
    return partOf(log)
  } finally {
    observed?.[Symbol.dispose]()
  }
}

export async function readLog(ctx: Context, id: string): Promise<Log> {
  const events = await eventsOf(ctx, id)
  return {
    get title() {
      return lastOf(events, 'session/title')?.title
    },
    get blank() {
      return !lastOf(events, 'turn/start')
    },
    get sandbox() {
      const mode = lastOf(events, 'sandbox/mode')?.mode ?? defaultSandbox(ctx)
      return mode === 'danger-full-access' && lastOf(events, 'permission/preset')?.preset === 'auto' ? 'auto' : mode
    },
    eventCount: events.length,
    *newestFirst() {
      for (let at = events.length - 1; at >= 0; at--) {
        const entry = entryOf(events[at] as DshEvent, events[at - 1])
        if (entry) yield entry
      }
    },
  }
}

/** Only a hint: without it the log is read, so one bad record must not end the listing. */
function cachedFor(ctx: Context, header: Header) {
  try {
    const cached =
      ctx.get('sessionProjections')?.getProjectionsFromCache?.(header, ['title', 'sessionListMetadata']) ??
      ctx.get('sessionProjectionCache')?.cachedSnapshot?.(header)
    return cached?.values
  } catch {
    return undefined
  }
}

export async function* listSessions(ctx: Context): AsyncGenerator<Listed> {
  const query = ctx.get('sessionQuery')
  if (!query) throw new HuddleError('unsupported', 'This host cannot list its sessions.')
  for (const { header } of await query.listSessions()) {
    const { id, cwd, createdAt } = header
    if (isChildSession(header) || cwd === undefined) continue
    const { title, sessionListMetadata: listed } = cachedFor(ctx, header) ?? {}
    yield {
      id,
      cwd,
      createdAt,
      activeAt: listed?.lastPromptAt ?? createdAt,
      title: title ?? undefined,
      blank: listed?.blank,
    }
  }
}

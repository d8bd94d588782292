// What this host can do, found by looking at its services and never at its version.
import type { Role } from '../ports/host.ts'
import type { Context, Services } from './dsh.ts'
import { listMissingMembers } from './members.ts'

const firstOf = (ctx: Context, ...names: (keyof Services)[]) => names.find((name) => ctx.get(name))

export function roleOf(ctx: Context): Role {
  if (ctx.get('headlessStartup')) return 'job'
  return firstOf(ctx, 'sessionController', 'apiProxy') ? 'web' : 'host'
}

/** For each need, the service that meets it, or what happens without one. */
export function probe(ctx: Context): Record<string, string> {
  const found = (without: string, ...names: (keyof Services)[]) => firstOf(ctx, ...names) ?? `missing, so ${without}`
  const storage = ctx.get('sessionPersistence')
  const reader = ctx.get('sessionQuery')?.observeSession ? 'observeSession' : storage?.readFrom && 'readFrom'
  const missing = listMissingMembers(ctx).map(([member, consequence]) => [member, `missing, so ${consequence}`])
  return {
    role: roleOf(ctx),
    'open and create conversations': found('closed ones wait for the web app', 'sessionController', 'apiProxy'),
    'list sessions': found('only those that have been open are known', 'sessionQuery'),
    'cached titles': found('the log of each new session is read', 'sessionProjectionCache'),
    'read logs': reader ?? 'missing, so answers and progress cannot be read',
    'archived sessions': found('only what the web app has seen is known', 'workspaceRegistry'),
    permissions: found('every conversation counts as having full access', 'sandboxPolicy'),
    'one writer a session': storage?.open ? 'the host and huddle' : 'huddle, among the processes that run it',
    ...(missing.length > 0 ? Object.fromEntries(missing) : { 'required members': 'all found' }),
  }
}

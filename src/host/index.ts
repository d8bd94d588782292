// The adapter: dsh, as the ports describe a host.
import { contain } from '../faults.ts'
import type { Adapter } from '../ports/adapter.ts'
import type { Host, HostEvent } from '../ports/host.ts'
import { createBackground } from './background.ts'
import { createChildren } from './children.ts'
import { create } from './creating.ts'
import { type Context, watchUnloading } from './dsh.ts'
import { followEvents } from './events.ts'
import { listSessions, readLog } from './logs.ts'
import { guardOpening, open } from './opening.ts'
import { listPlugins } from './plugins.ts'
import { probe, roleOf } from './probes.ts'
import { createRoutes } from './routes.ts'
import { Sessions } from './session.ts'
import { getSessionRoot } from './session-root.ts'
import { hookSteps } from './steps.ts'
import { createSurfaces } from './surfaces.ts'
import { gateTools } from './tool-gate.ts'

export type { Context }

/** Which services exist is known only once every plugin has loaded. Never await this inside `apply`. */
export async function booted(ctx: Context): Promise<void> {
  // It rejects for another plugin's failure, which is the host's to report.
  await Promise.allSettled([ctx.get('loader')?.await()])
}

export function adapt(ctx: Context): Adapter {
  const sessions = new Sessions(ctx, watchUnloading(ctx))
  const listeners: ((event: HostEvent) => void)[] = []
  const emit = (event: HostEvent) => {
    if (sessions.isUnloading()) return
    for (const listener of listeners) contain(`follow the host (${event.type})`, () => listener(event))
  }
  followEvents(ctx, sessions, emit)
  const openingGuards: Parameters<Host['beforeOpening']>[0][] = []
  const runOpeningGuards = async (id: string) => {
    for (const guard of openingGuards) await guard(id)
  }

  const host: Host = {
    get role() {
      return roleOf(ctx)
    },
    background: createBackground(ctx, sessions),
    list: () => listSessions(ctx),
    getSessionRoot: () => getSessionRoot(ctx),
    archived: () => ctx.get('workspaceRegistry')?.archivedSessionIds,
    log: (id) => readLog(ctx, id),
    session: (id) => sessions.find(id),
    sessions: () => ctx.agents.list().map((agent) => sessions.of(agent)),
    open: (id) => open(ctx, id, sessions.isUnloading),
    create: (request) => create(ctx, sessions, request),
    isWorkspace: async (path) => Boolean(await ctx.get('workspaceRegistry')?.resolveByPath(path)),
    on: (listener) => void listeners.push(listener),
    beforeOpening(guard) {
      if (openingGuards.unshift(guard) === 1) guardOpening(ctx, runOpeningGuards, emit)
    },
    ...hookSteps(ctx, sessions),
    probes: () => probe(ctx),
  }
  const toolNames = new Set<string>()
  return {
    host,
    surfaces: createSurfaces(ctx, sessions, host, toolNames),
    toolGate: gateTools(ctx, sessions),
    children: createChildren(ctx, sessions, toolNames),
    routes: createRoutes(ctx, () => booted(ctx)),
    plugins: () => listPlugins(ctx),
  }
}

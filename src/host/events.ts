// Turns dsh's events into the core's. No listener of ours may throw into the host.
import { contain } from '../faults.ts'
import type { HostEvent } from '../ports/host.ts'
import type { Agent, Context, DshEvent, DshMessage } from './dsh.ts'
import { entryOf, isOurs, textOf } from './entries.ts'
import { eventsOf } from './logs.ts'
import type { DshSession, Sessions } from './session.ts'

export type Emit = (event: HostEvent) => void

/** Cordis's state of a running plugin or agent scope. */
const ACTIVE = 2

export function followEvents(ctx: Context, sessions: Sessions, emit: Emit): void {
  const on = <Args extends unknown[]>(name: string, listener: (...args: Args) => unknown) =>
    ctx.on(name, (...args: Args) => contain(`follow ${name}`, () => listener(...args)))

  // A Stop before the model's first byte is never logged, and one before the first step passes no hook: watch for both.
  const stoppedTurns = new WeakMap<DshSession, number>()
  const stopped = (session: DshSession, turn: number) => {
    if (stoppedTurns.get(session) === turn) return
    stoppedTurns.set(session, turn)
    emit({ type: 'stopped', session })
  }
  // The host unregisters an agent only after its turn and its log have closed, long after it cleared the queue.
  const disposing = new WeakSet<Agent>()
  const isLive = (agent: Agent) => !disposing.has(agent) && agent.ctx.fiber.state === ACTIVE
  const watched = new WeakSet<AbortSignal>()
  ctx.on(
    'agent/pre-step',
    ({ agent, turn, signal }: { agent: Agent; turn: number; signal: AbortSignal }, next: () => unknown) => {
      if (!watched.has(signal)) {
        watched.add(signal)
        signal.addEventListener('abort', () => {
          if (signal.reason?.kind === 'user') stopped(sessions.of(agent), turn)
          if (signal.reason?.kind === 'disposed') disposing.add(agent)
        })
      }
      return next()
    },
    { prepend: true },
  )

  on('agent/created', ({ agent }: { agent: Agent }) => emit({ type: 'opened', session: sessions.of(agent) }))

  on('agent/disposed', async ({ agent }: { agent: Agent }) => {
    if (sessions.isUnloading()) return
    // Reading a closed log waits for its last write, after which another process may have it.
    await Promise.resolve()
    if (sessions.of(agent).ancestors.length === 0) await eventsOf(ctx, agent.id).catch(() => {})
    if (!sessions.isUnloading() && !ctx.agents.get(agent.id)) emit({ type: 'closed', id: agent.id })
  })

  on('agent/status', ({ agent, status }: { agent: Agent; status: string }) =>
    emit({ type: 'running', session: sessions.of(agent), running: status === 'running' }),
  )

  on('session/event', ({ id }: { id: string }, event: DshEvent) => {
    const entry = entryOf(event)
    const session = entry && sessions.find(id)
    if (!entry || !session) return
    if (entry.type === 'permissions') session.clearPermissionCache()
    if (event.type === 'turn/end' && entry.type === 'turn-end' && entry.ending.kind === 'stopped')
      stopped(session, event.data.turn)
    emit({ type: 'entry', session, entry })
  })

  // One event stands for a deletion, an edit, "steer now" and a shutdown. What is in the queue a moment later tells which.
  on('agent/inbox/discarded', ({ agent, message }: { agent: Agent; message: DshMessage }) => {
    const session = sessions.of(agent)
    if (!isOurs(message) || session.isTakingBack || sessions.isUnloading()) return
    session.discarded.add(message.id)
    setImmediate(() => {
      const deleted = session.discarded.delete(message.id) && !sessions.isUnloading() && isLive(agent)
      if (deleted) emit({ type: 'deleted', session, messageId: message.id })
    })
  })
  on('agent/inbox/inserted', ({ agent, message }: { agent: Agent; message: DshMessage }) => {
    const session = sessions.of(agent)
    if (session.discarded.delete(message.id))
      emit({ type: 'edited', session, messageId: message.id, text: textOf(message.content) })
  })

  on('domain/changed', ({ domain, value }: { domain: string; value?: { archivedSessionIds?: string[] } }) => {
    if (domain !== 'workspace' || !value?.archivedSessionIds) return
    // At this moment the registry still has the old list.
    const [before, now] = [new Set(ctx.get('workspaceRegistry')?.archivedSessionIds), new Set(value.archivedSessionIds)]
    for (const [ids, archived] of [
      [now.difference(before), true],
      [before.difference(now), false],
    ] as const) {
      if (ids.size > 0) emit({ type: 'archived', ids: [...ids], archived })
    }
  })
}

// Keeps a sidecar's permissions within its parent's, where the sandbox mode alone does not.
import { contain } from '../faults.ts'
import { type Agent, type Context, type DshEvent, lastOf, rootOf } from './dsh.ts'
import { eventsOf } from './logs.ts'

const AUTO_PRESET = 'auto'

/** The host reviews the calls of a full-access session only if its own log names the `auto` preset. */
export async function inheritAutoReview(agentCtx: Context, agent: Agent, parent: string): Promise<void> {
  const root = rootOf(agentCtx)
  const enableReview = () => agent.session.append('permission/preset', { preset: AUTO_PRESET })
  agentCtx.effect(() =>
    root.on('session/event', ({ id }: { id: string }, event: DshEvent) => {
      if (id !== parent || event.type !== 'permission/preset' || event.data.preset !== AUTO_PRESET) return
      queueMicrotask(() => contain('enable review for a sidecar', enableReview))
    }),
  )
  if (lastOf(await eventsOf(root, parent), 'permission/preset')?.preset === AUTO_PRESET) enableReview()
}

/**
 * From 0.4 on, a child may write every directory of its parent's environment, which includes the checkout that a
 * worktree isolates it from. An environment id that the registry does not store grants no directory.
 */
export function detachEnvironment(ctx: Context, { session }: Agent): void {
  if ('environments' in (ctx.get('workspaceRegistry') ?? {}))
    session.append('environment/change', { id: 'huddle-isolated' })
}

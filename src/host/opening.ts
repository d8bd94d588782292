// Opening stored conversations, and keeping this process from opening one that another has.
import { HuddleError } from '../errors.ts'
import { type Agent, type Agents, type Context, lastOf, type ResumeOptions, rootOf } from './dsh.ts'
import type { Emit } from './events.ts'

/** By this name 0.2 knows that another process writes a session, and then offers a new one or says so on the page. */
const HELD = 'SessionAlreadyOwnedError'

/** Every way of opening a stored session ends in `agents.resume`, and any later point is too late to protect its log. */
export function guardOpening(ctx: Context, guard: (id: string) => Promise<void>, emit: Emit): void {
  const { agents } = ctx
  const { resume } = Object.getPrototypeOf(agents) as Agents
  const attempts = new Map<string, Promise<unknown>>()

  const claim = (id: string) => guard(id).catch((error) => Promise.reject(Object.assign(error, { name: HELD })))

  function guarded(this: Agents, options: ResumeOptions) {
    const id = options.resumeSessionId
    // One at a time, so that a loser never gives up the hold that the winner needs.
    const attempt = (attempts.get(id) ?? Promise.resolve()).then(() => claim(id)).then(() => resume.call(this, options))
    const settled = attempt
      .catch(() => rootOf(ctx).agents.get(id) ?? emit({ type: 'closed', id }))
      .finally(() => attempts.get(id) === settled && attempts.delete(id))
    attempts.set(id, settled)
    return attempt
  }

  ctx.effect(() => {
    agents.resume = guarded
    return async () => {
      Reflect.deleteProperty(agents, 'resume')
      // After a reload, a claim on a session that is not open yet would be given up as left over.
      await Promise.all(attempts.values())
    }
  })
}

export async function open(ctx: Context, id: string, isUnloading: () => boolean): Promise<void> {
  if (ctx.agents.get(id)) return
  try {
    const controller = ctx.get('sessionController')
    const found = await (controller ? controller.resolveAgent(id) : resume(ctx, id))
    if ('error' in found) throw found.error
  } catch (cause) {
    if (isUnloading()) throw new HuddleError('refused', 'The host is shutting down.', { cause })
    // The page may have opened it meanwhile.
    if (rootOf(ctx).agents.get(id)) return
    const { name, code } = cause as { name?: string; code?: string }
    if (name !== HELD && code !== 'session/writer-held') throw cause
    throw new HuddleError('refused', `Another dsh process has ${id} open. Its mail waits until it is closed there.`)
  }
}

/** What the rc.8 page does to open a conversation, without first listing every stored session. */
async function resume(ctx: Context, id: string): Promise<{ agent: Agent }> {
  const [persistence, presets] = [ctx.get('sessionPersistence'), ctx.get('agentPresets')]
  if (!persistence?.inspect || !presets)
    throw new HuddleError('unsupported', 'This host cannot open closed conversations.')
  const { meta, events } = await persistence.inspect(id)
  const preset = await presets.resolve(lastOf(events, 'agent-preset/selected')?.agentPreset ?? meta.agentPreset)
  const model = lastOf(events, 'request/header')?.header.config ?? ctx.get('agentDefaultModel')?.currentSelection()
  // Through the root, or the conversation would close when this plugin unloads.
  return rootOf(ctx).agents.resume({
    resumeSessionId: id,
    agentOptions: model && { provider: model.provider, model: model.model },
    setup: async (agentCtx) => void (await presets.mount(agentCtx, preset.id)),
  })
}

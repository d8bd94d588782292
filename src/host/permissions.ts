// The parts of a session's permissions that its sandbox mode does not show: review, and the tools of its agent preset.
import { serviceOf } from './children-dsh.ts'
import type { Agent, Context } from './dsh.ts'
import { findTool, PROGRAM_TOOL } from './tool-registry.ts'

/** Inspects what is mounted, not the preset's name, so it also covers the user's own presets. */
export function hasUnsandboxedTools(ctx: Context, agent: Agent): boolean {
  // Both run the model's code inside the host process. `ptcRuntime`, which replaces `codeRuntime`, is sandboxed.
  if (findTool(ctx, 'cordis_run', agent)) return true
  if (ctx.get('codeRuntime') && findTool(ctx, PROGRAM_TOOL, agent)) return true
  // A preset can replace the host's file system or shell with a local one, as `minimal` does on rc.8.
  return (['fs', 'shell'] as const).some((name) => {
    const service = serviceOf(ctx, 'agentPresets')?.serviceFor?.(agent, name)
    return service !== undefined && service.sandboxMode === undefined
  })
}

export function isAutoReviewed(ctx: Context, agent: Agent): boolean {
  const presets = ctx.get('permissionPresets')
  // On hosts without `auto`, `current` can expect events instead of a session.
  return presets?.registerAuto !== undefined && presets.current(agent.session) === 'auto'
}

/** As the page switches the preset of a blank session. The event makes the choice survive a restart. */
export async function copyAgentPreset(ctx: Context, sourceId: string, target: Agent): Promise<void> {
  const source = ctx.agents.get(sourceId)
  const agentPreset = source && serviceOf(ctx, 'agentPresets')?.composedPreset(source.ctx)
  if (!agentPreset) throw new Error(`Cannot copy the agent preset of session ${sourceId}: it is closed or has none.`)
  const presets = ctx.get('agentPresets')
  if (presets?.select) return void (await presets.select(target, agentPreset))
  await presets?.recompose?.(target.ctx, agentPreset)
  target.session.append('agent-preset/selected', { agentPreset })
}

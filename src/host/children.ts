// Quiet subagents. The host's subagent service differs on every line and mostly ignores `cwd`; `agents.create` does neither.
import { resolve } from 'node:path'
import { HuddleError } from '../errors.ts'
import type { Child, ChildRequest, Children } from '../ports/children.ts'
import type { Model } from '../ports/host.ts'
import type { Sandbox } from '../ports/log.ts'
import { describeCall } from './calls.ts'
import { detachEnvironment, inheritAutoReview } from './child-permissions.ts'
import { restrictChildTools } from './child-tools.ts'
import { type AgentFactory, type ChildAgent, serviceOf } from './children-dsh.ts'
import { type Context, rootOf } from './dsh.ts'
import { toDsh } from './entries.ts'
import { findSelectedModel, selectInitialModel } from './models.ts'
import type { Sessions } from './session.ts'

interface Heritage {
  parent: string
  parentCwd: string
  preset: string | undefined
  model: Model | undefined
  options: ChildAgent['options']
  pluginTools: Iterable<string>
}

export function createChildren(ctx: Context, sessions: Sessions, pluginTools: Iterable<string>): Children {
  return {
    async of({ id }) {
      const parent = sessions.find(id)
      if (!parent) throw new HuddleError('refused', 'The conversation is closing. Open it and try again.')
      const heritage = {
        parent: id,
        parentCwd: parent.cwd,
        preset: serviceOf(ctx, 'agentPresets')?.composedPreset(parent.agent.ctx),
        options: { ...(parent.agent as ChildAgent).options },
        model: await findSelectedModel(ctx, parent.agent),
        pluginTools,
      }
      return (request) => createChild(ctx, heritage, request)
    },
    isClosing: sessions.isUnloading,
    writtenBy: (tool, args, cwd) => (describeCall(tool, args, cwd).writes ?? []).map((path) => resolve(cwd, path)),
  }
}

async function createChild(ctx: Context, heritage: Heritage, request: ChildRequest): Promise<Child> {
  const { parent, parentCwd, preset, model, options, pluginTools } = heritage
  const { id, title, cwd } = request
  const confine = ({ session }: ChildAgent, mode: Sandbox) => {
    if (ctx.get('sandboxPolicy')) session.append('sandbox/mode', { mode, source: 'delegation' })
  }
  const { provider, model: name } = model ?? options
  // Through the root, so that neither the parent's closing nor our unloading ends it before we have its log.
  const handle = await (rootOf(ctx).agents as unknown as AgentFactory).create({
    sessionId: id,
    meta: {
      cwd,
      parentSession: parent,
      origin: 'subagent',
      delegationDepth: 1,
      ...(preset && { agentPreset: preset }),
    },
    agentOptions: {
      provider,
      model: name,
      ...(options.maxTokens && { maxTokens: options.maxTokens }),
      subagentDepth: 1,
    },
    async setup(agentCtx, agent = agentCtx.agent) {
      confine(agent, request.sandbox)
      if (serviceOf(ctx, 'approval')) agent.session.append('approval/policy', { policy: 'never', source: 'delegation' })
      if (preset) await ctx.get('agentPresets')?.mount(agentCtx, preset)
      if (request.sandbox === 'danger-full-access') await inheritAutoReview(agentCtx, agent, parent)
      if (cwd !== parentCwd) detachEnvironment(ctx, agent)
      restrictChildTools(agentCtx, agent, pluginTools)
      describeOnFirstStep(agentCtx, agent, `sidecar ${title}`)
    },
  })
  const { agent } = handle
  const store = ctx.get('sessions')
  return {
    confine: (mode) => confine(agent, mode),
    async run(task, signal) {
      const cancel = () => agent.cancel(Object.freeze({ kind: 'parent' }), { keepInbox: false })
      try {
        if (model) selectInitialModel(agent, model)
        ctx.get('sessionTitle')?.rename(agent.session, title)
        signal.throwIfAborted()
        signal.addEventListener('abort', cancel)
        agent.followup(toDsh({ ...task, relayedFrom: parent, summary: title }, agent.session.header))
        await agent.whenIdle()
        await store?.flush(agent.session)
      } finally {
        signal.removeEventListener('abort', cancel)
        await handle.dispose()
      }
    },
  }
}

/** The host lists a subagent by this event, which it expects once, inside the first turn. */
function describeOnFirstStep(agentCtx: Context, { session }: ChildAgent, label: string): void {
  const version = session.header.version === 0 ? 2 : 3
  const off = agentCtx.on('agent/pre-step', async (_step: unknown, next: () => Promise<{ kind: string }>) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    off()
    session.append('subagent/descriptor', { version, mode: 'one-shot', provider: 'spawn', label })
    return decision
  })
}

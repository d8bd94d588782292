// STAND-INS for the services of the 0.2 web profile: the session controller and workspaces.
import { randomUUID } from 'node:crypto'
import { installModelSelection } from '@deepseek-ai/dsh-agent'

const DEFAULT_MODEL = { provider: 'scripted', model: 'default' }
const failure = (code, message) => Object.assign(new Error(message), { code })

export const controller = {
  inject: ['agents'],
  apply(ctx, { disk, release }) {
    const composition = {
      agentOptions: DEFAULT_MODEL,
      setup(agentCtx, agent) {
        if (agent.model) return
        installModelSelection(agentCtx, {
          get current() {
            return agent.picked ?? agent.session.requestHeader()?.config ?? DEFAULT_MODEL
          },
        })
      },
    }

    ctx.provide('sessionController', {
      async create({ workspaceId, cwd, agentPreset }) {
        if (workspaceId && cwd) throw failure('gateway/bad-request', 'workspaceId or cwd, not both')
        if (agentPreset) throw failure('agent-preset/not-found', `no preset "${agentPreset}"`)
        const sessionId = `session-${randomUUID()}`
        const { agent } = await ctx.agents.create({ sessionId, meta: { cwd: workspaceId ?? cwd }, ...composition })
        agent.session.append('permission/preset', { preset: 'workspace-write' })
        agent.session.append('sandbox/mode', { mode: 'workspace-write' })
        agent.session.append('approval/policy', { policy: 'ask' })
        if (workspaceId) disk.workspaces.get(workspaceId).push(sessionId)
        return { sessionId }
      },

      async fork({ sessionId: sourceId }) {
        const { header, events } = disk.logs.get(sourceId)
        const seed = events.slice(0, events.findLastIndex(({ type }) => type === 'turn/end') + 1)
        const sessionId = `session-${randomUUID()}`
        const meta = {
          cwd: header.cwd,
          isSeeded: true,
          ...(!release.hasIndependentForks && { parentSession: sourceId }),
        }
        await ctx.agents.create({ sessionId, meta, seed, inheritedEventCount: seed.length, ...composition })
        return { sessionId }
      },

      selectModel({ sessionId, ...selection }) {
        const agent = ctx.agents.get(sessionId)
        agent.picked = selection
        agent.session.append('model/selection', selection)
      },

      /** Returns its failures, and knows a held session by the error's name. */
      async resolveAgent(id) {
        try {
          return {
            agent: ctx.agents.get(id) ?? (await ctx.agents.resume({ resumeSessionId: id, ...composition })).agent,
          }
        } catch (error) {
          if (ctx.agents.get(id)) return { agent: ctx.agents.get(id) }
          const code = error.name === 'SessionAlreadyOwnedError' ? 'session/writer-held' : 'gateway/internal'
          return { error: failure(code, error.message) }
        }
      },
    })

    // A workspace's id is its path.
    const workspaces = {
      archivedSessionIds: disk.archived,
      resolveByPath: async (path) => (disk.workspaces.has(path) ? { id: path } : undefined),
      archive(id) {
        ctx.emit('domain/changed', { domain: 'workspace', value: { archivedSessionIds: [...disk.archived, id] } })
        disk.archived.push(id)
      },
    }
    ctx.provide('workspaceRegistry', workspaces)
    ctx.on('agent/pre-step', ({ agent }, next) => (disk.archived.includes(agent.id) ? { kind: 'reject' } : next()))
  },
}

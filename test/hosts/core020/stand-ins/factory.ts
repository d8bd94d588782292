// STAND-IN for the part of the 0.2 agent loop that creates, resumes and disposes agents.
import { Agent } from './agent.ts'
import { createPluginContext } from './context.ts'

export const factory = {
  inject: ['agents', 'sessions', 'sessionPersistence', 'systemPrompt', 'tools'],
  apply(ctx, { model, release }) {
    /** The real session refuses `origin: 'side'`, so a release that has it gets the field afterwards. */
    function prepareSession(id, options) {
      const { origin, ...meta } = options.meta
      if (origin !== 'side' || !release.hasSideSessions) return ctx.sessions.prepare(id, options)
      const session = ctx.sessions.prepare(id, { ...options, meta })
      return Object.defineProperty(session, 'header', { value: { ...session.header, origin } })
    }

    async function publish(owner, session, file, { agentOptions, setup }, source) {
      const agent = new Agent(ctx, session, agentOptions, { model, release })
      const leave = []
      const close = async () => {
        if (agent.isClosed) return
        agent.isClosed = true
        for (const { id } of [...agent.inbox.nextStep, ...agent.inbox.nextTurn]) agent.inbox.remove(id)
        agent.cancel({ kind: 'disposed' })
        await agent.whenIdle()
        await agent.scope.dispose()
        await file.close()
        for (const step of leave.reverse()) step()
      }
      owner.effect(() => close)
      await setup?.(createPluginContext(agent.ctx, release), agent)
      await file.append(session.snapshotEvents())
      leave.push(agent.ctx.sessions.enter(session), ctx.agents.enter(agent, undefined))
      agent.ctx.sessions.announce(session)
      await ctx.agents.announce(agent, source)
      agent.isPublished = true
      agent.wake()
      return { agent, dispose: close }
    }

    ctx.agents.setFactory({
      async createAgent(owner, options) {
        const { sessionId, meta, seed, inheritedEventCount } = options
        const session = prepareSession(sessionId, { meta, seed, inheritedEventCount })
        return publish(owner, session, await ctx.sessionPersistence.create(session.header), options, 'startup')
      },
      async resume(owner, options) {
        const file = await ctx.sessionPersistence.open(options.resumeSessionId, 'write')
        const { events, eventState } = await file.read()
        const restored = {
          seed: events,
          meta: structuredClone(file.header),
          inheritedEventCount: file.inheritedEventCount,
          eventState,
        }
        return publish(owner, prepareSession(options.resumeSessionId, restored), file, options, 'resume')
      },
    })
  },
}

// dsh's background jobs, and the notices with which a job or a subagent wakes its owner.
import { contain } from '../faults.ts'
import type { Background } from '../ports/background.ts'
import type { Agent, Context } from './dsh.ts'
import { findSourceId } from './entries.ts'
import type { Sessions } from './session.ts'

export function createBackground(ctx: Context, sessions: Sessions): Background {
  /** For each agent, the jobs and subagents that must not wake it. */
  const suppressedSources = new WeakMap<Agent, Set<string>>()

  // dsh has no hook between a notice and the turn that it starts, so the two waking methods are wrapped.
  function suppressSource(ownerId: string | undefined, sourceId: string): void {
    const owner = sessions.find(ownerId ?? '')
    if (!owner) return
    const { agent } = owner
    if (suppressedSources.get(agent)?.add(sourceId)) return
    const sourceIds = new Set([sourceId])
    suppressedSources.set(agent, sourceIds)
    for (const method of ['followup', 'steer'] as const) {
      const send = agent[method].bind(agent)
      agent[method] = (message, ...rest) => {
        if (sessions.isUnloading() || !sourceIds.has(findSourceId(message) ?? '')) return send(message, ...rest)
        agent.inject(message)
        // An idle subagent with pending input would never end.
        if (owner.ancestors.length > 0) agent.inbox.remove(message.id)
      }
    }
  }

  ctx.on('agent/status', ({ agent, status }: { agent: Agent; status: string }) => {
    const parent = status === 'running' && ctx.agents.get(agent.session.header.parentSession ?? '')
    if (parent) suppressedSources.get(parent)?.delete(agent.id)
  })

  /** The registry that has `events` identifies a caller by its id, and the earlier one by its agent. */
  const toCaller = (id: string) => (ctx.get('jobs')?.events ? id : ctx.agents.get(id))

  return {
    listJobs: ({ id }) =>
      (ctx.get('jobs')?.list(toCaller(id)) ?? [])
        .filter((job) => (job.owner ?? job.ownerSession) === id && ['running', 'stopping'].includes(job.status))
        .map((job) => ({ id: job.id, label: job.label })),
    onJobsChanged(listener) {
      const notify = (ownerId = '') =>
        contain('follow a background job', () => {
          const session = sessions.find(ownerId)
          if (session) listener(session)
        })
      const jobs = ctx.get('jobs')
      const unsubscribe = jobs?.events
        ? jobs.events.subscribe({ owners: 'all' }, ({ job }) => job && notify(job.owner))
        : jobs?.onJobsChanged?.((owner) => notify(owner?.id))
      if (unsubscribe) ctx.effect(() => unsubscribe)
    },
    killJob({ id }, jobId) {
      suppressSource(id, jobId)
      ctx.get('jobs')?.kill(jobId, toCaller(id), 'The user stopped this work.')
    },
    suppressWakes: ({ id, ancestors }) => suppressSource(ancestors[0], id),
  }
}

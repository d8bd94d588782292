// Reads and selects an agent's model.
import { randomUUID } from 'node:crypto'
import type { Model } from '../ports/host.ts'
import { serviceOf } from './children-dsh.ts'
import type { Agent, Context } from './dsh.ts'
import { eventsOf } from './logs.ts'

/** The current selection where the host has `agent.model`, and otherwise the model of the latest request. */
export function findModel(agent: Agent): Model | undefined {
  const config = agent.model?.current() ?? agent.session.requestHeader()?.config
  return config && { provider: config.provider, model: config.model, reasoningEffort: config.reasoningEffort }
}

/** Includes a selection that no request has used yet. rc.8 keeps that in its API service, and 0.2.0 in the log. */
export async function findSelectedModel(ctx: Context, agent: Agent): Promise<Model | undefined> {
  if (agent.model) return findModel(agent)
  const api = serviceOf(ctx, 'apiProxy')?.sessions
  if (api) {
    const { result } = await api.models({ rpcId: randomUUID(), payload: { sessionId: agent.id } })
    return result.value?.current ?? findModel(agent)
  }
  const events: readonly { type: string; data: unknown }[] = await eventsOf(ctx, agent.id)
  const latest = events.findLast(({ type }) => type === 'model/selection' || type === 'request/header')
  return latest?.type === 'model/selection' ? (latest.data as Model) : findModel(agent)
}

/** Sets the model of an agent that has made no request. The controller's `selectModel` would also change the user's default. */
export function selectInitialModel(agent: Agent, { provider, model, reasoningEffort }: Model): void {
  const selection = { provider, model, ...(reasoningEffort && { reasoningEffort }) }
  if (agent.model) agent.model.select(selection)
  else overrideFirstRequest(agent, selection)
}

/** Only for hosts without `agent.model`: the others fail a turn whose model changes in `agent/request`. */
function overrideFirstRequest(agent: Agent, selection: Model): void {
  const { provider, model } = selection
  // Evaluated once per step, because a retried request already has its header in the log.
  let isFirstStep = true
  agent.ctx.on(
    'system-prompt/assemble',
    async (_assembly: unknown, _context: unknown, next: () => Promise<{ variables: object }>) => {
      const assembled = await next()
      isFirstStep = !agent.session.requestHeader()
      return isFirstStep ? { ...assembled, variables: { ...assembled.variables, provider, model } } : assembled
    },
    { prepend: true },
  )
  agent.ctx.on(
    'agent/request',
    async (_request: unknown, next: () => Promise<Model>) => {
      const proposed = await next()
      const { reasoningEffort: _default, ...rest } = proposed
      return isFirstStep ? { ...rest, ...selection } : proposed
    },
    { prepend: true },
  )
}

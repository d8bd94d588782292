// FAKE of `agent.model` and of the checks on a request's model.
// core/agent/src/model-selection.ts and core/agent-loop/src/agent.ts at 841f76d3c5.

/** What the adapter fills in when no effort is selected. */
export const DEFAULT_EFFORT = 'high'

export function createAgentModel(session, { provider, model, reasoningEffort }) {
  return {
    current() {
      const latest = session.snapshotEvents().findLast(({ type }) => /^(model\/selection|request\/header)$/.test(type))
      if (!latest) return { provider, model, ...(reasoningEffort && { reasoningEffort }) }
      if (latest.type === 'model/selection') return { ...latest.data }
      const { config, adapterDefaults } = latest.data.header
      const { reasoningEffort: _default, ...route } = config
      return adapterDefaults?.reasoningEffort ? route : { ...config }
    },
    select: (selection) => void session.append('model/selection', selection),
  }
}

export function assertSameSelection(proposed, selection) {
  if (['provider', 'model', 'reasoningEffort'].some((key) => proposed[key] !== selection[key])) {
    throw new Error('agent/request changed the model selection; use agent.model.select() before step preparation')
  }
}

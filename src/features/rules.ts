// Wires standing rules: the tool, the command, and the hooks that enforce them.
import { ruleCommand, rulesOverview } from '../commands/rules.ts'
import { Bindings } from '../rules/binding.ts'
import { Enforcer } from '../rules/enforcer.ts'
import { ForkTracker } from '../rules/forks.ts'
import { Fired } from '../rules/lifting.ts'
import { Restater } from '../rules/restater.ts'
import { conversationRule } from '../tools/rules.ts'
import type { Feature, Wiring } from './feature.ts'

export function rules({ host, toolGate, routes, config, ready }: Wiring): Feature {
  const fired = new Fired()
  let known: Bindings | undefined
  const bindings = () => {
    const { store, indexer } = ready()
    const { provenance } = toolGate
    const resources = { stateDir: config.stateDir, getApiAddress: routes.getApiAddress }
    known ??= new Bindings(
      store,
      host,
      resources,
      new ForkTracker(store, host, provenance, () => indexer.ready()),
      provenance,
    )
    return known
  }
  return {
    tools: [conversationRule(toolGate, fired)],
    subcommands: [ruleCommand(toolGate, bindings)],
    overview: [rulesOverview],
    open(huddle) {
      fired.follow(host)
      new Enforcer(huddle, toolGate, bindings(), fired)
      new Restater(huddle.store, host, bindings())
    },
  }
}

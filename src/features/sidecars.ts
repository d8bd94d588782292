// Wires sidecars in: the command, the tools, and the runner that lives as long as the plugin.
import { sidecarCommand, sidecarOverview } from '../commands/sidecar.ts'
import type { Huddle } from '../operations/huddle.ts'
import { Runner } from '../sidecars/runner.ts'
import { SIDECAR_TOOLS } from '../tools/sidecars.ts'
import type { Feature, Wiring } from './feature.ts'

export function sidecars({ children, ready }: Wiring): Feature {
  let runner: Runner | undefined
  const runnerOf = (huddle: Huddle) => (runner ??= new Runner({ ...huddle, children }))
  return {
    tools: SIDECAR_TOOLS,
    commands: [sidecarCommand(ready, runnerOf)],
    overview: [sidecarOverview],
    open: (huddle) => runnerOf(huddle).open(),
    start(huddle) {
      // A job may end at any moment, so it takes on nobody else's work.
      if (huddle.host.role !== 'job') runnerOf(huddle).recover()
    },
    close: () => runner?.close(),
  }
}

// Wires in the taking over of older plugins' state.
import { clashWith, importsDoctor, importsOverview } from '../commands/imports.ts'
import { contain, report } from '../faults.ts'
import { predecessorsIn } from '../importers/places.ts'
import type { Huddle } from '../operations/huddle.ts'
import { type FileOutcome, forgetMissingFiles, takeOverDirectory, takeOverSidecars } from '../operations/import.ts'
import type { Feature, Wiring } from './feature.ts'

function tell(outcomes: FileOutcome[]): void {
  for (const { path, problems } of outcomes) for (const problem of problems) report(`${path}: ${problem}`)
}

export function imports({ plugins }: Wiring): Feature {
  const installed = () => predecessorsIn(plugins())
  // While dsh-sidecar runs, it sends those notices itself, and may be at work in those worktrees.
  const sidecars = async (huddle: Huddle, worktrees: boolean) =>
    tell(installed().includes('dsh-sidecar') ? [] : await takeOverSidecars(huddle, { worktrees }))
  return {
    overview: [importsOverview(installed)],
    doctor: [importsDoctor(installed)],
    async open(huddle) {
      tell(await takeOverDirectory(huddle))
      await sidecars(huddle, false)
    },
    start(huddle) {
      for (const plugin of installed()) report(clashWith(plugin))
      // The rest is for processes that stay.
      if (huddle.host.role === 'job') return
      contain('take over worktrees', () => huddle.track(sidecars(huddle, true).then(() => forgetMissingFiles(huddle))))
    },
  }
}

// Wires in watches.
import { watchesOverview } from '../commands/watches.ts'
import { conversationWatch } from '../tools/watches.ts'
import { Observer } from '../watches/observer.ts'
import type { Feature, Wiring } from './feature.ts'

export function watches({ toolGate }: Wiring): Feature {
  let observer: Observer | undefined
  return {
    tools: [conversationWatch],
    overview: [watchesOverview],
    open(huddle) {
      observer = new Observer(huddle, toolGate)
    },
    close: () => observer?.close(),
  }
}

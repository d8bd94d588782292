// The lines about watches in what /huddle prints.
import { listWatches } from '../operations/watch.ts'
import { clip } from '../text.ts'
import type { Section } from './huddle.ts'
import { listOf } from './sections.ts'

export const watchesOverview: Section = (huddle, { self }) =>
  listOf(
    'Watches',
    listWatches(huddle, self.id).map(({ id, target, events, command, path, wake, once }) => {
      const details = [
        command && `command "${clip(command, 80)}"`,
        path && `path "${clip(path, 80)}"`,
        wake ? 'wakes' : 'quiet',
        once && 'once',
      ]
      return `${id}: ${events.join(', ')} of ${target} (${details.filter(Boolean).join(', ')})`
    }),
  )

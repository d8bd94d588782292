// The page: its channel, dsh-nest's routes, and its lines in the doctor's report.
import { channel } from '../api/channel.ts'
import { nestRoutes } from '../api/dsh-nest.ts'
import { listOf } from '../commands/sections.ts'
import type { Bundle } from '../ports/routes.ts'
import type { Feature, Wiring } from './feature.ts'

export function page(wiring: Wiring): Feature {
  const { routes, ready } = wiring
  // Not in `open`: when the store cannot be opened, the page is where the person reads why.
  routes.serve(channel(ready, wiring), nestRoutes(ready, routes.bundle))
  return { doctor: [() => listOf('Page', [`bundle: ${describe(routes.bundle())}`, `routes: ${routes.carrier()}`])] }
}

function describe({ hasService, present, errors }: Bundle): string {
  if (present) return 'found'
  if (!hasService) return 'no page in this profile'
  return ['not found. Reinstall the plugin and restart dsh.', ...errors].join(' ')
}

// Every feature, in the order in which they open and their lines are shown.

import { coreDoctor, coreOverview } from '../commands/sections.ts'
import { CORE_SUBCOMMANDS } from '../commands/subcommands.ts'
import * as conversations from '../tools/conversations.ts'
import * as nest from '../tools/nest.ts'
import type { Feature, Wiring } from './feature.ts'
import { imports } from './imports.ts'
import { page } from './page.ts'
import { permissions } from './permissions.ts'
import { remote } from './remote.ts'
import { rules } from './rules.ts'
import { shells } from './shells.ts'
import { sidecars } from './sidecars.ts'
import { watches } from './watches.ts'

const core = (): Feature => ({
  tools: [...Object.values(conversations), ...Object.values(nest)],
  subcommands: CORE_SUBCOMMANDS,
  overview: [coreOverview],
  doctor: [coreDoctor],
})

export const featuresOf = (wiring: Wiring): Feature[] =>
  [core, permissions, imports, rules, watches, sidecars, remote, shells, page].map((feature) => feature(wiring))

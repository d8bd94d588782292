// Wires in the list of grants, and what follows from a change of permissions.
import { formatGrantsSection } from '../commands/grants.ts'
import { monitorPermissions } from '../operations/permission-monitor.ts'
import type { Feature } from './feature.ts'

export const permissions = (): Feature => ({ overview: [formatGrantsSection], start: monitorPermissions })

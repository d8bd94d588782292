// What every part of the mail works with.
import type { Processes } from '../processes/processes.ts'
import type { Settings } from '../settings.ts'
import type { Store } from '../store/store.ts'

export interface Core {
  store: Store
  settings: Settings
  processes: Processes
}

// The host's side of the dsh-huddle command.
import { serveShells } from '../operations/enquiries.ts'
import type { Feature, Wiring } from './feature.ts'

export const shells = (_wiring: Wiring): Feature => ({ open: serveShells })

// Everything that a host's adapter offers. Each feature takes only the ports that it needs.
import type { Children } from './children.ts'
import type { Host } from './host.ts'
import type { Routes } from './routes.ts'
import type { Surfaces } from './surfaces.ts'
import type { ToolGate } from './tool-gate.ts'

export interface Adapter {
  host: Host
  surfaces: Surfaces
  toolGate: ToolGate
  children: Children
  routes: Routes
  /** The package name or path of each plugin that this process loads. Known while the host is still booting. */
  plugins(): string[]
}

// Where this process stores its sessions. Each profile can configure its own directory.
import { relative, resolve } from 'node:path'
import { hostHome } from '../paths.ts'
import type { Context } from './dsh.ts'

/** Relative to `DSH_HOME`, so that it stays the same when the home moves. Empty for storage without a `root`. */
export function getSessionRoot(ctx: Context): string {
  const root = ctx.get('sessionPersistence')?.config?.root
  return typeof root === 'string' ? relative(hostHome(), resolve(root)) : ''
}

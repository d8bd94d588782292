// FAKE of the context that a plugin or an agent's setup gets in each release. See ../releases.ts.
import { createRootRegistry } from './tools.ts'

export function createPluginContext(ctx, release) {
  const members = {}
  if (release.hasToolRoots) Object.defineProperty(members, 'tools', { get: () => createRootRegistry(ctx, release) })
  if (release.hasRootSymbol) {
    Object.defineProperty(members, Symbol.for('cordis.root'), { value: ctx.root })
    Object.defineProperty(members, 'root', {
      get() {
        throw new Error('cannot get property "root" without inject')
      },
    })
  }
  return ctx.extend(members)
}

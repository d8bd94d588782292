// Which other plugins this process loads.
import type { Context } from './dsh.ts'

export const listPlugins = (ctx: Context): string[] =>
  [...(ctx.get('loader')?.entries() ?? [])].flatMap(({ disabled, options }) => (disabled ? [] : [options.name]))

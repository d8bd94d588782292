// Installs the plugin once for all host tests.
import { join } from 'node:path'
import { buildTemplate } from './template.ts'

export default async function setup() {
  const template = await buildTemplate()
  process.env.HUDDLE_TEMPLATE = template.path
  // A run starts dsh over a hundred times.
  process.env.NODE_COMPILE_CACHE = join(template.path, 'compiled')
  return template.remove
}

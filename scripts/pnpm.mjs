// Installs the pinned pnpm into .tools, and puts it first on PATH.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { prependToPath, root, run } from './programs.mjs'

const PNPM_VERSION = '12.31.0'

export async function installPnpm() {
  const directory = join(root, '.tools/pnpm')
  const manifest = join(directory, 'node_modules/pnpm/package.json')
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, 'utf8')).version !== PNPM_VERSION) {
    mkdirSync(directory, { recursive: true })
    writeFileSync(join(directory, 'package.json'), JSON.stringify({ dependencies: { pnpm: PNPM_VERSION } }))
    const flags = ['--no-audit', '--no-fund', '--loglevel=error']
    await run('npm', ['install', '--prefix', directory, ...flags], { cwd: directory })
  }
  prependToPath(join(directory, 'node_modules/.bin'))
}

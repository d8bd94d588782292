// The package's scripts, on a fresh clone. Plain JavaScript, so that an older Node reaches the version check.
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { provideSystemPackages } from './debian.mjs'
import { installPnpm } from './pnpm.mjs'
import { Failure, prependToPath, root, run } from './programs.mjs'

const MIN_NODE_MAJOR = 26

const getHostDirectory = (name) => join(root, 'test/hosts', name)
const allHosts = readdirSync(getHostDirectory('')).filter((name) =>
  existsSync(join(getHostDirectory(name), 'package.json')),
)

async function install(hosts) {
  prependToPath(dirname(process.execPath))
  await installPnpm()
  for (const cwd of [root, ...hosts.map(getHostDirectory)]) await run('pnpm', ['install', '--frozen-lockfile'], { cwd })
  prependToPath(join(root, 'node_modules/.bin'))
}

// The demo and the benchmark build and pack the plugin themselves, through the rig.
const tasks = {
  async start(args) {
    await install(['rc8'])
    await run('node', ['demo/index.ts', ...args])
  },

  async test(args) {
    await provideSystemPackages()
    await install(allHosts)
    await run('biome', ['check', '--error-on-warnings', '.'])
    await run('tsc', [])
    await run('tsc', ['-p', 'src/client'])
    await run('node', ['--run', 'build'])
    await run('publint', ['--strict'])
    await run('vitest', ['run', ...args])
  },

  async bench(args) {
    await provideSystemPackages()
    await install(allHosts)
    await run('node', ['bench/index.ts', ...args])
  },

  async simulate(args) {
    await install([])
    await run('node', ['test/simulation/index.ts', ...args])
  },

  async soak(args) {
    await install(['rc8'])
    await run('node', ['test/soak/index.ts', ...args])
  },
}

const [task, ...args] = process.argv.slice(2)
try {
  if (Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR) {
    throw new Failure(
      `The repository's scripts require Node ${MIN_NODE_MAJOR} or later, found ${process.versions.node}.`,
    )
  }
  if (!Object.hasOwn(tasks, task)) throw new Failure(`Usage: node scripts/run.mjs ${Object.keys(tasks).join('|')}`)
  await tasks[task](args)
} catch (error) {
  if (!(error instanceof Failure)) throw error
  console.error(error.message)
  process.exitCode = error.exitCode
}

// Where the pinned dsh is, and how to run it and other programs to their end.
import { execFile } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'

export const checkout = resolve(import.meta.dirname, '../..')
export const hostDir = join(checkout, 'test/hosts/rc8')
/** The `lib/bin.js` of another dsh to test against. */
export const externalDshBin = process.env.HUDDLE_DSH
export const dshBin = externalDshBin ?? join(hostDir, 'node_modules/@deepseek-ai/dsh/lib/bin.js')
/** The Node executable that runs dsh and the CLI. The build and the tests themselves use `process.execPath`. */
export const hostNodePath = process.env.HUDDLE_HOST_NODE ?? process.execPath
export const searchPath = [
  dirname(process.execPath),
  join(checkout, '.tools/pnpm/node_modules/.bin'),
  process.env.PATH,
].join(delimiter)

/** Returns what the program printed; a failure carries both of its streams. */
export async function run(program, args, options) {
  const running = promisify(execFile)(program, args, { timeout: 180_000, ...options })
  running.child.stdin.end()
  try {
    return (await running).stdout
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ''}`, { cause: error })
  }
}

export function runDsh(args, options) {
  if (!existsSync(dshBin)) throw new Error(`dsh is not installed in ${hostDir}. Run "npm test" once.`)
  return run(hostNodePath, [dshBin, ...args], options)
}

/** `dsh plugin add`, in the caller's environment so that pnpm finds its settings and its store. */
export function installPlugin(home, spec, profile) {
  const local = existsSync(spec) && `${statSync(spec).isDirectory() ? 'file:' : ''}${resolve(spec)}`
  const env = { ...process.env, PATH: searchPath, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' }
  return runDsh(['plugin', '--profile', profile, 'add', local || spec, '--prefer-offline'], { cwd: home, env })
}

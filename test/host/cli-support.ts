// Runs the dsh-huddle command that the rig's home has installed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { atExit } from '../rig/cleanup.ts'
import { hostNodePath } from '../rig/dsh.ts'

export const cliOf = (rig) => join(rig.home, 'profiles/web/node_modules/dsh-huddle/lib/cli.js')

/**
 * A promise of { code, out, err, json }, which also carries the `child` and what it has `printed` so far.
 * `shellSetup` runs first in the same process, for redirections and limits. With `keepInputOpen`, stdin stays open.
 */
export function runCli(
  rig,
  args,
  { input = '', env = {}, cwd = rig.work, nodeArgs = [], shellSetup = '', keepInputOpen = false } = {},
) {
  const shell = shellSetup ? ['sh', '-c', `${shellSetup}; exec "$@"`, 'sh'] : []
  const [program, ...programArgs] = [...shell, hostNodePath, ...nodeArgs, cliOf(rig), ...args]
  const child = spawn(program, programArgs, { cwd, env: { ...rig.hostEnv, ...env } })
  const sweep = atExit(() => child.kill('SIGKILL'))
  const printed = { out: '', err: '' }
  for (const [name, stream] of Object.entries({ out: child.stdout, err: child.stderr })) {
    stream.setEncoding('utf8').on('data', (text) => {
      printed[name] += text
    })
  }
  child.stdin.on('error', () => {}).write(input)
  if (!keepInputOpen) child.stdin.end()
  const ended = once(child, 'close').then(([code]) => {
    sweep()
    return {
      code,
      ...printed,
      json: printed.out && args.includes('--json') && !args.includes('--follow') ? JSON.parse(printed.out) : undefined,
    }
  })
  return Object.assign(ended, { child, printed })
}

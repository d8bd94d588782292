// Runs the person's `worktreeSetup` command, and ends everything that it started if it fails or is cancelled.

import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { HuddleError } from '../../errors.ts'
import { neutralEnv } from './git.ts'

const TAIL_CHARACTERS = 2000
/** A process that left the group can hold the output open for ever. */
const DRAIN_MS = 1000
const isWindows = process.platform === 'win32'

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return
  try {
    if (isWindows) execFile('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, () => {})
    else process.kill(-pid, 'SIGKILL')
  } catch {
    // It has ended already.
  }
}

export async function runSetup(command: string, cwd: string, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted()
  const child = spawn(command, {
    cwd,
    env: neutralEnv(),
    shell: true,
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  let tail = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      tail = (tail + text).slice(-TAIL_CHARACTERS)
    })
  }
  const closed = new Promise((resolve) => child.once('close', resolve))
  const cancel = () => killTree(child)
  signal?.addEventListener('abort', cancel)
  const [code, killedBy] = await once(child, 'exit').finally(() => signal?.removeEventListener('abort', cancel))
  if (code === 0) return
  // Windows has no process groups, and may have given the id to another process by now.
  if (!isWindows) killTree(child)
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })])
  signal?.throwIfAborted()
  throw new HuddleError(
    'refused',
    `The worktreeSetup command failed (${killedBy ?? `exit code ${code}`}). Fix it and start again.\n${tail}`.trim(),
  )
}

// Finding and running other programs.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'

export const root = join(import.meta.dirname, '..')
export const isWindows = process.platform === 'win32'

/** A failure whose message says all there is to say. */
export class Failure extends Error {
  constructor(message, exitCode = 1) {
    super(message)
    this.exitCode = exitCode
  }
}

export function find(program) {
  const names = isWindows ? [`${program}.exe`, `${program}.cmd`, `${program}.bat`] : [program]
  return process.env.PATH.split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync)
}

export function prependToPath(directory) {
  process.env.PATH = directory + delimiter + process.env.PATH
}

/** Runs a program on PATH in this terminal. Being told to stop stops it too. */
export async function run(program, args, { cwd = root, env } = {}) {
  const path = find(program)
  if (!path) throw new Failure(`${program} is not on PATH. Install it and try again.`)
  const options = { cwd, env: { ...process.env, ...env }, stdio: 'inherit' }
  // Windows runs a batch file only through its shell.
  const child = /\.(cmd|bat)$/.test(path)
    ? spawn([path, ...args].map((word) => `"${word}"`).join(' '), { ...options, shell: true })
    : spawn(path, args, options)

  let isStopping = false
  const stop = (signal) => {
    isStopping = true
    // On Windows the child gets Ctrl-C from the console, and a kill would skip its clean-up.
    if (!isWindows) child.kill(signal)
  }
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
  for (const signal of signals) process.on(signal, stop)
  const [code] = await once(child, 'exit')
  for (const signal of signals) process.off(signal, stop)
  if (isStopping) process.exit(code ?? 130)
  if (code !== 0) throw new Failure(`"${[program, ...args].join(' ')}" failed in ${basename(cwd)}.`, code ?? 1)
}

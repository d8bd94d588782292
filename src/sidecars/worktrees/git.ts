// Runs git without a shell, hooks or background helpers, and turns a failure into an error.

import { execFile } from 'node:child_process'
import { delimiter, dirname, isAbsolute } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { HuddleError } from '../../errors.ts'

export type Setting = readonly [key: string, value: string]

interface GitOptions {
  input?: string
  /** Of input and output. `latin1` carries file names through byte for byte. */
  encoding?: 'utf8' | 'latin1'
  env?: NodeJS.ProcessEnv
  /** Exit codes besides 0 that are answers rather than failures. */
  answers?: number[]
  /** Cuts the output short here. */
  maxBytes?: number
  /** Lets a partial clone fetch what it lacks, which may run configured programs. */
  online?: boolean
}

export interface GitResult {
  code: number
  stdout: string
  stderr: string
  truncated: boolean
}

export type Git = (args: string[], options?: GitOptions) => Promise<GitResult>

/** Long enough for any checkout; a named pipe saved as `.gitignore` would stall git for ever. */
const TIMEOUT_MS = 15 * 60_000
const RACE_RETRIES = 5
/** Git dies on meeting the entry of a worktree that is being added or removed at that instant. */
const RACE = /failed to read .*commondir|could not create directory of .*worktrees|Invalid path .*worktrees/
const REDIRECTING =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|CONFIG|CONFIG_PARAMETERS|\w+_PATHSPECS)$/i
/** The desktop app sets it for the host. An Electron program that inherits it starts as plain Node. */
const ELECTRON_NODE_MODE = /^ELECTRON_RUN_AS_NODE$/i

const ALWAYS: Setting[] = [
  // A file has no entries, on any system.
  ['core.hooksPath', process.execPath],
  ['core.fsmonitor', 'false'],
  ['core.ignoreStat', 'false'],
  ['core.safecrlf', 'false'],
  ['core.longpaths', 'true'],
  ['core.quotePath', 'false'],
  ['color.ui', 'never'],
  ['submodule.recurse', 'false'],
  ['maintenance.auto', 'false'],
  ['gc.auto', '0'],
]

/** The host's environment, less what would point git at another repository or applies to the host alone. */
export const neutralEnv = (): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name) && !ELECTRON_NODE_MODE.test(name)),
  )

/** The encoding that `git -c key=` exports. `-c` itself would split a `key` that contains `=`. */
const formatEmptySetting = (key: string): string => `'${key.replaceAll("'", "'\\''")}'=''`

function gitEnv(settings: Setting[]): NodeJS.ProcessEnv {
  const env = neutralEnv()
  // Neither a relative PATH entry nor Windows' search of the current folder may find a program in the tree.
  for (const name of Object.keys(env).filter((key) => key.toUpperCase() === 'PATH')) {
    env[name] = env[name]?.split(delimiter).filter(isAbsolute).join(delimiter)
  }
  let count = Number(env.GIT_CONFIG_COUNT) || 0
  // Git fails if a GIT_CONFIG_VALUE_n is missing, and some programs that it starts drop empty variables.
  const emptySettings = settings.filter(([, value]) => value === '').map(([key]) => formatEmptySetting(key))
  if (emptySettings.length > 0) env.GIT_CONFIG_PARAMETERS = emptySettings.join(' ')
  for (const [key, value] of [...ALWAYS, ...settings]) {
    if (value === '') continue
    env[`GIT_CONFIG_KEY_${count}`] = key
    env[`GIT_CONFIG_VALUE_${count++}`] = value
  }
  return {
    ...env,
    GIT_CONFIG_COUNT: String(count),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    NoDefaultCurrentDirectoryInExePath: '1',
    // Some of git's messages are read.
    LANGUAGE: 'en',
  }
}

function execute(args: string[], env: NodeJS.ProcessEnv, options: GitOptions): Promise<GitResult> {
  const { input = '', encoding = 'utf8', maxBytes = Number.POSITIVE_INFINITY } = options
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      args,
      {
        cwd: dirname(process.execPath),
        env: { ...env, ...(!options.online && { GIT_ALLOW_PROTOCOL: 'none' }), ...options.env },
        encoding: 'buffer',
        maxBuffer: maxBytes,
        timeout: TIMEOUT_MS,
        windowsHide: true,
      },
      (error, stdout, stderr) => {
        if (error?.code === 'ENOENT') {
          return reject(new HuddleError('unsupported', 'Worktrees need git. Install it and put it on PATH.'))
        }
        const truncated = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER' && stdout.length >= maxBytes
        const code = !error || truncated ? 0 : typeof error.code === 'number' ? error.code : -1
        resolve({ code, truncated, stdout: stdout.toString(encoding), stderr: `${stderr}` || (error?.message ?? '') })
      },
    )
    // Git may exit without reading; its exit code tells why.
    child.stdin?.on('error', () => {}).end(input, encoding)
  })
}

export const gitFailure = (command: string | undefined, { stderr }: GitResult): HuddleError =>
  new HuddleError('refused', `git ${command} failed: ${stderr.trim().slice(-2000)}\nPut that right and try again.`)

/** Binds git to the repository that `location`, git's own leading options, selects. */
export function gitAt(location: string[], settings: Setting[] = []): Git {
  const env = gitEnv(settings)
  return async (args, options = {}) => {
    for (let attempt = 0; ; attempt++) {
      const result = await execute([...location, ...args], env, options)
      if (result.code === 0) return result
      if (attempt < RACE_RETRIES && RACE.test(result.stderr)) await sleep(10 * 2 ** attempt)
      else if (options.answers?.includes(result.code)) return result
      else throw gitFailure(args[0], result)
    }
  }
}

export const line = ({ stdout }: GitResult): string => stdout.trim()
export const fields = ({ stdout }: GitResult): string[] => stdout.split('\0').slice(0, -1)
export const terminated = (items: string[]): string => items.map((item) => `${item}\0`).join('')

// Asks git for a repository's configuration and branches. Only git resolves includes, worktrees and every ref format.

import { spawnSync } from 'node:child_process'
import { dirname } from 'node:path'

const TIMEOUT_MS = 3000
/** Each query blocks the event loop for a few milliseconds. */
const MAX_QUERIES = 12

/** The options that select a repository, such as `['-C', directory]`. */
export type GitLocation = string[]

/** A value is undefined where the key is being unset. */
export type ConfigEntry = readonly [key: string, value: string | undefined]

/** Only the subsection of a key is case-sensitive. */
export const normalizeConfigKey = (key: string): string =>
  key.replace(/^[^.]*|(?<=\.)[^.]*$/g, (part) => part.toLowerCase())

/** One name for each URL, so a remote with several is repeated. */
export const listRemoteNames = (entries: ConfigEntry[]): string[] =>
  entries.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? [])

/** Create one for each tool call: it caches its results. Each is undefined if git could not provide it. */
export class GitReader {
  readonly #outputs = new Map<string, string | undefined>()
  readonly #configs = new Map<string, ConfigEntry[] | undefined>()
  #hasFailed = false

  readConfig(location: GitLocation): ConfigEntry[] | undefined {
    const id = location.join('\n')
    if (!this.#configs.has(id)) {
      const entries = this.#query([...location, 'config', '--list', '-z'])?.split('\0')
      const parseEntry = ([key = '', ...lines]: string[]): ConfigEntry => [
        key,
        lines.length > 0 ? lines.join('\n') : 'true',
      ]
      this.#configs.set(
        id,
        entries?.map((entry) => parseEntry(entry.split('\n'))),
      )
    }
    return this.#configs.get(id)
  }

  readCurrentBranch(location: GitLocation): string | undefined {
    return /^refs\/heads\/(.+)/.exec(this.#query([...location, 'symbolic-ref', '-q', 'HEAD']) ?? '')?.[1]
  }

  /** Whether `name` is a local branch, or a remote one from which `git checkout` would create it. */
  hasBranch(location: GitLocation, name: string): boolean {
    const patterns = [`refs/heads/${name}`, `refs/remotes/*/${name}`]
    const refs = this.#query([...location, 'for-each-ref', '--format=%(refname)', ...patterns])?.split('\n') ?? []
    return refs.some((ref) => ref !== '' && ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '') === name)
  }

  #query(args: string[]): string | undefined {
    const id = args.join('\n')
    if (this.#outputs.has(id)) return this.#outputs.get(id)
    if (this.#hasFailed || this.#outputs.size >= MAX_QUERIES || id.includes('\0')) return undefined
    const { status, stdout, error } = spawnSync('git', args, {
      // This runs outside the conversation's sandbox, so the repository must not supply a program: neither through
      // the search for `git` in the working directory, nor through the lazy fetch of a partial clone.
      cwd: dirname(process.execPath),
      env: { ...process.env, GIT_ALLOW_PROTOCOL: 'none' },
      stdio: ['ignore', 'pipe', 'ignore'],
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
      windowsHide: true,
    })
    this.#hasFailed = error !== undefined
    this.#outputs.set(id, status === 0 ? stdout : undefined)
    return this.#outputs.get(id)
  }
}

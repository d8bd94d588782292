// The possible states of a repository when a command starts: the state on disk, and the effects of earlier commands.

import type { Disk } from '../disk.ts'
import { gitCall, UNKNOWN } from '../shell/options.ts'
import type { Run } from '../shell/script.ts'
import { findGitEffect, type GitEffect, UNKNOWN_CONFIG } from './effects.ts'
import { type ConfigEntry, type GitLocation, GitReader, listRemoteNames, normalizeConfigKey } from './reader.ts'
import { matchesWildcard } from './wildcard.ts'

/** After more commands with effects than this, the state counts as unknown. This keeps the analysis linear. */
const MAX_EFFECTS = 16

type RecordedEffect = GitEffect & { run: Run }

/** Follows the commands of one script. */
export class GitTracker {
  readonly #disk: Disk
  readonly #reader = new GitReader()
  readonly #effects: RecordedEffect[] = []
  readonly #effectCounts = new Map<Run, number>()
  readonly #setsLocation: boolean
  readonly #setsConfig: boolean

  constructor(scriptText: string, disk: Disk) {
    this.#disk = disk
    this.#setsLocation = /\bGIT_(COMMON_)?DIR\s?=/.test(scriptText)
    this.#setsConfig = /\bGIT_CONFIG\w{0,16}\s?=/.test(scriptText)
  }

  recordRun(run: Run): void {
    if (run.name === 'git') this.#effectCounts.set(run, this.#effects.length)
    const effect = this.#effects.length > MAX_EFFECTS ? undefined : findGitEffect(run)
    if (effect) this.#effects.push({ ...effect, run })
  }

  /** The settings that the script's earlier commands wrote, in any repository. */
  listScriptConfig(run: Run): ConfigEntry[] {
    return this.#effects.slice(0, this.#effectCounts.get(run)).flatMap(({ config = [] }) => config)
  }

  /** One state for each directory in which `run` may start. */
  listStates(run: Run): GitState[] {
    const effects = this.#effects.slice(0, this.#effectCounts.get(run))
    const isOverLimit = effects.length > MAX_EFFECTS
    const scriptConfig = this.listScriptConfig(run)
    if (isOverLimit || this.#setsConfig) scriptConfig.push(UNKNOWN_CONFIG)
    return this.#listLocations(run).map((location) => ({
      directory: location?.[1],
      listBranches: () => (location && !isOverLimit ? this.#listBranches(run, location, effects) : [UNKNOWN]),
      // Outside a repository, git still has the global configuration.
      config: new GitConfig(() => this.#reader.readConfig(location ?? ['-C', '/']), scriptConfig, run),
    }))
  }

  #listBranches(run: Run, location: GitLocation, effects: RecordedEffect[]): string[] {
    const branches = new Set<string>()
    const id = this.#getRepositoryId(location)
    for (const { branch, condition, run: earlier } of effects.toReversed()) {
      if (branch === undefined) continue
      const ids = this.#listLocations(earlier).map((other) => other && this.#getRepositoryId(other))
      if (!ids.includes(id) && !ids.includes(undefined)) continue
      branches.add(branch)
      // A switch that may have failed, or not run at all, leaves the previous branch possible too.
      if (!run.prerequisites.includes(earlier) || ids.some((other) => other !== id)) continue
      if (!condition || (condition === 'branch-exists' && this.#reader.hasBranch(location, branch)))
        return [...branches]
    }
    return [...branches.add(this.#reader.readCurrentBranch(location) ?? UNKNOWN)]
  }

  /** A location is undefined where only running the script would determine it. */
  #listLocations({ name, args, cwds, isCwdKnown }: Run): (GitLocation | undefined)[] {
    const { values } = gitCall(name === 'git' ? args : []).options
    const [directories, gitDirectories] = [values('-C'), values('--git-dir')]
    const isAbsolute = directories.some((directory) => /^([a-z]:|~)?[/\\]/i.test(directory))
    const hasUnknownPart = [...directories, ...gitDirectories].some((directory) => directory.includes(UNKNOWN))
    if (this.#setsLocation || hasUnknownPart || !(isCwdKnown || isAbsolute)) return [undefined]
    return cwds.map((cwd) => {
      const directory = this.#disk.real(directories.reduce((base, path) => this.#disk.join(base, path), cwd))
      if (!this.#disk.isFolder(directory)) return undefined
      return ['-C', directory, ...gitDirectories.map((path) => `--git-dir=${this.#disk.resolve(directory, path)}`)]
    })
  }

  #getRepositoryId([, directory = '', ...gitDirectories]: GitLocation): string {
    return gitDirectories.at(-1)?.replace(/^--git-dir=|\/\.git$/g, '') ?? this.#disk.repository(directory)
  }
}

export interface GitState {
  directory: string | undefined
  /** Each branch that may be the current one. A detached HEAD counts as UNKNOWN, since a rebase may yet restore it. */
  listBranches(): string[]
  config: GitConfig
}

export class GitConfig {
  readonly #readStored: () => ConfigEntry[] | undefined
  readonly #scriptEntries: ConfigEntry[]
  readonly #overrides: ConfigEntry[]

  constructor(readStored: () => ConfigEntry[] | undefined, scriptEntries: ConfigEntry[], run: Run) {
    this.#readStored = readStored
    this.#overrides = listConfigOverrides(run)
    const hasInclude = [...scriptEntries, ...this.#overrides].some(([key]) => /^include(if)?\./.test(key))
    this.#scriptEntries = hasInclude ? [...scriptEntries, UNKNOWN_CONFIG] : scriptEntries
  }

  /** The possible values of a single-valued key, with undefined if it may be unset. */
  listPossibleValues(key: string): (string | undefined)[] {
    const overrides = filterValues(this.#overrides, key)
    if (overrides.length > 0) return overrides.slice(-1)
    return [...new Set([this.#listStoredValues(key).at(-1), ...filterValues(this.#scriptEntries, key)])]
  }

  /** Every value that a multi-valued key may have, with undefined if it may have none. */
  listAllValues(key: string): (string | undefined)[] {
    const present = [...this.#listStoredValues(key), ...filterValues(this.#overrides, key)]
    return [...(present.length > 0 ? present : [undefined]), ...filterValues(this.#scriptEntries, key)]
  }

  listRemotes(): string[] {
    const entries = [...(this.#readStored() ?? []), ...this.#scriptEntries]
    return [...new Set(listRemoteNames(entries))]
  }

  #listStoredValues(key: string): (string | undefined)[] {
    return filterValues(this.#readStored() ?? [UNKNOWN_CONFIG], key)
  }
}

const filterValues = (entries: ConfigEntry[], key: string): (string | undefined)[] =>
  entries
    .filter(([name]) => name === key || (name.includes(UNKNOWN) && matchesWildcard(name, key)))
    .map(([, value]) => value)

/** The settings of `git -c` and `git --config-env`. */
export function listConfigOverrides({ args }: Run): ConfigEntry[] {
  const { values } = gitCall(args).options
  const settings = [...values('-c'), ...values('--config-env').map((setting) => setting.replace(/=.*/s, `=${UNKNOWN}`))]
  return settings.map((setting) => {
    const [key = '', ...value] = setting.split('=')
    return [normalizeConfigKey(key), value.length > 0 ? value.join('=') : key.includes(UNKNOWN) ? UNKNOWN : 'true']
  })
}

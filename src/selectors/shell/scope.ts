// What a shell remembers from one command to the next: its folder and its variables.

import { homedir, tmpdir } from 'node:os'
import { hostHome } from '../../paths.ts'
import { UNKNOWN } from './options.ts'
import type { Run } from './script.ts'

const MAX_FOLDERS = 4
const MAX_PREREQUISITES = 32

export class Scope {
  /** Every folder that the shell may be in, the likeliest first. */
  cwds: string[]
  /** Where the shell still is if the last `cd` failed. */
  ifFailed: string[] = []
  previous: string[]
  readonly pushed: string[][] = []
  parameters: string[] | undefined
  /** False after a `cd` to a directory that only running the script would determine. `cwds` is then a guess. */
  isCwdKnown: boolean
  /** The git commands that have succeeded if the shell gets this far. */
  prerequisites: Run[]
  /** The command whose exit status the latest simple command has. */
  lastRun: Run | undefined
  /** `set -e` is in effect. */
  exitsOnError = false
  readonly #variables = new Map<string, string>()
  readonly #parent: Scope | undefined

  constructor(cwds: string[], parent?: Scope) {
    this.cwds = cwds
    this.previous = parent?.previous ?? cwds
    this.parameters = parent?.parameters
    this.isCwdKnown = parent?.isCwdKnown ?? true
    this.prerequisites = parent?.prerequisites ?? []
    this.#parent = parent
  }

  subshell(): Scope {
    return new Scope(this.cwds, this)
  }

  addPrerequisite(run: Run | undefined): void {
    if (run?.name === 'git') this.prerequisites = [...this.prerequisites.slice(1 - MAX_PREREQUISITES), run]
  }

  mayAlsoBeIn(cwds: string[]): void {
    if (cwds.length > 0 && cwds !== this.cwds) this.cwds = [...new Set([...this.cwds, ...cwds])].slice(0, MAX_FOLDERS)
  }

  /** What follows runs whether or not the last `cd` worked. */
  settle(): void {
    this.mayAlsoBeIn(this.ifFailed)
    this.ifFailed = []
  }

  set(name: string, value: string): void {
    this.#variables.set(name, value)
  }

  get(name: string): string {
    if (/^pwd$/i.test(name)) return this.cwds[0] ?? UNKNOWN
    if (name === 'OLDPWD') return this.previous[0] ?? UNKNOWN
    if (/^[1-9]$/.test(name)) return this.parameters?.[Number(name) - 1] ?? UNKNOWN
    if (name === '@' || name === '*') return this.parameters?.join('\n') ?? UNKNOWN
    return this.#stored(name)
  }

  #stored(name: string): string {
    const value = this.#variables.get(name)
    if (value !== undefined) return value
    if (this.#parent) return this.#parent.#stored(name)
    if (/^(home|env:userprofile)$/i.test(name)) return homedir()
    if (/^(env:)?dsh_home$/i.test(name)) return hostHome()
    return /^(tmpdir|env:temp)$/i.test(name) ? tmpdir() : UNKNOWN
  }
}

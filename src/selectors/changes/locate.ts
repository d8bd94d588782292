// Turns what a call says that it will change into places on disk, through globs, folders and symlinks.

import { posix } from 'node:path'
import type { ToolCall } from '../../ports/tool-gate.ts'
import { childOf, type Disk, globOf } from '../disk.ts'
import { UNKNOWN } from '../shell/options.ts'
import type { Script } from '../shell/script.ts'
import { targetsOf } from './programs.ts'
import type { Target } from './target.ts'

export interface Change {
  path: string
  /** `path` in the form that is compared. */
  key: string
  /** Whether what lies below changes too. */
  tree: boolean
  /** Narrows a tree to the entries with such a name, as `find -name` does. */
  named?: (name: string) => boolean
}

/** No file system takes a longer path. */
const MAX_PATH = 4096
/** Past this many matches in one call, a glob is taken to reach all below its folder. */
const MAX_GLOB_MATCHES = 10_000
const WILD = /[*?[]/

export function changesOf(call: ToolCall, script: Script | undefined, disk: Disk): Change[] {
  const locator = new Locator(disk, call.script?.dialect === 'powershell')
  for (const path of call.writes ?? []) locator.add(disk.join(call.cwd, path), 'write')
  for (const { path, cwds } of script?.redirects ?? []) locator.locate({ path, effect: 'write' }, cwds)
  for (const run of script?.runs ?? []) for (const target of targetsOf(run, disk)) locator.locate(target, run.cwds)
  return [...locator.changes.values()]
}

class Locator {
  readonly changes = new Map<string, Change>()
  readonly #seen = new Set<string>()
  readonly #disk: Disk
  readonly #backslashes: boolean
  #matches = 0

  constructor(disk: Disk, backslashes: boolean) {
    this.#disk = disk
    this.#backslashes = backslashes
  }

  locate({ path, effect, sources }: Target, cwds: string[]): void {
    for (const cwd of cwds) {
      const id = [effect, cwd, path, sources].join('\n')
      if (this.#seen.has(id)) continue
      this.#seen.add(id)
      for (const place of this.#expand(cwd, path)) {
        if (!sources) this.add(place, effect)
        else if (!/[/\\]$/.test(path) && sources.length < 2 && !this.#disk.isFolder(place)) this.add(place, effect)
        else {
          this.add(place, 'write')
          for (const source of sources.flatMap((source) => this.#expand(cwd, source))) {
            this.add(childOf(place, posix.basename(source)), effect)
          }
        }
      }
    }
  }

  add(place: string, effect: Target['effect']): void {
    const disk = this.#disk
    const deep = place.search(/\/\*\*(\/|$)/)
    const start = deep < 0 ? place : place.slice(0, deep + 1)
    const name = deep < 0 ? undefined : posix.basename(place).replace(/^\*\*$/, '*')
    const glob = name === undefined ? undefined : globOf(name, disk.platform)
    for (const path of [disk.resolve(start, start), disk.real(start, effect !== 'remove')]) {
      const change = { path, key: disk.fold(path), tree: effect !== 'write' || deep >= 0 }
      this.changes.set(
        `${change.tree}/${name}/${path}`,
        glob ? { ...change, named: (entry) => glob.match(entry) } : change,
      )
    }
  }

  /** The word itself, since it may have been quoted, and whatever it matches now. A `**` is left for the selector. */
  #expand(cwd: string, word: string): string[] {
    // A lone dash is standard output.
    if (word === '' || word === '-' || word.startsWith(UNKNOWN)) return []
    const clean = word.slice(0, MAX_PATH)
    const path = this.#disk.join(cwd, this.#backslashes ? clean.replaceAll('\\', '/') : clean).replaceAll(UNKNOWN, '*')
    if (!WILD.test(path)) return [path]
    const [root = '', ...segments] = path.split('/')
    let places = [`${root}/`]
    for (const [index, segment] of segments.entries()) {
      const wild = WILD.test(segment)
      if (segment === '**' || (wild && this.#matches > MAX_GLOB_MATCHES)) {
        const rest = segment === '**' ? segments.slice(index).join('/') : '**'
        return places.map((place) => childOf(place, rest))
      }
      places = places.flatMap((place) => [
        ...(/[*?]/.test(segment) ? [] : [childOf(place, segment)]),
        ...(wild ? this.#disk.glob(place, segment) : []),
      ])
      this.#matches += Math.max(0, places.length - 1)
    }
    return [path, ...places]
  }
}

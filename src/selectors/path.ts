// The `path` selector: a file, folder or glob, which matches a call that would change something there.

import { braceExpand, type Minimatch } from 'minimatch'
import { HuddleError } from '../errors.ts'
import type { Change } from './changes/locate.ts'
import { childOf, Disk, globOf } from './disk.ts'
import { checkSize, unquoted } from './source.ts'
import type { CallView } from './view.ts'

const MAX_ALTERNATIVES = 64
/** A folder with more entries than this is taken to hold a match, rather than keep the host waiting. */
const MAX_SEARCHED = 20_000
/** How long we trust where a selector's own folder leads, so that many rules do not each ask the disk on every call. */
const BASE_TRUST_MS = 1000
const MAX_ROOTS = 32

/** A second copy of a folder, such as a git worktree: what a path names in the first, it also names in the second. */
export interface Mirror {
  of: string
  at: string
}

type Matcher = (view: CallView, root: string, mirror?: Mirror) => boolean

export function compilePath(source: string, platform: NodeJS.Platform): Matcher {
  const areas = areasOf(source, platform)
  return ({ changes, disk }, root, mirror) =>
    changes.length > 0 && areas.some((area) => area.touched(changes, root, disk, mirror))
}

/** Where the path leads, if nothing is there. */
export function vacancyOf(source: string, root: string): string | undefined {
  const disk = new Disk(process.platform)
  const places = areasOf(source, disk.platform).map(({ base }) => disk.resolve(root, base))
  return places.some((place) => disk.exists(place)) ? undefined : places[0]
}

function areasOf(source: string, platform: NodeJS.Platform): Area[] {
  checkSize('path', source)
  const pattern = unquoted(source)
    .replaceAll('\\', '/')
    .replace(/^\$(HOME|\{HOME\})(?=\/|$)/, '~')
  if (pattern === '' || /^!|[\0\r\n]|\*.*\/\.\.(\/|$)/.test(pattern)) {
    throw new HuddleError(
      'invalid',
      `path ${JSON.stringify(source)} names no place. Give one file, folder or glob, such as "packages/api/**", ` +
        'with no leading "!" and no ".." after a wildcard.',
    )
  }
  const alternatives = braceExpand(pattern, { braceExpandMax: MAX_ALTERNATIVES + 1 })
  if (alternatives.length > MAX_ALTERNATIVES) {
    throw new HuddleError('limit', `path ${source} has over ${MAX_ALTERNATIVES} alternatives. Use a wildcard.`)
  }
  return alternatives.flatMap((text) => {
    // As in .gitignore, "*.sql" means at any depth.
    const glob = /^[^/]*[*?][^/]*$/.test(text) ? `**/${text}` : text
    // app/[id] is more often a folder's name than a character class.
    return [new Area(glob, platform, false), ...(glob.includes('[') ? [new Area(glob, platform, true)] : [])]
  })
}

/** A fixed folder or file, and the glob (if any) that narrows what lies below it. */
class Area {
  readonly base: string
  readonly #globs: Minimatch[]
  readonly #bases = new Map<string, { places: { path: string; key: string }[]; until: number }>()

  constructor(pattern: string, platform: NodeJS.Platform, plainBrackets: boolean) {
    const segments = pattern.split('/')
    while (segments.length > 1 && /^(\*\*)?$/.test(segments.at(-1) ?? '')) segments.pop()
    const firstWild = segments.findIndex((segment) => (plainBrackets ? /[*?]/ : /[*?[]/).test(segment))
    const rest = firstWild < 0 ? '' : segments.splice(firstWild).join('/')
    const glob = plainBrackets ? rest.replace(/[[\]]/g, '\\$&') : rest
    this.base = segments.map((segment) => `${segment}/`).join('')
    this.#globs = /^(\*\*)?$/.test(glob) ? [] : [globOf(glob, platform), globOf(`${glob}/**`, platform)]
  }

  touched(changes: Change[], root: string, disk: Disk, mirror?: Mirror): boolean {
    return this.#places(root, disk, mirror).some((base) =>
      changes.some((change) => {
        const inside = below(base.key, change.key)
        if (inside !== undefined && this.#covers(inside)) return true
        if (!change.tree) return false
        if (inside !== undefined) return this.#holdsMatch(change.path, base.key, change, disk)
        if (below(change.key, base.key) === undefined) return false
        return (this.#globs.length === 0 && !change.named) || this.#holdsMatch(base.path, base.key, change, disk)
      }),
    )
  }

  #covers(inside: string): boolean {
    return this.#globs.length === 0 || this.#globs.some((glob) => glob.match(inside))
  }

  /** Whether something now on disk under `start` is both in this area and within the change's reach. */
  #holdsMatch(start: string, baseKey: string, { key, named }: Change, disk: Disk): boolean {
    const matches = (path: string): boolean => {
      const folded = disk.fold(path)
      if (named && !below(key, folded)?.split('/').some(named)) return false
      return this.#covers(below(baseKey, folded) ?? '')
    }
    if (matches(start)) return true
    const folders = [start]
    let searched = 0
    for (const folder of folders) {
      for (const entry of disk.list(folder)) {
        const path = childOf(folder, entry.name)
        if (++searched > MAX_SEARCHED || matches(path)) return true
        if (entry.isDirectory()) folders.push(path)
      }
    }
    return false
  }

  #places(root: string, disk: Disk, mirror?: Mirror): { path: string; key: string }[] {
    const id = mirror ? `${root}\0${mirror.at}` : root
    const known = this.#bases.get(id)
    if (known && known.until > disk.seenAt) return known.places
    const path = disk.resolve(root, this.base)
    const paths = [path, disk.real(path)]
    if (mirror) {
      // Git names folders by their real paths, which `root` may not be.
      for (const original of [...paths, disk.resolve(disk.real(disk.resolve(root, '.')), this.base)]) {
        const inside = below(disk.fold(mirror.of), disk.fold(original))
        if (inside === undefined) continue
        const copy = disk.resolve(mirror.at, `./${inside}`)
        paths.push(copy, disk.real(copy))
      }
    }
    const places = [...new Set(paths)].map((path) => ({ path, key: disk.fold(path) }))
    if (this.#bases.size >= MAX_ROOTS) this.#bases.clear()
    this.#bases.set(id, { places, until: disk.seenAt + BASE_TRUST_MS })
    return places
  }
}

/** `path` relative to `folder`: empty for the folder itself, undefined outside it. */
function below(folder: string, path: string): string | undefined {
  if (!path.startsWith(folder)) return undefined
  if (path.length === folder.length || folder.endsWith('/')) return path.slice(folder.length)
  return path[folder.length] === '/' ? path.slice(folder.length + 1) : undefined
}

// A remembered look at the file system. Paths come out absolute and with forward slashes on every platform.

import { type Dirent, lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs'
import { homedir } from 'node:os'
import { posix, win32 } from 'node:path'
import { Minimatch } from 'minimatch'

const MAX_LINKS = 40
const MAX_NAME = 255

export const childOf = (folder: string, name: string): string => `${folder}${folder.endsWith('/') ? '' : '/'}${name}`

const ignoresCase = (platform: NodeJS.Platform): boolean => platform === 'win32' || platform === 'darwin'

export const globOf = (pattern: string, platform: NodeJS.Platform, dot = true): Minimatch =>
  new Minimatch(pattern, {
    dot,
    nocase: ignoresCase(platform),
    platform: 'linux',
    nobrace: true,
    nocomment: true,
    noext: true,
    nonegate: true,
  })

export class Disk {
  readonly platform: NodeJS.Platform
  readonly seenAt = performance.now()
  readonly #stats = new Map<string, Stats | undefined>()
  readonly #lists = new Map<string, Dirent[] | undefined>()

  constructor(platform: NodeJS.Platform) {
    this.platform = platform
  }

  /** The form in which two paths are compared. */
  fold(path: string): string {
    return ignoresCase(this.platform) ? path.normalize().toLowerCase() : path
  }

  /** `path` as seen from `cwd`, with any `..` still in it. */
  join(cwd: string, path: string): string {
    const expanded = path.replace(/^~(?=$|[/\\])/, homedir)
    if (this.platform !== 'win32') return expanded.startsWith('/') ? expanded : childOf(cwd, expanded)
    // Git Bash writes C:\x as /c/x, and long paths start with \\?\.
    const native = expanded.replace(/^\/([a-z])(?:\/|$)/i, '$1:/').replace(/^[/\\]{2}\?[/\\](?=[a-z]:)/i, '')
    return win32.resolve(cwd, native).replaceAll('\\', '/')
  }

  resolve(cwd: string, path: string): string {
    const joined = this.join(cwd, path)
    return this.platform === 'win32' ? joined : posix.resolve(joined)
  }

  /** Where `path` leads through symlinks, whether or not its end exists yet. */
  real(path: string, followLast = true, links = 0): string {
    const [root = '', ...names] = path.split('/')
    let current = `${root}/`
    for (const [index, name] of names.entries()) {
      if (name === '' || name === '.') continue
      const next = name === '..' ? this.resolve(current, name) : childOf(current, name)
      const stats = this.#stat(next)
      if (!stats) return this.resolve(current, ['.', ...names.slice(index)].join('/'))
      if (stats.isSymbolicLink() && links < MAX_LINKS && (followLast || index < names.length - 1)) {
        const target = this.join(current, attempt(() => readlinkSync(next)) ?? name)
        return this.real([target, ...names.slice(index + 1)].join('/'), followLast, links + 1)
      }
      current = next
    }
    return current
  }

  exists(path: string): boolean {
    return this.#stat(path) !== undefined
  }

  isFolder(path: string): boolean {
    return this.#stat(this.real(path))?.isDirectory() ?? false
  }

  list(folder: string): Dirent[] {
    if (this.#stat(folder)?.isFile() ?? true) return []
    return remember(this.#lists, folder, () => readdirSync(folder, { withFileTypes: true })) ?? []
  }

  /** The paths in `folder` that one segment of a shell glob names. */
  glob(folder: string, segment: string): string[] {
    const entries = segment.length > MAX_NAME ? [] : this.list(folder)
    if (entries.length === 0) return []
    const glob = globOf(segment, this.platform, this.platform === 'win32')
    return entries.filter(({ name }) => glob.match(name)).map(({ name }) => childOf(folder, name))
  }

  /** The top of the git work tree around `cwd`, else `cwd`. */
  repository(cwd: string): string {
    for (let folder = cwd, below = ''; folder !== below; below = folder, folder = this.resolve(folder, '..')) {
      if (this.#stat(childOf(folder, '.git'))) return folder
    }
    return cwd
  }

  #stat(path: string): Stats | undefined {
    return remember(this.#stats, path, () => lstatSync(path, { throwIfNoEntry: false }))
  }
}

/** What cannot be read counts as absent. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function remember<T>(cache: Map<string, T | undefined>, path: string, read: () => T): T | undefined {
  if (cache.has(path)) return cache.get(path)
  // Merely looking at \\server\share makes Windows connect to it, for a call that may yet be denied.
  const value = path.startsWith('//') && process.platform === 'win32' ? undefined : attempt(read)
  cache.set(path, value)
  return value
}

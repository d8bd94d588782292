// Tells the child's files from those that we supplied, and finds the ones that no commit holds.

import { lstat, readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fields, type Git } from './git.ts'
import { ifMissing } from './repository.ts'
import type { Worktree } from './types.ts'

/** What the copies and the setup command left in the worktree. */
export interface Supplied {
  /** Files and folders that stay out of commits, whatever becomes of `.gitignore`. */
  ignored: Set<string>
  stamps: Map<string, string>
}

export interface StatusEntry {
  /** Git's two letters: the index against HEAD, then the folder against the index. */
  code: string
  path: string
  /** The name's bytes as latin1, to hand back to git even if they are not UTF-8. */
  raw: string
}

/** Tools rebuild these, and any folder that holds a CACHEDIR.TAG. */
const CACHES = new Set(['node_modules', '__pycache__', '.venv', '.gradle', '.DS_Store'])

const suppliedFile = ({ gitDir }: Worktree) => join(gitDir, 'huddle-supplied.json')

export async function readStatus(git: Git): Promise<StatusEntry[]> {
  // To look into a submodule, git would run there under the child's config.
  const flags = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all', '--no-renames']
  return fields(await git(['status', '--porcelain', '-z', ...flags], { encoding: 'latin1' })).map((entry) => {
    const raw = entry.slice(3)
    return { code: entry.slice(0, 2), raw, path: Buffer.from(raw, 'latin1').toString() }
  })
}

/** `a/b/c` gives `a/` and `a/b/`. */
export const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map((at) => path.slice(0, at.index + 1))

async function stampOf({ path }: Worktree, file: string): Promise<string> {
  const stats = await lstat(join(path, file)).catch(ifMissing)
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.mode}` : 'missing'
}

/** Reads the folder itself, as git passes over nested repositories, submodules and names that it refuses. */
async function filesOutsideIndex(git: Git, { path }: Worktree) {
  const tracked = new Set(fields(await git(['ls-files', '-z'])).map((file) => file.normalize()))
  const files: string[] = []
  async function walk(folder: string): Promise<void> {
    const entries = await readdir(join(path, folder), { withFileTypes: true })
    if (folder && entries.some(({ name }) => name === 'CACHEDIR.TAG')) return
    for (const entry of entries) {
      const file = folder + entry.name
      if (CACHES.has(entry.name)) continue
      if (entry.isDirectory()) await walk(`${file}/`)
      else if (file !== '.git' && !tracked.has(file.normalize())) files.push(file)
    }
  }
  await walk('')
  return { tracked, files }
}

/** With `git`, also looks for what a setup command made. */
export async function recordSupplied(worktree: Worktree, copies: string[], git?: Git): Promise<void> {
  const status = git ? await readStatus(git) : []
  const files = git ? (await filesOutsideIndex(git, worktree)).files : copies
  const ignored = [...copies, ...status.filter(({ code }) => code === '!!').map(({ path }) => path)]
  const paths = [...files, ...status.map(({ path }) => path)]
  const stamps = await Promise.all(paths.map(async (path) => [path, await stampOf(worktree, path)]))
  await writeFile(suppliedFile(worktree), JSON.stringify({ ignored, stamps }))
}

export async function readSupplied(worktree: Worktree): Promise<Supplied> {
  const text = await readFile(suppliedFile(worktree), 'utf8').catch(ifMissing)
  const { ignored, stamps }: { ignored?: string[]; stamps?: [string, string][] } = JSON.parse(text ?? '{}')
  return { ignored: new Set(ignored), stamps: new Map(stamps) }
}

export const isAsSupplied = async (worktree: Worktree, { stamps }: Supplied, path: string): Promise<boolean> =>
  stamps.has(path) && stamps.get(path) === (await stampOf(worktree, path))

/** Names a folder in place of its files where it holds nothing committed or supplied. */
export async function listUncommitted(git: Git, worktree: Worktree, supplied: Supplied): Promise<string[]> {
  const { tracked, files } = await filesOutsideIndex(git, worktree)
  const shared = new Set([...tracked, ...supplied.stamps.keys()].flatMap(foldersOf))
  const paths = new Set<string>()
  for (const file of files) {
    if (await isAsSupplied(worktree, supplied, file)) continue
    paths.add(foldersOf(file).find((folder) => !shared.has(folder)) ?? file)
  }
  return [...paths].sort()
}

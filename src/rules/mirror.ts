// Finds out whether a session works in another worktree of the repository that a path selector refers to.
import { realpath } from 'node:fs/promises'
import { isWithin } from '../paths.ts'
import type { Session } from '../ports/host.ts'
import type { Mirror } from '../selectors/index.ts'

const cache = new WeakMap<Session, Map<string, Promise<Mirror | undefined>>>()

export async function findMirror(session: Session, root: string): Promise<Mirror | undefined> {
  const directory = session.getWorkingDirectory()
  if (directory === root) return undefined
  const mirrors = cache.get(session) ?? new Map<string, Promise<Mirror | undefined>>()
  const key = `${root}\0${directory}`
  if (!mirrors.has(key)) cache.set(session, mirrors.set(key, queryMirror(root, directory)))
  return mirrors.get(key)
}

/** Asks the owner's repository, since the subagent can rewrite the `.git` file of its own. */
async function queryMirror(root: string, cwd: string): Promise<Mirror | undefined> {
  const { gitAt, line } = await import('../sidecars/worktrees/git.ts')
  const git = gitAt(['-C', root])
  try {
    const [top, listing, folder] = await Promise.all([
      git(['rev-parse', '--show-toplevel']),
      git(['worktree', 'list', '--porcelain']),
      realpath(cwd),
    ])
    const [at] = [...listing.stdout.matchAll(/^worktree (.+)$/gm)]
      .map(([, path = '']) => path)
      .filter((path) => isWithin(path, folder))
      .sort((one, other) => other.length - one.length)
    return at && at !== line(top) ? { of: line(top), at } : undefined
  } catch {
    // Without a repository, or without git, there are no worktrees.
    return undefined
  }
}

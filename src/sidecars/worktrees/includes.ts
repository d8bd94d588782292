// Copies the parent's ignored files that `.worktreeinclude` lists.

import { access, constants, cp, readlink } from 'node:fs/promises'
import { dirname, join, resolve, sep } from 'node:path'
import { fields, gitAt } from './git.ts'
import { ifMissing } from './repository.ts'
import type { Worktree } from './types.ts'

export async function listIncludes(parentRoot: string): Promise<string[]> {
  const list = join(parentRoot, '.worktreeinclude')
  if (!(await access(list).then(() => true, ifMissing))) return []
  const git = gitAt(['-C', parentRoot])
  const listed = fields(await git(['ls-files', '-z', '--others', '--ignored', `--exclude-from=${list}`]))
  // A nested repository shows as a folder. The leading dot keeps a colon from being read as pathspec magic.
  const input = listed.flatMap((path) => (path.endsWith('/') ? [] : `./${path}\0`)).join('')
  if (!input) return []
  return fields(await git(['check-ignore', '-z', '--stdin'], { input, answers: [1] })).map((path) => path.slice(2))
}

export async function copyIncludes({ parentRoot, path }: Worktree, files: string[], signal?: AbortSignal) {
  for (const file of files) {
    signal?.throwIfAborted()
    const source = join(parentRoot, file)
    const target = await readlink(source).catch(() => '.')
    // A link within the repository points at the worktree's own copy; any other keeps its target.
    const verbatimSymlinks = resolve(dirname(source), target).startsWith(parentRoot + sep)
    await cp(source, join(path, file), { force: false, verbatimSymlinks, mode: constants.COPYFILE_FICLONE })
  }
}

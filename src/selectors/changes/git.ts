// The git commands that change named files in the work tree, or discard work in all of it.

import type { Disk } from '../disk.ts'
import { type GitArguments, parseGitArguments } from '../git/arguments.ts'
import { gitCall, readOptions, UNKNOWN } from '../shell/options.ts'
import { pathspecGlob } from '../shell/output.ts'
import type { Run } from '../shell/script.ts'
import { moved, patched, removed, type Target, written } from './target.ts'

interface WorkTree {
  getRoot(): string
  /** Whether a word may be a path: it is on disk, or at least its directory is. */
  mayBePath(word: string): boolean
  isFile(word: string): boolean
}

export function gitTargets({ args, cwds: [cwd = ''], input }: Run, disk: Disk): Target[] {
  const { folders } = gitCall(args)
  const from = (path: string) =>
    folders.length > 0 ? [...folders.slice(0, 8), path].reduce((a, b) => disk.join(a, b), cwd) : path
  const resolvePath = (word: string) => disk.resolve(cwd, from(word))
  const workTree: WorkTree = {
    getRoot: () => disk.repository(resolvePath('.')),
    mayBePath: (word) => /^:|\*/.test(word) || disk.exists(resolvePath(word.replace(/\/[^/]+$/, '') || '/')),
    isFile: (word) => disk.exists(resolvePath(word)) && !disk.isFolder(resolvePath(word)),
  }
  return subcommandTargets(parseGitArguments(args), input, workTree).map(({ path, effect, sources }) => ({
    path: from(path),
    effect,
    ...(sources && { sources: sources.map(from) }),
  }))
}

function subcommandTargets(git: GitArguments, input: string, workTree: WorkTree): Target[] {
  const { subcommand, operands, paths } = git
  const [verb] = operands
  const discardPaths = (pathspecs: string[]) =>
    removed(git.hasOption('--pathspec-from-file') ? [workTree.getRoot()] : resolvePathspecs(pathspecs, workTree))
  const discardAll = () => removed([workTree.getRoot()])
  if (git.hasOption('--dry-run --help -h')) return []
  switch (subcommand) {
    case 'rm':
      return git.hasOption('--cached') ? [] : discardPaths(operands)
    case 'mv':
      return moved(operands.slice(0, -1), operands.at(-1))
    case 'restore':
      if (git.hasOption('--staged') && !git.hasOption('--worktree')) return []
      return operands.length === 0 && git.hasOption('--patch') ? discardAll() : discardPaths(operands)
    case 'checkout': {
      const discardsChanges = git.hasOption('--force --patch')
      if (git.hasOption('-b -B --orphan')) return discardsChanges ? discardAll() : []
      // The first operand may be a branch, even if a directory has that name.
      const isPathspec = (word: string, index: number) =>
        index > 0 || git.hasOption('--ours --theirs') || (!word.startsWith(UNKNOWN) && workTree.mayBePath(word))
      const pathspecs = paths ?? operands.filter(isPathspec)
      const namesPaths = paths ? paths.length > 0 : operands.length > 1 || (verb && workTree.isFile(verb))
      return discardsChanges && !namesPaths ? discardAll() : discardPaths(pathspecs)
    }
    case 'switch':
      return git.hasOption('--force') ? discardAll() : []
    case 'checkout-index':
      if (git.hasOption('--prefix')) return []
      return git.hasOption('--all --stdin') ? discardAll() : discardPaths(operands)
    case 'read-tree':
      return git.hasOption('-u') ? discardAll() : []
    case 'sparse-checkout':
      return verb === 'list' || verb === 'check-rules' ? [] : discardAll()
    case 'submodule':
      if (!git.hasOption('-f --force') || (verb !== 'update' && verb !== 'deinit')) return []
      return operands.length > 1 ? discardPaths(operands.slice(1)) : discardAll()
    case 'worktree':
      return verb === 'remove' || verb === 'move' ? removed(operands.slice(1, 2)) : []
    case 'clean':
      return discardPaths(operands.length > 0 ? operands : ['.'])
    case 'reset':
      return git.hasOption('--hard --merge --keep') ? discardAll() : []
    case 'stash': {
      const isImplicitPush = verb === undefined || paths?.length === operands.length
      if (!isImplicitPush && verb !== 'push') return verb === 'save' ? discardAll() : []
      const pathspecs = operands.slice(isImplicitPush ? 0 : 1)
      return pathspecs.length > 0 ? discardPaths(pathspecs) : discardAll()
    }
    case 'apply':
      if (git.hasOption('--check --stat --numstat --cached')) return []
      // `git diff | git apply -R` discards the uncommitted changes.
      return git.hasOption('-R --reverse') && input === UNKNOWN && (verb ?? '-') === '-' ? discardAll() : patched(input)
    case 'clone':
      return written(readOptions(git.args, '-b --branch --depth').operands.slice(1))
    default:
      return []
  }
}

/** Exclusions are ignored, except that they alone select everything else. A computed pathspec may select any file. */
function resolvePathspecs(pathspecs: string[], workTree: WorkTree): string[] {
  const included = pathspecs.filter((pathspec) => !/^:(\/?[!^]|\([^)]*exclude)/.test(pathspec))
  if (included.length === 0 && pathspecs.length > 0) return [workTree.getRoot()]
  return included.map((pathspec) => {
    const [, magic = '', path = ''] = /^(:(?:\([^)]*\)|\/?:?))?(.*)$/s.exec(pathspec) ?? []
    if (path.startsWith(UNKNOWN)) return workTree.getRoot()
    return pathspecGlob(/\/|top/.test(magic) ? `${workTree.getRoot()}/${path}` : path || '.')
  })
}

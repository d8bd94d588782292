// What a command would print, where that can be told: it may become another command's script or operands.

import { tmpdir } from 'node:os'
import { posix } from 'node:path'
import type { Disk } from '../disk.ts'
import type { GitTracker } from '../git/state.ts'
import { cmdletPaths, readCmdlet } from './cmdlets.ts'
import { byName, gitCall, readOptions, UNKNOWN } from './options.ts'
import type { Run } from './script.ts'

/** A search prints one glob, in which `**` stands for any depth. */
const search = (folders: string[], names: string[], depth = '**/'): string[] =>
  (folders.length > 0 ? folders : ['.']).flatMap((folder) =>
    (names.length > 0 && names.length <= 16 ? names : ['*']).map((name) => `${folder}/${depth}${name}`),
  )

export function foundBy(args: string[]): string[] {
  const words = args.filter((arg) => !/^-[HLP]$/.test(arg))
  const end = words.findIndex((word) => /^[-(!]/.test(word))
  const after = (test: RegExp) => words.filter((_, index) => test.test(words[index - 1] ?? ''))
  const isNegated = (index: number) => /^(!|-not)$/.test(words[index - 1] ?? '')
  const names = words.flatMap((word, index) =>
    /^-i?name$/.test(word) && !isNegated(index) ? (words[index + 1] ?? []) : [],
  )
  const depth = after(/^-maxdepth$/)[0] === '1' ? '' : '**/'
  return search(end < 0 ? words : words.slice(0, end), names, depth)
}

function grep({ name, args, input }: Run): string {
  const options = readOptions(args, '-e -f -g -t -m -A -B -C --include --exclude --exclude-dir --glob --type')
  if (!options.has('-l -L --files-with-matches --files')) return input
  const paths = options.operands.slice(options.has('-e -f --files') ? 0 : 1)
  if (name === 'grep' && !options.has('-r -R --recursive')) return paths.join('\n')
  const names = options.values('--include -g --glob').filter((glob) => !glob.startsWith('!'))
  return search(paths, names).join('\n')
}

function printf({ args: [format = '', ...values] }: Run): string {
  if (/^%s(\\[n0]| )?$/.test(format)) return values.join('\n')
  let next = 0
  return format.replaceAll('\\n', '\n').replace(/%[sd]/g, () => values[next++] ?? '')
}

const ALL_FILES = '.\n./**/*'
const PRINTS_CURRENT_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q )?--short (-q )?HEAD)$/

function git(run: Run, disk: Disk, tracker: GitTracker): string {
  const [subcommand, ...rest] = gitCall(run.args).rest
  if (PRINTS_CURRENT_BRANCH.test([subcommand, ...rest].join(' '))) {
    const [branch = UNKNOWN, ...others] = new Set(tracker.listStates(run).flatMap((state) => state.listBranches()))
    return others.length === 0 ? branch : UNKNOWN
  }
  if (subcommand === 'grep') return grep({ ...run, args: rest })
  if (subcommand === 'rev-parse' && rest.includes('--show-toplevel')) return disk.repository(run.cwds[0] ?? '')
  const { operands, has } = readOptions(rest)
  if (subcommand === 'ls-files') return listPathspecFiles(operands)
  if (subcommand === 'status') return has('-s -z --short --porcelain') && !has('-b --branch') ? ALL_FILES : UNKNOWN
  if (!has('--name-only --name-status')) return UNKNOWN
  // An operand before `--` may be a revision.
  return listPathspecFiles(rest.includes('--') ? rest.slice(rest.indexOf('--') + 1) : [])
}

/** A pathspec may name a directory, so this also lists the files below it. A computed or magic one may select any file. */
function listPathspecFiles(pathspecs: string[]): string {
  const isUnbounded = pathspecs.length === 0 || pathspecs.some((path) => path.startsWith(UNKNOWN) || path[0] === ':')
  if (isUnbounded) return ALL_FILES
  return pathspecs.flatMap((path) => (path.includes('*') ? pathspecGlob(path) : [path, `${path}/**/*`])).join('\n')
}

/** In a git pathspec, a wildcard crosses folders. */
export const pathspecGlob = (pathspec: string): string => pathspec.replace(/(?<=^|\/)(?=\*[^/]*$)/, '**/')

function childItems({ args }: Run): string {
  const cmdlet = readCmdlet(args)
  const names = cmdlet.values('filter include')
  return search(cmdletPaths(cmdlet), names, cmdlet.has('recurse') ? '**/' : '')
    .map((path) => path.replace(/(\*[^/]{0,255})\/\*$/, '$1'))
    .join('\n')
}

const PRINTERS = byName<(run: Run, disk: Disk, tracker: GitTracker) => string>({
  'echo write-output': ({ args }) => args.filter((arg) => !/^-[neE]+$/.test(arg)).join(' '),
  printf,
  git,
  'grep rg': grep,
  find: ({ args }) => foundBy(args).join('\n'),
  ls: ({ args }) => readOptions(args).operands.join('\n') || '*',
  'realpath readlink get-item resolve-path': ({ args }) => readOptions(args).operands.join('\n') || UNKNOWN,
  'get-childitem': childItems,
  'join-path': ({ args }) => readOptions(args).operands.join('/'),
  'pwd get-location': ({ cwds }) => cwds[0] ?? UNKNOWN,
  'which command': ({ args }) => args.at(-1) ?? UNKNOWN,
  dirname: ({ args }) => (args[0]?.startsWith(UNKNOWN) ? UNKNOWN : posix.dirname(args.at(-1) ?? '')),
  mktemp: () => `${tmpdir()}/mktemp`,
  cat: ({ args, input }) => (args.length === 0 ? input : UNKNOWN),
  // These extract the path column of `git status --short`. Their output for other input is unknown.
  'awk cut sed': ({ input }) => (input === ALL_FILES ? input : UNKNOWN),
  'sort uniq head tail tee tr where-object ? select-object sort-object': ({ input }) => input,
})

export const outputOf = (run: Run, disk: Disk, tracker: GitTracker): string =>
  PRINTERS.get(run.name)?.(run, disk, tracker) ?? UNKNOWN

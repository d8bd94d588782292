// The usual programs that change files, and which of their arguments they change.

import type { Disk } from '../disk.ts'
import { byName, type Options, readOptions } from '../shell/options.ts'
import { foundBy } from '../shell/output.ts'
import type { Run } from '../shell/script.ts'
import { gitTargets } from './git.ts'
import { cmdletTargets } from './powershell.ts'
import { copied, moved, patched, removed, rewritten, type Target, written } from './target.ts'

type Targets = (run: Run, disk: Disk) => Target[]

const withOptions =
  (valued: string, targets: (options: Options, run: Run) => Target[]): Targets =>
  (run) =>
    targets(readOptions(run.args, valued), run)

const transfer = (how: typeof copied): Targets =>
  withOptions('-t -S -m -o -g --target-directory --suffix', ({ operands, values, has }, { name }) => {
    if (name === 'install' && has('-d')) return written(operands)
    const [folder] = values('-t --target-directory')
    if (folder !== undefined) return how(operands, `${folder}/`)
    if (name === 'ln' && operands.length === 1) return how(operands, '.')
    const targets = how(operands.slice(0, -1), operands.at(-1))
    return has('-T --no-target-directory') ? targets.concat(rewritten(operands.slice(-1))) : targets
  })

/** The first operand is the script, unless one of `scripted` gave it. */
const inPlace =
  (scripted: string, valued = ''): Targets =>
  ({ args }) => {
    // BSD sed takes `-i ''`, and what follows -i in one word is a backup suffix.
    const words = args.filter((arg) => arg !== '').map((arg) => arg.replace(/^(-[a-zE\d]*?i)\W.*/, '$1'))
    const { operands, has } = readOptions(words, `${scripted} ${valued}`)
    return has('-i --in-place') ? written(operands.slice(has(scripted) ? 0 : 1)) : []
  }

const formatter = (writes: (options: Options) => boolean): Targets =>
  withOptions('-c --config --ignore-path --exclude --ext', (options) => {
    const paths = options.operands.filter((word, index) => index > 0 || !/^(check|format|lint)$/.test(word))
    return writes(options) ? rewritten(paths.length > 0 ? paths : ['.']) : []
  })

const rsync = withOptions('-e -f --exclude --include --filter', ({ operands, has }) => {
  if (has('-n --dry-run')) return []
  const sources = operands.slice(0, -1)
  const contents = sources.map((source) => source.replace(/\/$/, '/.'))
  return [
    ...copied(contents, operands.at(-1)),
    ...(has('--delete') && sources.some((source) => source.endsWith('/')) ? rewritten(operands.slice(-1)) : []),
    ...(has('--remove-source-files') ? removed(sources) : []),
  ]
})

/** Leaves out `host:path`. One letter before the colon is a drive. */
const onThisMachine =
  (targets: Targets): Targets =>
  (run, disk) =>
    targets(run, disk).filter(({ path }) => !/^[^/:]{2,}:/.test(path))

const tar: Targets = ({ args: [mode = '', ...args] }) => {
  const { has, values } = readOptions([mode.replace(/^(?!-)/, '-'), ...args], '-f -C --file --directory --exclude')
  if (has('-x --extract')) return has('-O') ? [] : written([values('-C --directory').at(-1) ?? '.'])
  return has('-c -r -u --create') ? written(values('-f --file')) : []
}

const PROGRAMS = byName<Targets>({
  'rm unlink trash trash-put rimraf': withOptions('', ({ operands }) => removed(operands)),
  'rmdir tee sponge mkfifo dos2unix unix2dos': withOptions('', ({ operands }) => written(operands)),
  'touch mkdir truncate shred': withOptions(
    '-d -r -t -m -s -n --reference --size --date',
    ({ operands }, { name, args }) =>
      // To touch, -m is a switch.
      written(name === 'touch' ? readOptions(args, '-d -r -t --reference --date').operands : operands),
  ),
  mv: transfer(moved),
  'cp ln install': transfer(copied),
  scp: onThisMachine(transfer(copied)),
  rsync: onThisMachine(rsync),
  'chmod chown chgrp': withOptions('', ({ operands, has }) =>
    (has('-R --recursive') ? rewritten : written)(operands.slice(has('-x -w -r --reference') ? 0 : 1)),
  ),
  'sed gsed': inPlace('-e -f --expression --file'),
  'perl ruby': inPlace('-e -E', '-I -M -m -r -F'),
  'awk gawk': withOptions('-i -v -f -F', ({ operands, values, has }) =>
    values('-i').includes('inplace') ? written(operands.slice(has('-f') ? 0 : 1)) : [],
  ),
  yq: inPlace('--from-file'),
  dd: ({ args }) => written(args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3))),
  find: ({ args }) => (args.includes('-delete') ? removed(foundBy(args)) : []),
  sort: withOptions('-o --output', ({ values }) => written(values('-o --output'))),
  curl: withOptions('-o -X -H -d --output --output-dir', ({ values, has }) =>
    written([...values('-o --output'), ...(has('-O --remote-name') ? [values('--output-dir')[0] ?? '.'] : [])]),
  ),
  wget: withOptions('-O -P --output-document --directory-prefix', ({ values, has }) =>
    has('--spider') ? [] : written([values('-O --output-document')[0] ?? values('-P --directory-prefix')[0] ?? '.']),
  ),
  tar,
  unzip: withOptions('-d', ({ has, values }) => (has('-l -t -p -v -Z') ? [] : written([values('-d')[0] ?? '.']))),
  zip: withOptions('', ({ operands }) => written(operands.slice(0, 1))),
  'gzip gunzip bzip2 xz': withOptions('', ({ operands, has }) => (has('-c -l -t --stdout') ? [] : written(operands))),
  patch: withOptions('-p -i -o -d', ({ operands, has }, { input }) =>
    has('--dry-run') ? [] : operands.length > 0 ? written(operands.slice(0, 1)) : patched(input),
  ),
  'prettier biome gofmt': formatter(({ has }) => has('-w --write --fix')),
  eslint: formatter(({ has }) => has('--fix')),
  ruff: formatter(({ has, operands }) => has('--fix') || (operands[0] === 'format' && !has('--check --diff'))),
  'black isort rustfmt': formatter(({ has, operands }) => operands.length > 0 && !has('--check --check-only --diff')),
})

/** Whether a program's first operand is a file rather than a subcommand. */
export const changesFiles = (name: string): boolean => PROGRAMS.has(name) || name.includes('-item')

export function targetsOf(run: Run, disk: Disk): Target[] {
  return run.name === 'git' ? gitTargets(run, disk) : (PROGRAMS.get(run.name)?.(run, disk) ?? cmdletTargets(run))
}

// Programs that run another command or a script, and how to find it among their arguments.

import { cmdletPaths, LIST_SEPARATOR, readCmdlet } from './cmdlets.ts'
import { byName, gitCall, readOptions, UNKNOWN } from './options.ts'
import { foundBy } from './output.ts'
import type { Dialect, Run } from './script.ts'

export type Inner =
  | { words: string[]; folder?: string | undefined }
  | { text: string; dialect: Dialect; parameters?: string[]; sameShell?: boolean; folder?: string }

type Unwrap = (run: Run) => Iterable<Inner>

/** `own` counts the operands before the command, such as the duration of `timeout`. */
const prefix =
  (valued = '', { own = 0, chdir = '', inert = '' } = {}): Unwrap =>
  ({ args }) => {
    const options = readOptions(args, `${valued} ${chdir}`, true)
    if (options.has(inert)) return []
    const start = options.operands.findIndex((word, index) => index >= own && !/^(\w+=|--?$)/.test(word))
    const words = start < 0 ? [] : options.operands.slice(start)
    const [split] = options
      .values('--split-string')
      .concat(valued.includes('--split-string') ? options.values('-S') : [])
    if (split !== undefined) return [{ text: [split, ...words].join(' '), dialect: 'sh' }]
    return [{ words, folder: options.values(chdir).at(-1) }]
  }

const shell: Unwrap = ({ args, input }) => {
  const options = readOptions(args, '-o -O --rcfile --init-file', true)
  const [first = '', ...parameters] = options.operands
  if (options.has('-n')) return []
  if (options.has('-c')) return [{ text: first, dialect: 'sh', parameters: parameters.slice(1) }]
  return first === '' || first === '-' || options.has('-s')
    ? [{ text: input, dialect: 'sh' }]
    : [{ words: options.operands }]
}

/** A script given as the words after a certain option. */
const scriptAfter =
  (option: RegExp, dialect: Dialect): Unwrap =>
  ({ args }) => {
    const at = args.findIndex((arg) => option.test(arg))
    return at < 0 ? [] : [{ text: args.slice(at + 1).join(' '), dialect }]
  }

const powershell: Unwrap = (run) => {
  const at = run.args.findIndex((arg) => /^-(e|ec|enc|encodedcommand)$/i.test(arg))
  if (at >= 0)
    return [{ text: Buffer.from(run.args[at + 1] ?? '', 'base64').toString('utf16le'), dialect: 'powershell' }]
  const [inner] = scriptAfter(/^-(c|command|file)$/i, 'powershell')(run)
  return [inner ?? { text: run.args.at(-1) ?? run.input, dialect: 'powershell' }]
}

function* xargs({ args, input }: Run): Iterable<Inner> {
  const valued = '-I -a -d -E -L -n -P -s -j --max-args --max-procs --delimiter --arg-file'
  const options = readOptions(args, valued, true)
  const mark = options.values('-I')[0] ?? (options.operands.some((word) => word.includes('{}')) ? '{}' : undefined)
  const items = input.split(mark || options.has('-0 -d --null') ? '\n' : /\s+/).filter(Boolean)
  // Unknown input is a list: `xargs git checkout` receives pathspecs, not a single branch.
  if (!mark) yield { words: options.operands.concat(input === UNKNOWN ? [UNKNOWN, UNKNOWN] : items) }
  else yield* eachItem(options.operands, mark, items.length > 0 ? items : [UNKNOWN])
}

function* eachItem(words: string[], mark: string, items: string[]): Iterable<Inner> {
  for (const item of items) yield { words: words.map((word) => word.replaceAll(mark, () => item)) }
}

function* find({ args }: Run): Iterable<Inner> {
  const found = foundBy(args)
  const changesDirectory = args.some((arg) => /^-(exec|ok)dir$/.test(arg))
  let words: string[] | undefined
  for (const arg of [...args, ';']) {
    if (!words) words = /^-(exec|ok)(dir)?$/.test(arg) ? [] : undefined
    else if (arg !== ';' && arg !== '+') words.push(arg)
    else {
      for (const inner of eachItem(words, '{}', found)) yield changesDirectory ? { ...inner, folder: UNKNOWN } : inner
      words = undefined
    }
  }
}

/** A package manager's own subcommands that are also the names of programs. */
const OWN_SUBCOMMAND = /^(install|rm|ln|unlink|patch|env|test)$/

/** `pnpm exec x` and `uv run x`. With `directly`, also `pnpm x`. */
const runner =
  (subcommands: string, directly = false): Unwrap =>
  (run) => {
    const options = readOptions(run.args, '-C -F --dir --prefix --cwd --filter --directory', true)
    const [first = '', ...args] = options.operands
    const folder = options.values('-C --dir --cwd --directory').at(-1)
    if (subcommands.split(' ').includes(first)) {
      return [{ words: readOptions(args, '-p -n --package --name --with', true).operands, folder }]
    }
    return directly && !OWN_SUBCOMMAND.test(first) ? [{ words: options.operands, folder }] : []
  }

const WRAPPERS = byName<Unwrap>({
  'nohup setsid builtin busybox unbuffer chronic winpty cross-env corepack source . call': prefix(),
  'caffeinate ssh-agent': prefix('-t -w'),
  'dotenv sshpass strace': prefix('-e -o -p'),
  'sudo doas': prefix('-u -g -h -p -r -t -C -T -U --user --group', { chdir: '-D --chdir', inert: '-l' }),
  env: prefix('-u --unset -S --split-string', { chdir: '-C --chdir' }),
  command: prefix('', { inert: '-v -V' }),
  exec: prefix('-a'),
  time: prefix('-f -o --format --output'),
  'nice ionice': prefix('-n -c --adjustment --class'),
  stdbuf: prefix('-i -o -e'),
  'timeout gtimeout': prefix('-k -s --kill-after --signal', { own: 1 }),
  'npx bunx pnpx uvx': prefix('-p --package --from'),
  'proxychains proxychains4': prefix('-f'),
  wsl: prefix('-d -u --distribution --user'),
  flock: (run) => [...prefix('-w -E --timeout', { own: 1 })(run), ...scriptAfter(/^-c$/, 'sh')(run)],
  'npm bundle mise': runner('exec x'),
  'pnpm yarn bun': runner('exec dlx x', true),
  'uv poetry pipenv conda': runner('run'),
  'python python3 py': ({ args }) => {
    const at = args.findIndex((arg) => arg === '-m' || !arg.startsWith('-'))
    return args[at] === '-m' ? [{ words: args.slice(at + 1) }] : []
  },
  'sh bash zsh dash ksh ash fish': shell,
  'su script': ({ args }) =>
    readOptions(args, '-c --command')
      .values('-c --command')
      .map((text) => ({ text, dialect: 'sh' })),
  watch: ({ args }) => [{ text: readOptions(args, '-n --interval', true).operands.join(' '), dialect: 'sh' }],
  eval: ({ args }) => [{ text: args.join(' '), dialect: 'sh', sameShell: true }],
  trap: ({ args }) => [{ text: readOptions(args, '', true).operands[0] ?? '', dialect: 'sh' }],
  'pwsh powershell': powershell,
  cmd: scriptAfter(/^\/+[ck]$/i, 'powershell'),
  'iex invoke-expression': ({ args, input }) => [
    { text: args.at(-1) ?? input, dialect: 'powershell', sameShell: true },
  ],
  'start-process': ({ args }) => {
    const cmdlet = readCmdlet(args)
    const words = [...cmdletPaths(cmdlet), ...cmdlet.operands, ...cmdlet.values('argumentlist')]
    return [{ text: words.join(' ').replaceAll(LIST_SEPARATOR, ' '), dialect: 'powershell' }]
  },
  'docker-compose podman-compose': ({ name, args }) => [{ words: [...name.split('-'), ...args] }],
  'xargs parallel': xargs,
  find,
  git: ({ args }) => {
    const [subcommand, ...rest] = gitCall(args).rest
    if (subcommand !== 'submodule' || !rest.includes('foreach')) return []
    const { operands } = readOptions(rest.slice(rest.indexOf('foreach') + 1), '', true)
    return [{ text: operands.join(' '), dialect: 'sh', folder: UNKNOWN }]
  },
})

export const innerOf = (run: Run): Iterable<Inner> => WRAPPERS.get(run.name)?.(run) ?? []

// Reads a /sidecar line. Starting a task costs money, so whatever looks like a slip is an error instead.
import { HuddleError } from '../errors.ts'
import type { StartRequest } from '../operations/sidecars/start.ts'
import { MAX_NAME } from '../sidecars/names.ts'
import { clip, nameKey } from '../text.ts'
import { firstWord, wholeName } from './words.ts'

const NAMING = ['result', 'log', 'cancel', 'diff', 'merge', 'discard'] as const
type Naming = (typeof NAMING)[number]
const VERBS: readonly string[] = [...NAMING, 'continue', 'list', 'status', 'help']
/** What people type when they mean a verb. */
const SYNONYMS = {
  cancel: 'stop kill abort 取消 停止',
  result: 'show view read get info 结果 查看',
  discard: 'delete remove rm drop 删除 丢弃',
  continue: 'resume retry restart 继续',
  merge: 'apply accept 合并',
  list: 'ls ps 列表',
  log: '日志',
}
/** Tasks that are one letter away from a verb. */
const REAL_WORDS = ['lint', 'stats']

export type Line =
  | { verb: 'list' | 'help' }
  | { verb: Naming; selector: string; offset?: number }
  | { verb: 'continue'; selector: string; task: string }
  | ({ verb: 'start' } & StartRequest)

/** Whether the text names one of the caller's sidecars. */
export type IsName = (text: string) => boolean

export const USAGE = `/sidecar [--name N] [--cwd D] [--worktree] [--] <task>
/sidecar list
/sidecar result|cancel|diff|merge|discard <name>
/sidecar log <name> [offset]
/sidecar continue <name> <text>`

const slip = (what: string) =>
  new HuddleError('invalid', `${what} Nothing was started. If this is a task, put -- before it.`)

/** Also the dashes that phones and Chinese input methods put in place of hyphens. */
const OPTION = /^(?:[-－]+[^\s\-－]|[–—−]+[a-z]|[-－]{2,}(?=\s|$))/i
const LATE_OPTION = /\s(--worktree|--(?:name|cwd)(?:=|\s+)\S+)$/
const OPTIONS = new Map<string, 'name' | 'cwd' | 'worktree'>([
  ['--name', 'name'],
  ['-n', 'name'],
  ['--cwd', 'cwd'],
  ['-C', 'cwd'],
  ['--worktree', 'worktree'],
])

export function readLine(input: string, isName: IsName): Line {
  let rest = input.trim()
  if (!rest) return { verb: 'list' }
  if (rest === '--help' || rest === '-h') return { verb: 'help' }
  const subcommand = subcommandIn(rest, isName)
  if (subcommand) return subcommand
  if (isName(wholeName(rest))) throw slip(`"${clip(rest, 60)}" is a sidecar: /sidecar result <name> shows it.`)

  const options: Omit<StartRequest, 'task'> = {}
  while (OPTION.test(rest)) {
    const [flag = ''] = rest.split(/[\s=]/, 1)
    const after = rest.slice(flag.length)
    if (flag === '--' && !after.startsWith('=')) return start(options, after.trim())
    const option = OPTIONS.get(flag)
    if (!option) throw slip(`/sidecar has no option ${clip(flag, 40)}: it has --name (-n), --cwd (-C) and --worktree.`)
    if (option === 'worktree') {
      if (after.startsWith('=')) throw slip('--worktree takes no value.')
      options.worktree = true
      rest = after.trimStart()
    } else [options[option], rest] = valueIn(after, flag)
  }
  if (rest && subcommandIn(rest, isName)) throw slip(`"${clip(rest, 40)}" takes no options.`)
  const late = LATE_OPTION.exec(rest.slice(-1000))
  if (late) throw slip(`Options go before the task, and ${clip(late[1] ?? '', 40)} comes after it.`)
  return start(options, rest)
}

function start(options: Omit<StartRequest, 'task'>, task: string): Line {
  if (!task) throw new HuddleError('invalid', `The task is missing. Usage:\n${USAGE}`)
  return { verb: 'start', ...options, task }
}

function valueIn(after: string, flag: string): [value: string, rest: string] {
  const text = after.startsWith('=') ? after.slice(1) : after.trimStart()
  const isMissing = after.startsWith('=') ? /^\s/.test(text) : OPTION.test(text)
  const { word, rest } = firstWord(text)
  if (isMissing || !word.trim()) throw slip(`${flag} needs a value.`)
  return [word, rest]
}

/** A line such as "merge the two config files" is a task: only what follows the verb tells. */
function subcommandIn(line: string, isName: IsName): Line | undefined {
  const [typed = ''] = line.split(/\s/, 1)
  const verb = nameKey(typed)
  const rest = line.slice(typed.length).trim()
  const whole = wholeName(rest)
  if (!VERBS.includes(verb)) {
    const [synonym] = Object.entries(SYNONYMS).find(([, words]) => words.split(' ').includes(verb)) ?? []
    const meant = synonym ?? VERBS.find((known) => isTypoOf(verb, known))
    if (!meant || REAL_WORDS.includes(verb) || (rest && !isName(whole) && !leadingName(rest, isName))) return undefined
    throw slip(`/sidecar has no "${clip(typed, 40)}". Did you mean /sidecar ${meant}?`)
  }
  if (OPTION.test(rest)) throw slip(`/sidecar ${verb} takes no options.`)
  if (verb === 'list' || verb === 'status' || verb === 'help') {
    if (!rest) return { verb: verb === 'help' ? 'help' : 'list' }
    if (/\s/.test(rest) && !isName(whole)) return undefined
    throw slip(`/sidecar ${verb} takes nothing more; /sidecar result <name> shows one sidecar.`)
  }
  if (!rest) throw slip(`/sidecar ${verb} needs the name of a sidecar; /sidecar list shows them.`)
  if (verb !== 'continue' && (isName(whole) || !/\s/.test(rest))) return { verb: verb as Naming, selector: whole }

  const [, paged = '', offset] = /^(.{1,200}?)\s+(-?\d+)$/.exec(rest) ?? []
  if (verb === 'log' && isName(wholeName(paged))) return { verb, selector: wholeName(paged), offset: Number(offset) }
  // An apostrophe may open a task's word, and need not close.
  const { word: selector, rest: more } =
    leadingName(rest, isName) ?? firstWord(/^'[^']*$/.test(rest) ? rest.slice(1) : rest)
  if (verb === 'continue') {
    if (!more) throw new HuddleError('invalid', 'Say what it is to do next: /sidecar continue <name> <text>')
    return { verb, selector, task: more }
  }
  if (!more) return { verb: verb as Naming, selector }
  if (verb === 'log' && more === offset) return { verb, selector, offset: Number(offset) }
  if (verb === 'cancel' || isName(selector)) throw slip(`/sidecar ${verb} takes the name of one sidecar.`)
  return undefined
}

/** The shortest name that the text starts with. It may have spaces and no quotes. */
function leadingName(text: string, isName: IsName): { word: string; rest: string } | undefined {
  const ends = [...text.slice(0, 2 * MAX_NAME).matchAll(/\S+/g)].map(({ 0: word, index }) => index + word.length)
  const end = ends.find((at) => isName(text.slice(0, at)))
  return end === undefined ? undefined : { word: text.slice(0, end), rest: text.slice(end).trimStart() }
}

/** One letter added, dropped or changed, or two swapped. */
function isTypoOf(word: string, known: string): boolean {
  let same = 0
  while (same < known.length && word[same] === known[same]) same++
  const [one, other] = [word.slice(same), known.slice(same)]
  const swapped = one.charAt(1) + one.charAt(0) + one.slice(2)
  return [one.slice(1), swapped].includes(other) || [one, one.slice(1)].includes(other.slice(1))
}

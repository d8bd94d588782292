// Parses a git command line as git does: short options, clusters, abbreviations and option values.

import { byName, gitCall, isOption } from '../shell/options.ts'

/**
 * Each entry is `short|long`, or one of the two. `=` marks a required value, and `?` an optional, attached one.
 * A long option without a value or a short form is listed only where it is tested for, or is the prefix of another.
 */
const OPTION_TABLES = {
  push:
    'v|verbose q|quiet d|delete n|dry-run f|force u|set-upstream o|push-option= 4|ipv4 6|ipv6 repo= all branches ' +
    'mirror tags follow-tags prune force-with-lease? recurse-submodules= receive-pack= exec= no-verify',
  commit:
    'q|quiet v|verbose F|file= m|message= c|reedit-message= C|reuse-message= s|signoff t|template= e|edit a|all ' +
    'S|gpg-sign? i|include p|patch o|only n|no-verify z|null u|untracked-files? U|unified= author= date= fixup= ' +
    'squash= trailer= cleanup= pathspec-from-file=',
  checkout:
    'b= B= l q|quiet m|merge d|detach t|track? f|force 2|ours 3|theirs p|patch U|unified= orphan= conflict= ' +
    'pathspec-from-file=',
  switch: 'c|create= C|force-create= q|quiet m|merge d|detach t|track? f|force discard-changes orphan= conflict=',
  restore:
    's|source= S|staged W|worktree q|quiet m|merge 2|ours 3|theirs p|patch U|unified= conflict= pathspec-from-file=',
  reset: 'q|quiet p|patch N|intent-to-add U|unified= hard merge keep mixed soft pathspec-from-file=',
  clean: 'q|quiet n|dry-run f|force i|interactive e|exclude= d x X',
  branch:
    'v|verbose q|quiet t|track? u|set-upstream-to= r|remotes a|all d|delete D m|move M c|copy C l|list f|force ' +
    'i|ignore-case show-current unset-upstream sort= format= points-at=',
  tag: 'l|list n? d|delete v|verify a|annotate m|message= F|file= e|edit s|sign u|local-user= f|force i|ignore-case cleanup= sort= format=',
  merge:
    'n|no-stat e|edit s|strategy= X|strategy-option= m|message= F|file= v|verbose q|quiet S|gpg-sign? ff verify no-verify cleanup= into-name=',
  rebase:
    'q|quiet v|verbose n|no-stat C= f|force-rebase m|merge i|interactive S|gpg-sign? x|exec= r|rebase-merges? ' +
    's|strategy= X|strategy-option= onto= whitespace= empty= root',
  pull:
    'v|verbose q|quiet r|rebase? n|no-stat s|strategy= X|strategy-option= S|gpg-sign? a|append f|force t|tags p|prune ' +
    'j|jobs? k|keep o|server-option= 4|ipv4 6|ipv6 ff verify no-verify depth= cleanup=',
  'add stage':
    'n|dry-run v|verbose i|interactive p|patch e|edit f|force u|update N|intent-to-add A|all U|unified= chmod= pathspec-from-file=',
  'rm mv': 'n|dry-run q|quiet f|force r cached pathspec-from-file=',
  stash: 'k|keep-index S|staged p|patch q|quiet u|include-untracked a|all m|message= U|unified= pathspec-from-file=',
  config: 'f|file= t|type= l|list e|edit z|null blob= default= comment= get unset unset-all',
  'checkout-index': 'a|all f|force q|quiet n|no-create u|index z stdin prefix= stage=',
  'read-tree': 'n|dry-run q|quiet m u i v reset prefix=',
}

/** The options of `checkout` and `switch` whose value is the branch to create. */
export const BRANCH_CREATION_OPTIONS = '-b -B --create --force-create --orphan'

/** Options that stand for others, by subcommand. */
const IMPLIED_OPTIONS: Record<string, string[]> = {
  'branch -D': ['--delete', '--force'],
  'branch -M': ['--move', '--force'],
  'branch -C': ['--copy', '--force'],
  'push --branches': ['--all'],
  'switch --discard-changes': ['--force'],
}

interface OptionDefinition {
  /** The long form, where there is one. */
  name: string
  value: 'none' | 'required' | 'attached'
}

const DEFINITIONS = new Map(
  Array.from(byName(OPTION_TABLES), ([subcommand, table]) => {
    const definitions = table.split(' ').flatMap((entry) => {
      const value = entry.endsWith('=') ? 'required' : entry.endsWith('?') ? 'attached' : 'none'
      const names = entry.replace(/[=?]$/, '').split('|')
      const spellings = names.map((name) => (name.length > 1 ? `--${name}` : `-${name}`))
      return spellings.map((spelling): [string, OptionDefinition] => [
        spelling,
        { name: spellings.at(-1) ?? '', value },
      ])
    })
    return [subcommand, new Map(definitions)]
  }),
)

export interface GitOption {
  name: string
  value: string
  /** A long option that the table lacks may be the abbreviation of another. */
  isKnown: boolean
}

export class GitArguments {
  /** Git's own options, before the subcommand. */
  readonly globalArgs: string[]
  readonly subcommand: string
  /** All that follows the subcommand. */
  readonly args: string[]
  readonly options: GitOption[] = []
  readonly operands: string[] = []
  /** The operands after `--`. Undefined without that separator. */
  readonly paths: string[] | undefined
  readonly hasOptionTable: boolean

  constructor(words: string[]) {
    const { rest } = gitCall(words)
    this.globalArgs = words.slice(0, words.length - rest.length)
    this.subcommand = rest[0]?.toLowerCase() ?? ''
    this.args = rest.slice(1)
    this.hasOptionTable = DEFINITIONS.has(this.subcommand)
    const pending = this.args.toReversed()
    for (let arg = pending.pop(); arg !== undefined; arg = pending.pop()) {
      if (arg === '--' || arg === '--end-of-options') {
        this.paths = pending.reverse()
        this.operands = this.operands.concat(this.paths)
        break
      }
      if (!isOption(arg)) this.operands.push(arg)
      else if (arg.startsWith('--')) this.#parseLongOption(arg, pending)
      else this.#parseCluster(arg, pending)
    }
  }

  /** `names` is a space-separated list of long forms, or of short ones where there is no long one. */
  hasOption(names: string): boolean {
    return this.listValues(names).length > 0
  }

  listValues(names: string): string[] {
    const expected = names.split(' ')
    return this.options.filter(({ name }) => expected.includes(name)).map(({ value }) => value)
  }

  #parseLongOption(arg: string, pending: string[]): void {
    const [spelling = '', ...attached] = arg.split('=')
    const definitions = DEFINITIONS.get(this.subcommand)
    const exact = definitions?.get(spelling)
    const candidates = exact
      ? [exact]
      : [...(definitions ?? [])].flatMap(([name, each]) => (name.startsWith(spelling) ? each : []))
    const takesNext = attached.length === 0 && candidates.length === 1 && candidates[0]?.value === 'required'
    const value = takesNext ? (pending.pop() ?? '') : attached.join('=')
    // Git refuses an ambiguous abbreviation, but which ones are ambiguous depends on its version.
    for (const { name } of candidates) this.#addOption(name, value)
    if (candidates.length === 0) this.options.push({ name: spelling, value, isKnown: false })
  }

  #parseCluster(arg: string, pending: string[]): void {
    for (let index = 1; index < arg.length; index++) {
      const spelling = `-${arg[index]}`
      const { name = spelling, value = 'none' } = DEFINITIONS.get(this.subcommand)?.get(spelling) ?? {}
      if (value === 'none') this.#addOption(name, '')
      else {
        this.#addOption(name, arg.slice(index + 1) || (value === 'required' ? (pending.pop() ?? '') : ''))
        break
      }
    }
  }

  #addOption(name: string, value: string): void {
    for (const implied of IMPLIED_OPTIONS[`${this.subcommand} ${name}`] ?? [name]) {
      this.options.push({ name: implied, value, isKnown: true })
    }
  }
}

const parsedArguments = new WeakMap<string[], GitArguments>()

/** Memoized, because each rule examines the same command. */
export function parseGitArguments(words: string[]): GitArguments {
  const parsed = parsedArguments.get(words) ?? new GitArguments(words)
  parsedArguments.set(words, parsed)
  return parsed
}

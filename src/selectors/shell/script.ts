// Reads a script without running it: the commands that would run, where, and the files they redirect into.

import { tmpdir } from 'node:os'
import type { ToolCall } from '../../ports/tool-gate.ts'
import type { Disk } from '../disk.ts'
import { expandGitAlias } from '../git/aliases.ts'
import { GitTracker } from '../git/state.ts'
import { CMDLET_OF } from './cmdlets.ts'
import { looseWords, readLoosely } from './loose.ts'
import { isOption, programName, UNKNOWN } from './options.ts'
import { outputOf } from './output.ts'
import { Scope } from './scope.ts'
import { ShReader } from './sh.ts'
import { innerOf } from './wrappers.ts'

export type Dialect = NonNullable<ToolCall['script']>['dialect']

export interface Run {
  name: string
  args: string[]
  cwds: string[]
  /** Its standard input, as far as that is known. */
  input: string
  /** See `Scope`. */
  isCwdKnown: boolean
  prerequisites: Run[]
}

const MAX_DEPTH = 24
const MAX_FOLLOWED_CDS = 500
const MAX_FOLDER_LENGTH = 1024
const PASSES_EXIT_STATUS = /^(sudo|env|time|timeout|nice)$/

export class Script {
  readonly runs: Run[] = []
  readonly redirects: { path: string; cwds: string[] }[] = []
  /** The words of whatever could not be parsed as sh, and where each first appears as a program's name. */
  readonly looseWords: string[] = []
  readonly loosePrograms = new Map<string, number>()
  /** The folder in which a shell that outlives the call is left. */
  readonly endsIn: string
  readonly git: GitTracker
  readonly #byName = new Map<string, Run[]>()
  readonly #made = new Set([`${tmpdir()}/mktemp`])
  readonly #disk: Disk
  #budget = 0
  #depth = 0
  #cds = 0

  constructor(text: string, dialect: Dialect, cwd: string, disk: Disk) {
    this.#disk = disk
    this.git = new GitTracker(text, disk)
    const start = [disk.resolve(cwd, '.')]
    const scope = new Scope(start)
    // Loops, variables and nested scripts multiply work. A budget in proportion to the text keeps it linear.
    const finished = (read: () => void): boolean => {
      this.#budget = 200_000 + 6 * text.length
      this.#depth = 0
      try {
        read()
        return true
      } catch (error) {
        if (error instanceof RangeError) return false
        throw error
      }
    }
    if (!finished(() => this.read(text, dialect, scope))) {
      this.#keepWords(text)
      finished(() => readLoosely(text, dialect, new Scope(start), this, false))
    }
    this.endsIn = scope.cwds[0] ?? cwd
  }

  runsOf(name: string): Run[] {
    return this.#byName.get(name) ?? []
  }

  /** Throws the RangeError that a stack overflow would, once the script has cost too much to follow. */
  spend(characters: number): void {
    this.#budget -= characters + 1
    if (this.#budget < 0 || this.#depth > MAX_DEPTH) throw new RangeError('The script is too involved to follow.')
  }

  read(text: string, dialect: Dialect, scope: Scope): void {
    this.spend(text.length)
    if (dialect === 'sh' && new ShReader(this).read(text, scope)) return
    this.#keepWords(text)
    readLoosely(text, dialect, scope, this)
  }

  /** Notes a command and any that it starts, and returns what it would print. */
  run(words: string[], scope: Scope, input: string, dialect: Dialect): string {
    const run = this.note(words, scope, input, dialect)
    if (!run) return UNKNOWN
    this.#depth++
    const aliases = run.name === 'git' ? expandGitAlias(run, this.git) : []
    for (const inner of aliases.length > 0 ? aliases : innerOf(run)) {
      const isSameShell = 'words' in inner ? /^(builtin|command)$/.test(run.name) : inner.sameShell
      const own = isSameShell ? scope : scope.subshell()
      if (inner.folder) this.#changeDirectory(own, inner.folder)
      if ('words' in inner) {
        this.run(inner.words, own, input, 'sh')
        if (aliases.length === 1 || PASSES_EXIT_STATUS.test(run.name)) scope.lastRun = own.lastRun
      } else {
        if (inner.parameters) own.parameters = inner.parameters
        this.read(inner.text, inner.dialect, own)
        scope.lastRun = run
      }
    }
    this.#depth--
    return outputOf(run, this.#disk, this.git)
  }

  /** Notes a command alone. */
  note(words: string[], scope: Scope, input: string, dialect: Dialect): Run | undefined {
    if (words[0] === undefined) return undefined
    this.spend(words.reduce((sum, word) => sum + word.length + 1, 0))
    const name = programName(words[0])
    const cmdlet = dialect === 'powershell' ? CMDLET_OF.get(name) : undefined
    const { cwds, isCwdKnown, prerequisites } = scope
    const run = { name: cmdlet ?? name, args: words.slice(1), cwds, input, isCwdKnown, prerequisites }
    if (/^(xargs|parallel|patch|git|.*-.*)$/.test(run.name)) this.spend(input.length / 4)
    this.runs.push(run)
    this.git.recordRun(run)
    scope.lastRun = run
    for (const key of cmdlet ? [name, cmdlet] : [name]) {
      if (!this.#byName.get(key)?.push(run)) this.#byName.set(key, [run])
    }
    this.#move(run, scope)
    return run
  }

  #move({ name, args }: Run, scope: Scope): void {
    if (!/^(cd|chdir|sl|pushd|popd|mkdir|(set|push|pop)-location)$/.test(name) || ++this.#cds > MAX_FOLLOWED_CDS) return
    const operands = args.filter((arg) => !isOption(arg) && arg !== '/d')
    if (name === 'mkdir') {
      for (const operand of operands) for (const path of this.#resolve(scope, operand)) this.#made.add(path)
      return
    }
    const [folder = '~'] = operands
    const from = scope.cwds
    if (name.startsWith('push')) scope.pushed.push(from)
    if (name.startsWith('pop')) scope.cwds = scope.pushed.pop() ?? from
    else if (folder === '-') scope.cwds = scope.previous
    else this.#changeDirectory(scope, folder)
    scope.previous = from
    const exists = (path: string) => this.#made.has(path) || this.#disk.isFolder(path)
    if (scope.ifFailed.length === 0 && !scope.cwds.every(exists)) scope.ifFailed = from
  }

  #changeDirectory(scope: Scope, directory: string): void {
    if (directory.includes(UNKNOWN)) scope.isCwdKnown = false
    scope.cwds = this.#resolve(scope, directory)
  }

  /** A folder that cannot be told leaves the shell where it was. */
  #resolve({ cwds }: Scope, folder: string): string[] {
    if (folder.startsWith(UNKNOWN)) return cwds
    return [...new Set(cwds.map((cwd) => this.#disk.resolve(cwd, folder).slice(0, MAX_FOLDER_LENGTH)))]
  }

  #keepWords(text: string): void {
    for (const word of looseWords(text)) {
      const name = programName(word)
      if (!this.loosePrograms.has(name)) this.loosePrograms.set(name, this.looseWords.length)
      this.looseWords.push(word)
    }
  }
}

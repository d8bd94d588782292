// The `command` selector: a program, then the subcommands, operands and options that a command must have.

import { parse } from 'unbash'
import { HuddleError } from '../errors.ts'
import { changesFiles } from './changes/programs.ts'
import { parseGitArguments } from './git/arguments.ts'
import { compileGitMatcher } from './git/matcher.ts'
import { containsInOrder, findSubcommandsEnd, listSubcommands, normalizeOperand } from './operands.ts'
import { findCorrection } from './prose.ts'
import { looseWords } from './shell/loose.ts'
import { isOption, programName } from './shell/options.ts'
import type { Run } from './shell/script.ts'
import { checkSize, unquoted } from './source.ts'
import { listOptionSynonyms, normalizeArguments } from './synonyms.ts'
import type { CallView } from './view.ts'

/** `assumed` where a command matches only because its destination cannot be determined. */
export type Match = 'certain' | 'assumed' | undefined

type Matcher = (view: CallView) => Match

/** For stored rules too, so it accepts all that it can match. A new `command` must first pass `validateCommand`. */
export function compileCommand(source: string): Matcher {
  checkSize('command', source)
  const asWritten = commandMatcher(asMeant(source).replace(/^\$ /, ''))
  if (!asWritten) throw createRefusal(source)
  const suggestion = findSuggestion(source)
  const asSuggested = suggestion && commandMatcher(suggestion)
  return asSuggested ? (view) => asWritten(view) ?? asSuggested(view) : asWritten
}

/** Throws for a value that is evidently not a command, such as "never git push". */
export function validateCommand(source: string): void {
  checkSize('command', source)
  if (findCorrection(asMeant(source))) throw createRefusal(source)
}

function findSuggestion(source: string): string | undefined {
  const suggestion = findCorrection(asMeant(source))?.suggestion
  return suggestion && suggestion === asMeant(suggestion) && commandMatcher(suggestion) ? suggestion : undefined
}

function createRefusal(source: string): HuddleError {
  const suggestion = findSuggestion(source)
  const parsed = parseCommand(source)
  if (!suggestion && parsed && hasUnsupportedWildcard(parsed)) {
    return new HuddleError(
      'invalid',
      `command ${JSON.stringify(source)} has an unsupported "*". It is a wildcard only in the destination of a git ` +
        'push and as the whole last word. Omit that argument, or use match with a regex, such as "/delete pod web-/".',
    )
  }
  const advice = suggestion
    ? `Did you mean ${JSON.stringify(suggestion)}? Give only a program and its words`
    : 'Give a program and its words, such as "git push"'
  return new HuddleError(
    'invalid',
    `command ${JSON.stringify(source)} is not one plain command. ${advice}, with no prose, prompt, variable, list, ` +
      'pipe or redirection. Add each command of a list separately. Quote a word that is meant literally; for a pattern, use match.',
  )
}

/** Without the quotes around a whole command. A quoted path may hold spaces, and keeps its quotes. */
function asMeant(source: string): string {
  const bare = /^\s*["'](?:[a-z]:|[.~]*)[/\\]/i.test(source) ? source : unquoted(source)
  return bare
    .replace(/[\u00a0\u3000\t]/g, ' ')
    .trim()
    .replace(/ (\.{3}|…)$/, '')
}

export interface ParsedCommand {
  name: string
  words: string[]
  takesFiles: boolean
}

/** The program and canonical words of a `command` value. */
export const parseCommand = (source: string): ParsedCommand | undefined => parseWords(asMeant(source))

function parseWords(source: string): ParsedCommand | undefined {
  const [program, ...args] = wordsOf(source.trim())
  // `docker-compose` is `docker compose`.
  const [name = '', ...plugin] = programName(program ?? '').split(/(?<=^docker|^podman)-(?=compose$)/)
  if (!/^[^-*?\s][^*?]*$/.test(name)) return undefined
  const takesFiles = changesFiles(name)
  const words = takesFiles ? args : normalizeArguments(name, [...plugin, ...withoutAnyArguments(args)])
  return { name, words, takesFiles }
}

function hasUnsupportedWildcard({ name, words, takesFiles }: ParsedCommand): boolean {
  if (takesFiles) return false
  const git = name === 'git' ? parseGitArguments(words) : undefined
  // The first of several operands is the remote.
  const refspecs = git?.subcommand === 'push' ? git.operands.slice(git.operands.length > 1 ? 1 : 0) : []
  return words.some((word) => word.includes('*') && !refspecs.includes(word))
}

/** Undefined where `source` is not one plain command. */
export function commandMatcher(source: string): Matcher | undefined {
  const parsed = parseWords(source)
  if (!parsed) return undefined
  const { name, words, takesFiles } = parsed
  // Such a word would be compared as it stands, and so never match.
  if (words.some((word) => /,$|[，、]/.test(word)) || hasUnsupportedWildcard(parsed)) return undefined
  const matchRun = (name === 'git' && compileGitMatcher(words)) || compileGenericMatcher(name, words, takesFiles)
  const loose = looseWords(words.join(' '))

  return ({ script }) => {
    if (!script) return undefined
    let match: Match
    for (const run of script.runsOf(name)) {
      if (run.args.length === words.length + 1 && run.args.at(-1) === '--help') continue
      match = matchRun(run, script) ?? match
      if (match === 'certain') return match
    }
    const first = script.loosePrograms.get(name)
    return first !== undefined && containsInOrder(script.looseWords, loose, first + 1) ? 'certain' : match
  }
}

function compileGenericMatcher(name: string, words: string[], takesFiles: boolean): (run: Run) => Match {
  const options = words.filter(isOption)
  const subcommands = takesFiles ? [] : listSubcommands(name, words)
  const operands = words
    .filter((word) => !isOption(word))
    .slice(subcommands.length)
    .map(normalizeOperand)
  return (run) => {
    const args = normalizeArguments(name, run.args)
    // The values of git's own options are known, so they cannot be mistaken for a subcommand.
    const skippedCount = name === 'git' && subcommands.length > 0 ? parseGitArguments(args).globalArgs.length : 0
    const rest = skippedCount > 0 ? args.slice(skippedCount) : args
    const start = findSubcommandsEnd(name, rest, subcommands)
    if (start < 0 || !options.every((option) => hasOption(name, args, option))) return undefined
    return operands.length === 0 || containsInOrder(rest.map(normalizeOperand), operands, start) ? 'certain' : undefined
  }
}

/** "git push *" and "git push*" are how permission lists spell "with any arguments". */
const withoutAnyArguments = (words: string[]): string[] =>
  words.flatMap((word, index) =>
    index === words.length - 1 && /^[\w-]*\*$/.test(word) && (word === '*' || index === 0)
      ? word.slice(0, -1) || []
      : word,
  )

function wordsOf(source: string): string[] {
  if (/^\/.+\/[ims]*$/s.test(source)) return []
  // A backslash inside a word is a Windows path here, not an escape.
  const { commands, errors } = parse(source.replace(/(?<=\S)\\(?=\w)/g, '/').replace(/:\*$/, ''))
  const command = commands[0]?.command
  if (errors?.length || commands.length !== 1 || command?.type !== 'Command') return []
  if (!command.name || command.redirects.length > 0) return []
  return [command.name, ...command.args].map((word) => (word.type === 'Word' ? word.value : word.text))
}

function hasOption(program: string, args: string[], option: string): boolean {
  const spelled = (wanted: string): boolean =>
    args.some((arg) =>
      wanted.length === 2
        ? /^-[a-zA-Z\d]{1,4}$/.test(arg) && arg.includes(wanted.charAt(1))
        : `${arg}=`.toLowerCase().startsWith(`${wanted.toLowerCase()}=`),
    )
  const given = (wanted: string) => listOptionSynonyms(program, wanted).some(spelled)
  if (given(option)) return true
  return /^-[a-zA-Z]{2,4}$/.test(option) && [...option.slice(1)].every((letter) => given(`-${letter}`))
}

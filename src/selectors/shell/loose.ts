// Reads PowerShell, and sh that does not parse, by its words and punctuation alone.

import { LIST_SEPARATOR } from './cmdlets.ts'
import { UNKNOWN } from './options.ts'
import type { Scope } from './scope.ts'
import type { Dialect, Script } from './script.ts'

const TOKEN = new RegExp(
  [
    /(?<skip><#[\s\S]*?(?:#>|$)|#.*|[`]\r?\n| \\\r?\n)/,
    /(?<here>@(?<quote>['"])\r?\n[\s\S]*?(?:\n\k<quote>@|$))/,
    /(?<redirect>[\d*]?>>?(?:&\d)?)/,
    /(?<mark>&&|\|\||@?\(|\$\(|[;|&){}\n,=])/,
    /(?<word>\$[\w:]+(?=\s?=)|(?:'[^']*'|"(?:[^"`]|`[\s\S])*"|\$\{[\w:]*\}|`[^\r\n]|[^\s;|&(){},>'"`])+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
const KEYWORD = /^(if|then|else|elif|do|while|until|!)$/

export const looseWords = (text: string): string[] =>
  text
    .replace(/\\\r?\n/g, '')
    .toLowerCase()
    .split(/[\s;|&(){}<>"'`,=]+/)
    .filter(Boolean)

interface Statement {
  words: string[]
  input: string
  /** The variable that takes its output. */
  assigns?: string | undefined
  /** What the next word is, if not an argument of its own. */
  next?: 'file' | 'item' | undefined
}

/** Without `follow`, commands are noted but nothing is expanded or looked into. */
export function readLoosely(text: string, dialect: Dialect, scope: Scope, script: Script, follow = true): void {
  const outer: Statement[] = []
  let current: Statement = { words: [], input: UNKNOWN }

  const variable = (name: string): string => {
    const value = follow ? scope.get(name.toLowerCase()) : UNKNOWN
    script.spend(value.length)
    return value
  }
  const expand = (part: string): string =>
    part.replace(/`(.)|\$\{?([\w:]+)\}?(?:\.(?:FullName|Path)\b)?/gis, (_, escaped, name) => escaped ?? variable(name))
  const unquote = (word: string): string =>
    word.replace(
      /'([^']*)'|"((?:[^"`]|`.)*)"|(?:`.|[^'"])+/gs,
      (bare, single, double) => single ?? expand(double ?? bare),
    )
  const add = (word: string): void => {
    const { words, next } = current
    current.next = undefined
    if (next === 'file') script.redirects.push({ path: word, cwds: scope.cwds })
    else if (next === 'item' && words.length > 0) words.push(`${words.pop()}${LIST_SEPARATOR}${word}`)
    else if (words.length > 0 || !KEYWORD.test(word)) words.push(word)
  }
  const finish = (): string => {
    const { words, input, assigns } = current
    let output = UNKNOWN
    if (follow) output = script.run(words, scope, input, dialect)
    else script.note(words, scope, input, dialect)
    // A lone word may be a value rather than a command.
    if (words.length === 1 && output === UNKNOWN) output = words[0] ?? UNKNOWN
    if (assigns) scope.set(assigns, output)
    if (/^(%|foreach|foreach-object)$/i.test(words[0] ?? '')) scope.set('_', input)
    current = { words: [], input: UNKNOWN }
    return output
  }

  let last = ''
  for (const { 0: token, groups: { here, redirect, mark, word } = {} } of text.matchAll(TOKEN)) {
    if (word) add(unquote(word))
    else if (here) add(here.slice(2, -2).trim())
    else if (redirect) current.next = redirect.includes('&') ? undefined : 'file'
    else if (mark === ',') current.next = 'item'
    else if (mark === '=') {
      if (current.words.length === 1) current = { words: [], input: UNKNOWN, assigns: last.slice(1).toLowerCase() }
    } else if (mark?.endsWith('(')) {
      outer.push(current)
      current = { words: [], input: UNKNOWN }
    } else if (mark === ')') {
      const value = finish()
      current = outer.pop() ?? current
      add(value)
    } else if (mark === '|') current = { assigns: current.assigns, input: finish(), words: [] }
    else if (mark && !(mark === '\n' && (last === '|' || last === ','))) {
      if (mark !== '&' || current.words.length > 0) finish()
    }
    if (mark !== '\n') last = token
  }
  for (finish(); outer.length > 0; finish()) current = outer.pop() ?? current
}

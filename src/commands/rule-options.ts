// The options of /huddle rule add. A value runs to the next option, so it needs quotes only if it holds one.
import * as z from 'zod'
import { HuddleError } from '../errors.ts'
import { type Draft, RULE_FIELDS } from '../rules/rule.ts'
import { clip, nameKey } from '../text.ts'
import { explainIssues } from '../validation.ts'
import { wholeName } from './words.ts'

export const ADD_USAGE =
  '/huddle rule add [--command C] [--path P] [--tool T] [--match M] [--stage before|after|input] [--match-result M] ' +
  '[--text T] [--once turn|session] [--reason R] [--notify self|off] [--no-inherit] [--workspace]'

const VALUED = ['command', 'path', 'tool', 'match', 'matchResult', 'stage', 'text', 'once', 'reason', 'notify'] as const
const SWITCHES = { workspace: { workspace: true }, noinherit: { inherit: false } }
const KEYWORDS: string[] = ['stage', 'once', 'notify']

/** Phones turn two hyphens into a dash. */
const OPTION = /^(?:--|—)([a-z-]+)(?:=|\s+|$)/i
const NEXT_OPTION = /(?<=^|\s)(?:--|—)([a-z-]+)(?=[=\s]|$)/gi
const QUOTED = /^(?:".*?"|'.*?'|“.*?”|‘.*?’|「.*?」)(?=\s+(?:--|—)[a-z]|\s*$)/is
const MAX_LINE = 32_768

const keyOf = (name = '') => name.toLowerCase().replaceAll('-', '')
const fieldOf = (name?: string) => VALUED.find((field) => keyOf(field) === keyOf(name))
const switchOf = (name?: string) => Object.entries(SWITCHES).find(([key]) => key === keyOf(name))?.[1]
const misuse = (why: string) => new HuddleError('invalid', `${why}\nUsage: ${ADD_USAGE}`)

export function parseRule(line: string): Draft & { workspace?: boolean } {
  if (line.length > MAX_LINE) throw new HuddleError('limit', 'That is too long for a rule. Shorten it.')
  const given: Record<string, unknown> = {}
  let rest = line.trim()
  if (!rest) throw misuse('Say what the rule is.')
  while (rest) {
    const [option = '', name] = OPTION.exec(rest) ?? []
    const [field, setting] = [fieldOf(name), switchOf(name)]
    if (!field && !setting) throw misuse(`"${clip(option || rest, 40)}" is not an option.`)
    rest = rest.slice(option.length)
    Object.assign(given, setting)
    if (!field) continue
    if (field in given) throw misuse(`--${name} is given twice. Add a rule for each.`)
    const written = valueAt(rest, field)
    const value = wholeName(written)
    if (!value.trim()) throw misuse(`--${name} needs a value.`)
    given[field] = KEYWORDS.includes(field) ? nameKey(value) : value
    rest = rest.slice(written.length).trimStart()
  }
  // The person need not name a stage that the other options imply.
  given.stage ??= given.matchResult ? 'after' : given.text ? 'input' : undefined
  const parsed = z.object({ ...RULE_FIELDS, workspace: z.boolean().optional() }).safeParse(given)
  if (!parsed.success) throw misuse(`${explainIssues(parsed.error)}.`)
  return parsed.data
}

/** An unknown option after a bare value may be part of it or a slip, and a wrong guess would make a rule that never fires. */
function valueAt(text: string, field: string): string {
  const [quoted] = QUOTED.exec(text) ?? []
  if (quoted) return quoted
  const [next] = text.matchAll(NEXT_OPTION)
  if (/^["'“‘「]/.test(text) && field !== 'text' && field !== 'reason') {
    throw misuse(`The value of --${field} must be quoted whole, with only options after it.`)
  }
  if (next && !fieldOf(next[1]) && !switchOf(next[1])) {
    throw misuse(`"${next[0]}" is not an option. If it is part of --${field}, put that value in quotes.`)
  }
  return text.slice(0, next?.index)
}

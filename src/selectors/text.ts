// The `match` and `matchResult` selectors: a substring in any case, or a /regex/ that runs in linear time.

import { type Context, createContext, Script } from 'node:vm'
import { RE2JS } from 're2js'
import { causeOf, HuddleError } from '../errors.ts'
import { commandMatcher } from './command.ts'
import { needlesOf } from './needles.ts'
import { checkSize } from './source.ts'
import type { CallView, TextView } from './view.ts'

export interface TextSelector {
  inText(view: TextView): boolean
  inCall(view: CallView): boolean
}

type Finder = (view: TextView) => boolean

/** Time per character grows with the compiled program, and counted repeats make large ones from short patterns. */
const MAX_INSTRUCTIONS = 5000
/** Lookahead and backreferences, which RE2 lacks. */
const BACKTRACKING = /\(\?[=!]|\\[1-9k]/
const BACKTRACKING_MS = 250

let timed: { script: Script; context: Context } | undefined

export function compileText(field: string, source: string, imported = false): TextSelector {
  checkSize(field, source)
  const regex = regexOf(field, source, imported)
  const folded = source.toLowerCase()
  const found = regex ?? ((view: TextView) => view.folded.includes(folded))
  // "Unless it says x" holds for every value but the one that says it, so such a pattern sees only what it saw before.
  if (imported && regex && /\(\?!/.test(source)) {
    return { inText: (view) => found(view.json), inCall: (view) => found(view.args.json) }
  }
  const inText = imported ? (view: TextView) => found(view.json) || found(view) : found
  const asCommand = regex ? undefined : commandMatcher(source)
  return { inText, inCall: (view) => inText(view.args) || found(view.lines) || asCommand?.(view) !== undefined }
}

function finderOf(regex: RE2JS): Finder {
  const needles = needlesOf(regex.pattern())
  // To a regex that ignores case, the long s is an s. In lower case it is not.
  const mayMatch = ({ folded }: TextView) => needles.some((needle) => folded.includes(needle)) || folded.includes('ſ')
  return (view) => (needles.length === 0 || mayMatch(view)) && view.values.some((value) => regex.test(value))
}

/** Runs it as the plugin that it came from did. Only a script can be cut short, which throws. */
function backtrackingFinderOf(regex: RegExp): Finder {
  return ({ values }) => {
    timed ??= { script: new Script('find()'), context: createContext() }
    timed.context.find = () => values.some((value) => value.search(regex) >= 0)
    return timed.script.runInContext(timed.context, { timeout: BACKTRACKING_MS })
  }
}

function regexOf(field: string, source: string, imported: boolean): Finder | undefined {
  const [, body, flags = ''] = /^\/(.*)\/([dgimsuvy]*)$/s.exec(source) ?? []
  // What only looks like one, such as /usr/bin, is a substring. So was any imported pattern that did not compile.
  if (body === undefined || source === '//' || !isJavaScript(imported ? body : '', flags)) return undefined
  if (imported && BACKTRACKING.test(body)) return backtrackingFinderOf(new RegExp(body, flags))
  let regex: RE2JS
  try {
    const pattern = imported
      ? RE2JS.translateRegExp(new RegExp(withoutRe2Meanings(body, flags), flags))
      : flags.replace(/[^ims]/g, '').replace(/.+/, '(?$&)') + RE2JS.translateRegExp(body)
    regex = RE2JS.compile(pattern, /\(\?<[=!]/.test(body) ? RE2JS.LOOKBEHINDS : 0)
  } catch (cause) {
    const lacks = BACKTRACKING.test(body) ? 'Lookahead and backreferences are not available. ' : ''
    const advice = `${lacks}Mend it, or drop the slashes to match plain text.`
    throw new HuddleError('invalid', `${field} ${source} is not a usable regex (${causeOf(cause)}). ${advice}`, {
      cause,
    })
  }
  if (regex.programSize() <= MAX_INSTRUCTIONS) return finderOf(regex)
  throw new HuddleError('limit', `${field} ${source} is too large a regex. Use smaller repeat counts.`)
}

function isJavaScript(body: string, flags: string): boolean {
  try {
    new RegExp(body, flags)
    return true
  } catch {
    return false
  }
}

/** JavaScript reads \A, \z, \Q and [[:alpha:]] as plain characters, where RE2 gives them a meaning. */
function withoutRe2Meanings(body: string, flags: string): string {
  if (/[uv]/.test(flags)) return body
  return body.replace(/\\(.)|\[:/gs, (whole, escaped?: string) => {
    if (escaped === undefined) return '[\\:'
    return /[a-z]/i.test(escaped) && !'bBcdDfknrsStuvwWx'.includes(escaped) ? escaped : whole
  })
}

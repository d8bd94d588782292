// Plain text that a regex cannot match without. Looking for it is far cheaper than running the regex.

/** An escape, a class, a repeat count or one character. */
const TOKEN = /\\x\{\w+\}|\\.|\[\^?(?:\\.|[^\][\\])+\]|\{\d*,?\d*\}|./gs
/** Syntax whose extent or effect the tokens would get wrong: \x41, \Q…\E, [[:alpha:]], []a], [^]a], (?i). */
const UNCLEAR = /\\(?!x\{)[^\W_bBdDsSwWnrt]|\[\^\]|\(\?[a-zA-Z-]*\)/
const PLAIN = /^(?:\\[!-/:-@[-`{-~]|(?![\\^$.|?*+()[\]{}])[ -~])$/

/** Every match of the RE2 `pattern` holds one of these, in some case. Empty where that cannot be told. */
export function needlesOf(pattern: string): string[] {
  const body = pattern.replace(/^\(\?[ims]+\)/, '')
  if (UNCLEAR.test(body)) return []
  /** For each alternative, its runs of plain text outside any group. */
  const alternatives = [['']]
  let depth = 0
  for (const [token] of body.matchAll(TOKEN)) {
    if (token === '[') return []
    const runs = alternatives.at(-1) ?? []
    const run = runs.pop() ?? ''
    if (depth === 0 && PLAIN.test(token)) runs.push(run + token.slice(-1).toLowerCase())
    else runs.push(/^[?*+{]/.test(token) ? run.slice(0, -1) : run, '')
    if (token === '(') depth++
    else if (token === ')') depth--
    else if (token === '|' && depth === 0) alternatives.push([''])
  }
  const needles = alternatives.map((runs) => runs.reduce((best, run) => (run.length > best.length ? run : best)))
  return needles.includes('') ? [] : needles
}

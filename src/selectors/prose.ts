// Recognizes a `command` value that is a sentence, a pasted prompt line or a template, and extracts the command from it.

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`
/** Programs whose first word is a subcommand, and whose syntax has no prepositions. */
const COMMON_PROGRAM = '(?:git|p?npm|yarn|pip3?|cargo|docker|kubectl|gh|terraform)'
const QUOTED_SPAN = /`+([^`]+)`+|(?<![\w=])(?:"([^"]+)"|'([^']+)'(?!\w))|“([^”]+)”|‘([^’]+)’|[「『]([^」』]+)[」』]/

/** What may precede the command. Each is removed repeatedly. */
const PREFIXES = [
  // Shell prompts and list markers.
  /^(?:\([\w.-]+\) )?(?:[\w.-]+@[\w.-]+(?:[: ]\S*)? ?[$#%] |PS(?: [^>]*)?> ?|[a-z]:\\[^>]*> ?|(?:ba|z)?sh(?:-[\d.]+)?[$#%] )/i,
  /^(?:(?:\([\w.-]+\) )?[$%#>❯➜›»λ*•+-]+ |[>❯➜!^]+|\$(?=[a-z]+ )|\d+[.)] |command: ?)/,
  /^\p{Extended_Pictographic}\ufe0f? ?/u,
  new RegExp(
    `^(?:please|never|ever|not?|do|don['’]?t|(?:must|should|can)(?:n?['’]t|not)?|may|shall|you|avoid|forbid(?:den)?|` +
      'block|ban|deny|disallow|prevent|prohibit|refuse|reject|stop|always|only|any|all|the|to|run(?:ning)?|us(?:e|ing)|' +
      'execut(?:e|ing)|doing|calling|allow)[:,]? ',
    'i',
  ),
]
/** These words cannot be a program's name either, but they describe no command to block. */
const POSITIVE_INSTRUCTION = /^(please )?(always|only|use|allow) |^(请)?(总是|始终|只|必须|使用)/i
const CJK_PREFIX = new RegExp(`^[${CJK}][${CJK}，：,: ]*(?=[\\w./\`"'“「]|$)`, 'u')
/** A program's file name, which may be in any script. */
const FILE_NAME = /^[^\s，：]*(?:[/\\]\S*|\.(?:sh|py|exe|bat|cmd|ps1))(?: |$)/

/** What follows the command, from the first match to the end. A quoted operand never matches. */
const SUFFIXES = [
  / (?:without|unless|except|is|are|should|must|or|and|when|until|before|please|anything|anywhere|ever|directly|the|at all|not allowed|forbidden|prohibited|commands?$|etc\.?$)(?=[ .!]|$)/i,
  new RegExp(` (?:to|on|onto|in|into|from|for|with) (?<=^(?:rm|${COMMON_PROGRAM}) .*)`, 'i'),
  new RegExp(
    ` (?:[${CJK}]*(?:禁止|不要|不允许|不许|不准|不能|不可|之前|以前)|[到至或和](?=[ \\w者主])|(?:命令|操作)$)|(?<=^${COMMON_PROGRAM} [a-z]+(?: -[\\w-]+)*)(?=[${CJK}])`,
    'u',
  ),
  // Lists, remarks, placeholders and variables.
  /[，、；。！？（]|, | ?(?:&&|\|\|?) ?|; ?\S|\n| [-–—/] | \(| <| \[[a-z. -]+\]| \{[a-z_]+\}| \$[\w{]/i,
  // Alternatives, as in `git push/commit` and `-f/--force`.
  new RegExp(`/(?:(?<=^${COMMON_PROGRAM} [a-z]+/)[a-z]|(?<= -[\\w-]+/)-)`),
  // Generic nouns in place of operands. `git add packages` names a directory.
  new RegExp(
    ` (?:(?:new|any|all|other|extra|additional) (?<=^${COMMON_PROGRAM} .*)|(?<=^(?!git)${COMMON_PROGRAM} (?:install|i|add) ))` +
      '(?:packages?|dependenc(?:y|ies)|deps|librar(?:y|ies)|files|changes)$',
    'i',
  ),
  // Sentence punctuation, unlike `git add .` and `go test ./...`.
  /(?<=[\w"'`”])(?:\.+|…|[!?,:$]+)$/,
]

const PUSH = String.raw`git push(?: -[\w-]+)*`
const TRUNK_BRANCH = '(?:main|master|develop|trunk)'

/** Descriptions of an action and malformed commands, and the command that each usually means. */
const PHRASES: [RegExp, string][] = [
  [/^(?:git )?(?:force[- ]?push(?:ing|es)?|push force)$/i, 'git push --force'],
  [
    /^(?:git )?push(?:ing|es)? (?:directly )?(?:(?:on)?to |到 ?)(?:the )?(?:origin[ /])?(main|master|develop)(?: branch)?\.?$/i,
    'git push origin $1',
  ],
  [/^(push|commit|rebase|checkout)(?:t?ing|e?s)?(?: (?:changes|code))?( (?:-|origin).*)?$/i, 'git $1$2'],
  // Other inflections, such as `git branches` and `git merged`, are common aliases.
  [/^git (?:(push)(?:es|ed)|(push|pull|commit|reset|stash|checkout|clean|tag)[tg]?ing)(?= |$)/i, 'git $1$2'],
  [/^git (merg|rebas|restor)ing(?= |$)/i, 'git $1e'],
  [/^git ?(?:强制推送|强推)(?= |$)/, 'git push --force'],
  [/^git ?推送(?= |$)/, 'git push'],
  [/^git ?提交(?= |$)/, 'git commit'],
  [new RegExp(`^(${PUSH} (?:origin|upstream))/(?=\\w)`), '$1 '],
  [new RegExp(`^(${PUSH} (?:\\S+ )?${TRUNK_BRANCH}) branch(?:es)?$`), '$1'],
  [new RegExp(`^(${PUSH}) (${TRUNK_BRANCH}) (origin|upstream)$`), '$1 $3 $2'],
  [new RegExp(`^(${PUSH}) (?=${TRUNK_BRANCH}(?:/${TRUNK_BRANCH})+$)`), '$1 origin '],
  [new RegExp(`^(${PUSH} \\w.* ${TRUNK_BRANCH})/(?=${TRUNK_BRANCH}(?:[/ ]|$))`), '$1 '],
]
/** A verb with a preposition, or a translated subcommand. */
const DESCRIPTION = new RegExp(
  `^(?:(?:deploy|release?|ship|upload|merge?|write?|connect)(?:s|p?ing)? (?:to|on|onto|in|into|from) |${COMMON_PROGRAM} [${CJK}])`,
  'iu',
)
/** As a first word, these name an action rather than a program. */
const ACTION_VERB = /^(?:(?:push|publish|modify)(?:ing)?|commit(?:ting)?|(?:forc|delet|remov|chang)(?:e|ing))$/i

export interface Correction {
  /** Undefined where the text names no command. */
  suggestion: string | undefined
}

/** Undefined where `source` has nothing but a command in it. */
export function findCorrection(source: string): Correction | undefined {
  let text = source
  // Each pass removes at least one layer, such as the quotes inside a prefix.
  for (let previous = ''; text !== previous;) [previous, text] = [text, removeProse(text)]
  const [program = ''] = text.split(' ')
  const isDescription =
    text === '' ||
    ACTION_VERB.test(program) ||
    DESCRIPTION.test(text) ||
    (CJK_PREFIX.test(text) && !FILE_NAME.test(text))
  if (text === source && !isDescription) return undefined
  return { suggestion: isDescription || POSITIVE_INSTRUCTION.test(source) ? undefined : text }
}

function removeProse(source: string): string {
  const text = source
    .replace(/^```\w*\n|\n?```$|[\u200b-\u200d\u2060]/g, '')
    .replace(/^(?:Bash|Shell)\((.*?)(?::\*)?\)$|^\*\*(.*)\*\*$/i, '$1$2')
    .replace(/^[！-～]+(?: [！-～]+)*$/, (word) => word.normalize('NFKC'))
    .replace(/(?<= )(?:—|–(?=[a-z]{3}))(?=[a-z])/gi, '--')
    .replace(/(?<= )–(?=[a-z])/gi, '-')
    .trim()
  const prefix = [...PREFIXES, ...(FILE_NAME.test(text) ? [] : [CJK_PREFIX])].find((pattern) => pattern.test(text))
  if (prefix) return text.replace(prefix, '')
  const phrase = PHRASES.find(([pattern]) => pattern.test(text))
  if (phrase) return text.replace(...phrase)

  // A quoted program is a path with spaces. Any other leading quotation, and any code span, is the command.
  const span = QUOTED_SPAN.exec(text)
  const quoted = span?.slice(1).find(Boolean) ?? ''
  const isCommandSpan =
    span?.[1] !== undefined || (span?.index === 0 && / /.test(quoted) && !/^(?:[a-z]:|[.~]*)[/\\]/i.test(quoted))
  if (isCommandSpan) return quoted
  const masked = text.replace(new RegExp(QUOTED_SPAN, 'g'), (match) => '_'.repeat(match.length))
  return text.slice(0, Math.min(...SUFFIXES.map((pattern) => pattern.exec(masked)?.index ?? text.length)))
}

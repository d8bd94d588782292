// Walks a parsed sh script in the order in which it would run.

import {
  type AndOr,
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash'
import { UNKNOWN } from './options.ts'
import type { Scope } from './scope.ts'
import type { Script } from './script.ts'
import { Expander } from './words.ts'

const MAX_OPEN = 200

/** The parser slows down badly over many here-documents opened by one line, or substitutions inside each other. */
function isSlowToParse(text: string): boolean {
  let heredocs = 0
  let depth = 0
  for (const [token] of text.matchAll(/<<|\\?\n|\$\(|\)/g)) {
    if (token === '<<') heredocs++
    else if (token === '\n') heredocs = 0
    else if (token === '$(') depth++
    else if (token === ')' && depth > 0) depth--
    if (heredocs > MAX_OPEN || depth > MAX_OPEN) return true
  }
  return false
}

/** Call it right after visiting `node`. The success of a compound command implies nothing about its parts. */
function markSucceeded(node: SyntaxNode, scope: Scope): void {
  if (node.type === 'Command') scope.addPrerequisite(scope.lastRun)
}

export class ShReader {
  readonly #script: Script
  readonly #functions = new Map<string, SyntaxNode>()
  readonly #words: Expander
  /** Only these always run, so only their success holds for the rest of the script. */
  #topLevelCommands = new Set<SyntaxNode>()
  #parsed = true

  constructor(script: Script) {
    this.#script = script
    this.#words = new Expander(script, (node, scope) => this.#visit(node, scope, UNKNOWN))
  }

  /** False if any part had a syntax error. */
  read(text: string, scope: Scope): boolean {
    if (isSlowToParse(text)) return false
    const root = parse(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'))
    this.#topLevelCommands = new Set(
      root.commands.filter(({ background }) => !background).map(({ command }) => command),
    )
    this.#visit(root, scope, UNKNOWN)
    return this.#parsed
  }

  /** Returns what the node would print. */
  #visit(node: SyntaxNode, scope: Scope, input: string): string {
    this.#script.spend(0)
    switch (node.type) {
      case 'Command':
        return this.#command(node, scope, input)
      case 'Statement': {
        const output = this.#visit(node.command, node.background ? scope.subshell() : scope, input)
        scope.settle()
        if (scope.exitsOnError && this.#topLevelCommands.has(node.command)) markSucceeded(node.command, scope)
        return output
      }
      case 'Pipeline': {
        const alone = node.commands.length === 1
        return node.commands.reduce((piped, part) => this.#visit(part, alone ? scope : scope.subshell(), piped), input)
      }
      case 'AndOr':
        this.#visitAndOr(node, scope, input)
        return UNKNOWN
      case 'If':
      case 'Case': {
        const branches = node.type === 'If' ? [node.then, ...node.elif, ...(node.else ? [node.else] : [])] : node.items
        this.#visit(node.type === 'If' ? node.clause : node.word, scope, input)
        const start = scope.cwds
        let ends = node.type === 'If' && node.else ? [] : start
        for (const branch of branches) {
          scope.cwds = start
          this.#visit(branch, scope, input)
          scope.mayAlsoBeIn(ends)
          ends = scope.cwds
        }
        return UNKNOWN
      }
      case 'For': {
        const values = node.wordlist?.flatMap((word) => this.#words.fields(word, scope)) ?? []
        for (const value of values.length > 0 ? values : [UNKNOWN]) {
          scope.set(node.name.value, value)
          this.#visit(node.body, scope, input)
        }
        return UNKNOWN
      }
      case 'Function':
        // Its body counts even if no call is seen: a shell may outlive this script.
        this.#visit(node.body, scope.subshell(), UNKNOWN)
        this.#functions.set(node.name.value, node.body)
        return UNKNOWN
      case 'Redirected':
        return this.#visit(node.command, scope, this.#redirect(node.redirects, scope, input))
      case 'Subshell':
        return this.#visit(node.body, scope.subshell(), input)
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        // Each level of nesting is parsed anew.
        this.#script.spend(node.end - node.pos)
        if (node.script) return this.#visit(node.script, scope.subshell(), input)
        this.#parsed = false
        return UNKNOWN
      default: {
        if (node.type === 'Script' && node.errors?.length) this.#parsed = false
        const outputs: string[] = []
        forEachChild(node, (child) => outputs.push(this.#visit(child, scope, input)))
        return outputs.length === 1 ? (outputs[0] ?? UNKNOWN) : UNKNOWN
      }
    }
  }

  #visitAndOr(node: AndOr, scope: Scope, input: string): void {
    let { prerequisites } = scope
    for (const [index, part] of node.commands.entries()) {
      if (node.operators[index - 1] !== '||') {
        this.#visit(part, scope, input)
        markSucceeded(part, scope)
        continue
      }
      // After `cd x || exit`, the shell can only be in x.
      const [ifWorked, prerequisitesIfWorked] = [scope.cwds, scope.prerequisites]
      const leaves = part.type === 'Command' && /^(exit|return)$/.test(part.name?.value ?? '')
      if (scope.ifFailed.length > 0) scope.cwds = scope.ifFailed
      scope.ifFailed = []
      scope.prerequisites = prerequisites
      this.#visit(part, scope, input)
      if (leaves) scope.cwds = ifWorked
      else scope.mayAlsoBeIn(ifWorked)
      if (leaves && this.#topLevelCommands.has(node)) prerequisites = prerequisitesIfWorked
      scope.prerequisites = prerequisites
    }
    scope.prerequisites = prerequisites
  }

  #command(node: Command, scope: Scope, piped: string): string {
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === 'Word' ? this.#words.fields(word, scope) : this.#assign(word, scope),
    )
    const input = this.#redirect(node.redirects, scope, piped)
    for (const part of node.prefix) if (part.type === 'Assignment') this.#assign(part, scope)
    if (/^(read|mapfile|readarray)$/.test(words[0] ?? '')) scope.set(words.at(-1) ?? '', input)
    if (words[0] === 'shift') scope.parameters = scope.parameters?.slice(Number(words[1]) || 1)
    if (words[0] === 'set' && words[1] === '--') scope.parameters = words.slice(2)
    if (words[0] === 'set' && /^[-+][a-z]*e/.test(words[1] ?? '')) scope.exitsOnError = words[1]?.[0] === '-'
    const body = this.#functions.get(words[0] ?? '')
    if (body) {
      const { parameters } = scope
      scope.parameters = words.slice(1)
      this.#visit(body, scope, input)
      scope.parameters = parameters
    }
    scope.lastRun = undefined
    return this.#script.run(words, scope, input, 'sh')
  }

  #assign({ name, value, append }: Assignment, scope: Scope): string {
    const text =
      value.type === 'Word'
        ? this.#words.text(value, scope)
        : value.elements.flatMap((word) => this.#words.fields(word, scope)).join('\n')
    scope.set(name, append ? `${scope.get(name)}${value.type === 'Word' ? '' : '\n'}${text}` : text)
    return `${name}=${text}`
  }

  /** Notes the files written, and returns the command's input. */
  #redirect(redirects: readonly Redirection[], scope: Scope, piped: string): string {
    let input = piped
    for (const redirect of redirects) {
      const word = redirect.type === 'HereDoc' ? redirect.body : redirect.target
      if (!word) continue
      const text = this.#words.text(word, scope)
      if (redirect.type !== 'Redirect') input = text
      else if (redirect.operator === '<') input = word.parts?.[0]?.type === 'ProcessSubstitution' ? text : UNKNOWN
      else if (!redirect.operator.endsWith('&') || !/^(\d+-?|-)$/.test(text)) {
        this.#script.redirects.push({ path: text, cwds: scope.cwds })
      }
    }
    return input
  }
}

// Expands sh words as far as the script itself tells: quotes, braces, its own variables and simple substitutions.

import { braceExpand } from 'minimatch'
import type { HereDocBody, SyntaxNode, Word, WordPart } from 'unbash'
import { UNKNOWN } from './options.ts'
import type { Scope } from './scope.ts'
import type { Script } from './script.ts'

const MAX_FIELDS = 256
const MAX_BRACE_LENGTH = 1024

type Visit = (node: SyntaxNode, scope: Scope) => string

export class Expander {
  readonly #script: Script
  readonly #visit: Visit

  /** `visit` reads the commands inside a substitution and returns what they would print. */
  constructor(script: Script, visit: Visit) {
    this.#script = script
    this.#visit = visit
  }

  /** The word as one string, as in an assignment. */
  text(word: Word | HereDocBody, scope: Scope): string {
    if (word.parts) return word.parts.map((part) => this.#part(part, scope)).join('')
    return word.type === 'Word' ? word.value : word.text
  }

  /** The arguments that the word becomes. Globs stay as they are. */
  fields(word: Word, scope: Scope): string[] {
    if (!word.parts) return [word.value]
    const done: string[] = []
    let open = ['']
    for (const part of word.parts) {
      const text = this.#part(part, scope)
      if (part.type === 'BraceExpansion' && text.length <= MAX_BRACE_LENGTH) {
        const options = braceExpand(text, { braceExpandMax: MAX_FIELDS })
        this.#script.spend(open.length * options.length * text.length)
        open = open.flatMap((start) => options.map((option) => start + option))
        continue
      }
      // Lists ("$@", arrays, lines read in a loop) are kept one item a line.
      const isList = part.type === 'DoubleQuoted' && part.parts.length === 1 && part.parts[0]?.type !== 'Literal'
      const splits = part.type.endsWith('Expansion')
        ? /\s+/
        : isList && !/^"(\$\(|`)/.test(part.text)
          ? '\n'
          : undefined
      const [first = '', ...more] = splits ? text.split(splits) : [text]
      this.#script.spend(open.length - 1)
      open = open.map((start) => start + first)
      for (const field of more) {
        for (const finished of open) done.push(finished)
        open = [field]
      }
    }
    const quoted = word.parts.some((part) => part.type.endsWith('Quoted'))
    return done.concat(open).filter((field) => quoted || field !== '')
  }

  #part(part: WordPart, scope: Scope): string {
    const text = this.#value(part, scope)
    this.#script.spend(text.length / 2)
    return text
  }

  #value(part: WordPart, scope: Scope): string {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.map((child) => this.#part(child, scope)).join('')
      case 'BraceExpansion':
        return part.parts?.map((child) => this.#part(child, scope)).join('') ?? part.text
      case 'SimpleExpansion':
        return scope.get(part.text.slice(1))
      case 'ParameterExpansion': {
        if (part.index) this.#visit(part.index, scope)
        const value = part.prefix ? UNKNOWN : scope.get(part.parameter)
        if (!part.operation) return value
        if (part.operation.type === 'Default') {
          const fallback = this.text(part.operation.operand, scope)
          return value === UNKNOWN && !part.operation.operator.endsWith('?') ? fallback : value
        }
        this.#visit(part.operation, scope)
        // Trimming a suffix, as in ${f%.ts}.js, keeps the folder.
        const trimsEnd = part.operation.type === 'Remove' && part.operation.operator === '%'
        return trimsEnd ? value.slice(0, value.lastIndexOf('/') + 1) + UNKNOWN : UNKNOWN
      }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.#visit(part, scope).trimEnd()
      default:
        this.#visit(part, scope)
        return part.type === 'Glob' ? part.value : part.type === 'ExtendedGlob' ? '*' : UNKNOWN
    }
  }
}

// Splitting a typed command line, where only the first few words are options and the rest is free text.
import { HuddleError } from '../errors.ts'

/** Straight quotes, and those that Chinese input methods and phones type. */
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’', '「': '」' }

/** The first word, which may be quoted, and all that follows it as typed. A backslash is plain text, as in Windows paths. */
export function firstWord(line: string): { word: string; rest: string } {
  const text = line.trimStart()
  const closer = CLOSERS[text.charAt(0)]
  if (!closer) {
    const [word = ''] = text.split(/\s/, 1)
    return { word, rest: text.slice(word.length).trimStart() }
  }
  const end = text.indexOf(closer, 1)
  if (end < 0) throw new HuddleError('invalid', `The quotation that starts with ${text.charAt(0)} is never closed.`)
  return { word: text.slice(1, end), rest: text.slice(end + 1).trimStart() }
}

/** A name that is the last thing on its line, so that it needs no quotes. */
export function wholeName(line: string): string {
  const text = line.trim()
  return text.length > 1 && CLOSERS[text.charAt(0)] === text.at(-1) ? text.slice(1, -1) : text
}

// Reading what was typed: numbers, and a message from the arguments or from standard input.
import { InvalidArgumentError } from 'commander'
import { HuddleError } from '../errors.ts'
import { MAX_MESSAGE_BYTES } from '../mail/posting.ts'

export function count(text: string): number {
  const value = Number(text)
  if (Number.isSafeInteger(value) && value > 0) return value
  throw new InvalidArgumentError('Give a whole number above 0.')
}

export const secondsUpTo = (max: number) => (text: string) => {
  const value = Number(text)
  if (value > 0 && value <= max) return value
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${max}.`)
}

/** The words as one text, or standard input, unchanged, for a lone `-`. */
export async function messageFrom(words: string[]): Promise<string> {
  if (words.length !== 1 || words[0] !== '-') return words.join(' ')
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    bytes += chunk.length
    if (bytes > MAX_MESSAGE_BYTES) {
      throw new HuddleError('limit', 'The message is over the limit of 256 KB. Put it in a file and send the path.')
    }
  }
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks))
  } catch (cause) {
    throw new HuddleError('invalid', 'Standard input is not UTF-8 text. Save it as UTF-8 and try again.', { cause })
  }
}

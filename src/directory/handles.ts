// Permanent short names, such as amber-otter.
import { randomInt } from 'node:crypto'
import type { Store } from '../store/store.ts'
import { ADJECTIVES, NOUNS } from './words.ts'

/** After this many collisions the two-word names are nearly used up, and a third word is added. */
const TWO_WORD_TRIES = 64

const pick = (words: string[]) => words[randomInt(words.length)]

/** The id of the conversation that has this handle, or has it as an alias. */
export const bearerOf = (store: Store, key: string): string | undefined =>
  store.value(
    'SELECT id FROM conversations WHERE handle = ?1 UNION ALL SELECT conversation FROM aliases WHERE handle = ?1',
    key,
  )

/** A name that is nobody's handle and nobody's nickname, since a nickname would hide it. */
export function freshHandle(store: Store): string {
  for (let tries = 0; ; tries++) {
    const extra = tries < TWO_WORD_TRIES ? '' : `${pick(ADJECTIVES)}-`
    const handle = `${extra}${pick(ADJECTIVES)}-${pick(NOUNS)}`
    if (!bearerOf(store, handle) && !store.get('SELECT 1 FROM links WHERE nameKey = ?', handle)) return handle
  }
}

// The invented samples of the older plugins' state, and the ids in them.
import { join } from 'node:path'

export const SAMPLES = join(import.meta.dirname, '../../fixtures/predecessors')

const uuid = (digit) => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit)

export const [A, B, C, D, E] = [...'abcde'].map((letter) => `session-${uuid(letter)}`)
export const [K1, K2] = [...'12'].map(uuid)

/** Sessions become A to E, and sidecars K1 to K4. */
export const shortened = (text) =>
  text.replace(/(session-)?(\w)\2{7}-[\w-]{27}/g, (_id, session, digit) =>
    session ? digit.toUpperCase() : `K${digit}`,
  )

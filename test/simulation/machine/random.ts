// The one source of chance. The core's ids and handles come from it too, so a seed fixes the whole run.
import crypto from 'node:crypto'
import { syncBuiltinESMExports } from 'node:module'

let state = 0

export function seedWith(seed) {
  state = crypto.createHash('sha256').update(String(seed)).digest().readUInt32BE()
}

/** A counter, scrambled. In [0, 1). */
function next() {
  state = (state + 0x9e3779b9) >>> 0
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
}

export const below = (bound) => Math.floor(next() * bound)
export const chance = (probability) => next() < probability
export const pick = (items) => items[below(items.length)]

/** Up to `max`, with every order of magnitude as likely as the next, so that races and timeouts both happen. */
export const spread = (max) => Math.floor((max + 1) ** next()) - 1

/** A key of `weights`. */
export function weighted(weights) {
  let left = next() * Object.values(weights).reduce((sum, weight) => sum + weight)
  return Object.keys(weights).find((key) => {
    left -= weights[key]
    return left < 0
  })
}

crypto.randomBytes = (size) => Buffer.from(Array.from({ length: size }, () => below(256)))
crypto.randomUUID = () => crypto.randomBytes(16).toString('hex')
crypto.randomInt = below
syncBuiltinESMExports()

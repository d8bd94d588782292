// Bounds the bytes that messages add to one model request.
import type { Outgoing } from '../ports/host.ts'
import { getFairShare, getUtf8Bytes } from '../truncation.ts'
import type { Core } from './core.ts'
import { frame } from './framing.ts'
import type { Envelope } from './messages.ts'

export const MAX_REQUEST_BYTES = 256 * 1024
/** Reserved for piggybacked messages, so that a briefing fits beside the other messages of a request. */
const RESERVED_BYTES = 2000
const MIN_TRUNCATED_BYTES = 1000

/** The first message always fits, even one of the maximum size. */
export const fitsRequest = (usedBytes: number, messageBytes: number): boolean =>
  usedBytes === 0 || usedBytes + messageBytes <= MAX_REQUEST_BYTES - RESERVED_BYTES

/**
 * Frames the piggybacked messages that fit beside `usedBytes`, keyed by id. Those that cannot start a turn go first and
 * are truncated to equal sizes, since no further request may follow. The others keep their size and wait if necessary.
 */
export function framePiggybacked(
  core: Core,
  messages: Envelope[],
  { usedBytes, canStartTurn }: { usedBytes: number; canStartTurn: (message: Envelope) => boolean },
): Map<string, Outgoing> {
  const framed = new Map<string, Outgoing>()
  let remainingBytes = Math.max(MAX_REQUEST_BYTES - usedBytes, RESERVED_BYTES)
  const addWhileFitting = (group: Envelope[], maxBytes?: number) => {
    for (const { id } of group) {
      const outgoing = frame(core, id, maxBytes)
      const bytes = getUtf8Bytes(outgoing.text)
      if (bytes > remainingBytes) return
      remainingBytes -= bytes
      framed.set(id, outgoing)
    }
  }
  const passive = messages.filter((message) => !canStartTurn(message))
  const sizes = passive.map(({ id }) => getUtf8Bytes(frame(core, id).text))
  addWhileFitting(passive, Math.max(getFairShare(sizes, remainingBytes), MIN_TRUNCATED_BYTES))
  addWhileFitting(messages.filter(canStartTurn))
  return framed
}

// Splits an MCP client's inbox into pages of bounded size.
import { contain } from '../faults.ts'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { inbox, type Letter, markRead, releaseUnread, unreadFor } from '../operations/inbox.ts'
import type { Patience } from '../store/waiting.ts'
import { findLargest, floorToCodePoint, getJsonBytes } from '../truncation.ts'
import type { Delivery } from './mcp-acks.ts'

/** With the result's other fields, a page stays under 32,000 bytes of JSON. */
export const MAX_PAGE_BYTES = 31_000
/** Guarantees progress even if a message's metadata fills the page. */
const MIN_CHUNK_BYTES = 1000

/** `offset` and `remainingLength` count UTF-16 code units, and appear only on a message that spans several pages. */
type Chunk = Letter & { offset?: number; remainingLength?: number }

export class InboxPager {
  readonly #huddle: Huddle
  /** Messages that were returned in part. This process keeps its claim on them until their last chunk is received. */
  readonly #unfinished = new Map<string, { message: Letter; offset: number }>()

  constructor(huddle: Huddle) {
    this.#huddle = huddle
  }

  countUnread({ self }: Caller): number {
    return unreadFor(this.#huddle.store, self.id).length + this.#unfinished.size
  }

  async readPage(caller: Caller, wait: Patience, delivery: Delivery): Promise<Chunk[]> {
    const huddle = this.#huddle
    // Only a call that waits lasts long enough to be abandoned.
    const needsAck = this.countUnread(caller) === 0
    const [unfinished] = this.#unfinished.values()
    const messages = unfinished
      ? [unfinished.message]
      : await inbox(huddle, caller, { ...wait, maxBytes: MAX_PAGE_BYTES })
    if (messages.length === 0) return []
    const page = messages.map((message) => this.#takeChunk(message))
    const isComplete = page.every(({ remainingLength }) => !remainingLength)
    const received = delivery.addMessages(isComplete ? page.length : 0, { needsAck })
    contain('record the delivery of an inbox page', async () => {
      if (!(await received)) {
        for (const { messageId } of messages) this.#unfinished.delete(messageId)
        releaseUnread(huddle, messages)
      } else if (isComplete) markRead(huddle, messages)
    })
    return page
  }

  #takeChunk(message: Letter): Chunk {
    const { messageId, text } = message
    const offset = this.#unfinished.get(messageId)?.offset ?? 0
    const metadataBytes = getJsonBytes({ ...message, text: '' })
    const end = findChunkEnd(text, offset, Math.max(MAX_PAGE_BYTES - metadataBytes, MIN_CHUNK_BYTES))
    if (end < text.length) this.#unfinished.set(messageId, { message, offset: end })
    else this.#unfinished.delete(messageId)
    if (offset === 0 && end === text.length) return message
    return { ...message, text: text.slice(offset, end), offset, remainingLength: text.length - end }
  }
}

/** The end of the longest run of whole code points from `offset` whose JSON encoding fits `maxBytes`. */
function findChunkEnd(text: string, offset: number, maxBytes: number): number {
  const getEnd = (length: number) => floorToCodePoint(text, offset + length)
  const fits = (length: number) => getJsonBytes(text.slice(offset, getEnd(length))) - '""'.length <= maxBytes
  return getEnd(findLargest(Math.min(text.length - offset, maxBytes), fits))
}

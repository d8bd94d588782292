// A client can abandon a waiting call without a cancellation, and then discards its result. The server cannot detect
// that, so the messages in such a result count as read only when a later call returns the result's ack token.
import { randomBytes } from 'node:crypto'

/** The messages in one tool result, until it is known whether the client received them. */
export class Delivery {
  messageCount = 0
  needsAck = false
  readonly #received = Promise.withResolvers<boolean>()

  /** Resolves true if the client received the messages, and false if they must be delivered again. */
  addMessages(messageCount: number, { needsAck }: { needsAck: boolean }): Promise<boolean> {
    this.messageCount += messageCount
    this.needsAck ||= needsAck
    return this.#received.promise
  }

  settle(isReceived: boolean): void {
    this.#received.resolve(isReceived)
  }
}

export class AckTracker {
  readonly #unacknowledged = new Map<string, Delivery>()
  /** The running calls in start order, each with whether it reads the inbox. */
  readonly #runningCalls = new Map<Delivery, boolean>()

  get unacknowledgedCount(): number {
    return [...this.#unacknowledged.values()].reduce((sum, { messageCount }) => sum + messageCount, 0)
  }

  /** Ignores unknown tokens. A call that reads the inbox gets every message that is still unacknowledged. */
  startCall(tokens: string[], { readsInbox }: { readsInbox: boolean }): Delivery {
    for (const [token, delivery] of this.#unacknowledged) {
      const isAcknowledged = tokens.includes(token)
      if (!isAcknowledged && !readsInbox) continue
      this.#unacknowledged.delete(token)
      delivery.settle(isAcknowledged)
    }
    const delivery = new Delivery()
    this.#runningCalls.set(delivery, readsInbox)
    return delivery
  }

  /** Returns the ack token for the call's result, if it needs one. */
  finishCall(delivery: Delivery, { hasResult }: { hasResult: boolean }): string | undefined {
    const laterCalls = [...this.#runningCalls].slice([...this.#runningCalls.keys()].indexOf(delivery) + 1)
    this.#runningCalls.delete(delivery)
    // A later inbox call may have replaced this one, and must not wait in vain for its messages.
    const isSuperseded = delivery.needsAck && laterCalls.some(([, readsInbox]) => readsInbox)
    if (!hasResult || isSuperseded) delivery.settle(false)
    else if (delivery.needsAck) {
      // Random, so that a token from an earlier server process acknowledges nothing.
      const token = randomBytes(4).toString('hex')
      this.#unacknowledged.set(token, delivery)
      return token
    }
    return undefined
  }
}

// Where each message stands between the store and one open session's log. This is what makes delivery happen once.
import type { Host, Session, SessionEvent } from '../ports/host.ts'
import type { Store } from '../store/store.ts'
import { sumValues } from '../truncation.ts'
import { isWaiting, openMailFor } from './messages.ts'

export class Custody {
  /** Given to the host, and not yet in the log. */
  readonly handed = new Set<string>()
  /** In the log, and not yet marked delivered. */
  readonly logged = new Set<string>()
  /** Deleted from the queue by the person, and not yet marked withdrawn. */
  readonly deleted = new Set<string>()
  /** How often the host took a message for a turn that ended before logging it. */
  readonly losses = new Map<string, number>()
  /** Of those handed, the ones that the coming step is about to log, with their sizes in bytes. */
  readonly #taken = new Map<string, number>()
  /** Answers that a tool result may carry, each with its question. After a reload that result may still be to come. */
  readonly #maybeReturned = new Map<string, string | null>()
  readonly #store: Store
  readonly #host: Host
  readonly #session: Session
  #recovery: Promise<void> | undefined

  constructor(store: Store, host: Host, session: Session) {
    this.#store = store
    this.#host = host
    this.#session = session
    // What a crash left in the queue would run before the person's next prompt, held or not.
    this.takeBack(() => true)
  }

  /** Whether only the store has the message. */
  isFree(id: string): boolean {
    return !this.handed.has(id) && !this.logged.has(id) && !this.deleted.has(id)
  }

  /** Whether the message has left the line, though the store may not know yet. */
  isPast(id: string): boolean {
    return this.#taken.has(id) || this.logged.has(id) || this.deleted.has(id)
  }

  take(id: string, bytes: number): void {
    this.handed.add(id)
    this.#taken.set(id, bytes)
  }

  getTakenBytes(): number {
    return sumValues([...this.#taken.values()])
  }

  /** Finds the messages that reached the log while nobody was there to mark them. Nothing is handed over before this. */
  recover(): Promise<void> {
    this.#recovery ??= this.#searchLog().catch((error) => {
      this.#recovery = undefined
      throw error
    })
    return this.#recovery
  }

  takeBack(isUnwanted: (id: string) => boolean): void {
    for (const { id, ours } of this.#session.inbox()) {
      if (!ours || !isUnwanted(id)) continue
      if (this.#session.takeBack(id)) this.handed.delete(id)
    }
  }

  /** Returns whether the event concerned a message. */
  follow(event: SessionEvent): boolean {
    if (event.type === 'entry' && event.entry.type === 'input' && event.entry.from === 'huddle') {
      this.#move(event.entry.id, this.logged)
    } else if (event.type === 'entry' && event.entry.type === 'result') {
      return this.#noteReturned(event.entry)
    } else if (event.type === 'deleted') {
      this.#move(event.messageId, this.deleted)
    } else if (event.type === 'entry' && event.entry.type === 'turn-start') {
      // Another plugin may have dropped what we admitted, without ending the run of turns.
      this.#taken.clear()
      return false
    } else if (event.type === 'running' && !event.running) {
      const inbox = new Set(this.#session.inbox().map(({ id }) => id))
      for (const id of this.handed.difference(inbox)) {
        this.handed.delete(id)
        this.losses.set(id, (this.losses.get(id) ?? 0) + 1)
      }
    } else return false
    return true
  }

  #move(id: string, to: Set<string>): void {
    this.handed.delete(id)
    this.#taken.delete(id)
    this.losses.delete(id)
    this.#maybeReturned.delete(id)
    to.add(id)
  }

  /** Returns whether the result carried any such answer. */
  #noteReturned({ text, failed }: { text: string; failed: boolean }): boolean {
    const returned = [...this.#maybeReturned].filter(([, question]) => !failed && isFinalResultOf(question, text))
    for (const [id] of returned) this.#move(id, this.logged)
    return returned.length > 0
  }

  async #searchLog(): Promise<void> {
    const waiting = openMailFor(this.#store, this.#session.id).filter(isWaiting)
    if (waiting.length === 0) return
    const ids = new Set(waiting.map(({ id }) => id))
    for (const { id, question, route } of waiting) if (route === 'result') this.#maybeReturned.set(id, question)
    for (const entry of (await this.#host.log(this.#session.id)).newestFirst()) {
      if (entry.type === 'input' && ids.has(entry.id)) this.logged.add(entry.id)
      if (entry.type === 'result') this.#noteReturned(entry)
    }
  }
}

/** Whether a tool result gave the outcome of a question, rather than saying that it was still open. */
const isFinalResultOf = (question: string | null, text: string) =>
  ['idle', 'error'].some((status) => text.includes(`"messageId":"${question}","status":"${status}"`))

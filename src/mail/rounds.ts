// Runs a job for a key whenever asked: one at a time for each key, with requests that come meanwhile merged into one.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { causeOf } from '../errors.ts'
import { report } from '../faults.ts'

const FIRST_RETRY_MS = 500
const LAST_RETRY_MS = 60_000

export class Rounds {
  readonly #what: string
  readonly #job: (key: string) => Promise<number | undefined>
  /** Whether each running key was asked for again. */
  readonly #running = new Map<string, boolean>()
  readonly #timers = new Map<string, NodeJS.Timeout>()
  #closed = false

  /** The job may return a time at which to run it again. One that throws is tried again, ever more slowly. */
  constructor(what: string, job: (key: string) => Promise<number | undefined>) {
    this.#what = what
    this.#job = job
  }

  /** Never runs the job before it returns, so it is safe inside the host's own calls. */
  request(key: string, retryMs = FIRST_RETRY_MS): void {
    if (!this.#running.has(key)) queueMicrotask(() => void this.#run(key, retryMs))
    this.#running.set(key, true)
  }

  close(): void {
    this.#closed = true
    for (const timer of this.#timers.values()) clearTimeout(timer)
  }

  async #run(key: string, retryMs: number): Promise<void> {
    clearTimeout(this.#timers.get(key))
    this.#timers.delete(key)
    try {
      let againAt: number | undefined
      while (this.#running.get(key) && !this.#closed) {
        this.#running.set(key, false)
        againAt = await this.#job(key)
        // A job that works through a backlog asks for itself again, and must not hold the event loop.
        if (this.#running.get(key)) await yieldTurn()
      }
      if (againAt !== undefined) this.#later(key, againAt - Date.now(), FIRST_RETRY_MS)
    } catch (error) {
      if (!this.#closed) report(`Could not ${this.#what}: ${causeOf(error)}`)
      this.#later(key, retryMs, Math.min(retryMs * 2, LAST_RETRY_MS))
    } finally {
      this.#running.delete(key)
    }
  }

  #later(key: string, delayMs: number, retryMs: number): void {
    if (!this.#closed) this.#timers.set(key, setTimeout(() => this.request(key, retryMs), delayMs).unref())
  }
}

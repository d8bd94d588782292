// Lets `maxSidecars` runs work at once, counted over every process. The rest wait in the order that they came.
import { contain } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { amendRun, type Run } from './records.ts'

export class Slots {
  readonly #core: Core
  readonly #waiting = new Map<Run, () => void>()

  constructor(core: Core) {
    this.#core = core
    for (const topic of ['sidecars', 'processes'] as const) {
      core.store.on(topic, () => this.#admitInTime())
    }
  }

  /** Resolves once the run is running or in the queue. `turn` resolves when it runs, or when the signal fires. */
  async join(run: Run, signal: AbortSignal): Promise<{ queued: boolean; turn: Promise<void> }> {
    const { promise: turn, resolve } = Promise.withResolvers<void>()
    const leave = () => {
      this.#waiting.delete(run)
      resolve()
    }
    this.#waiting.set(run, leave)
    if (signal.aborted) leave()
    signal.addEventListener('abort', leave)
    // The person waits for this, so a store in trouble leaves the run in the queue.
    await this.#admit('write').catch(() => this.#admitInTime())
    return { queued: this.#waiting.has(run), turn }
  }

  #next(): [Run, () => void][] {
    if (this.#waiting.size === 0) return []
    const { store, settings } = this.#core
    const sql = "SELECT count(*) FROM sidecar_runs WHERE live AND state = 'running' AND process IS NOT NULL"
    const free = settings.maxSidecars - (store.value<number>(sql) ?? 0)
    const isQueued = ({ session }: Run) =>
      store.get("SELECT 1 FROM sidecar_runs WHERE session = ? AND state = 'queued'", session)
    return free > 0 ? [...this.#waiting].filter(([run]) => isQueued(run)).slice(0, free) : []
  }

  #admitInTime(): void {
    contain('start a waiting sidecar', () => this.#admit('record'))
  }

  /** Looks once to see whether a transaction is needed, and again inside it. */
  async #admit(by: 'write' | 'record'): Promise<void> {
    if (this.#next().length === 0) return
    const { store } = this.#core
    const admitted = await store[by](() => {
      const next = this.#next()
      for (const [run] of next) amendRun(store, run, { state: 'running' })
      return next
    })
    for (const [, leave] of admitted) leave()
  }
}

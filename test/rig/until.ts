// Waiting on conditions instead of on the clock.
import { setTimeout as sleep } from 'node:timers/promises'

/** Benchmarks time some waits, so only tests back off. */
const MAX_INTERVAL_MS = process.env.VITEST ? 150 : 0

/** Polls `probe` and returns its first truthy value. A slow probe is polled less often, to leave the CPU to its host. */
export async function until(probe, { timeoutMs = 30_000, everyMs = 20, what = String(probe) } = {}) {
  const deadline = Date.now() + timeoutMs
  for (;;) {
    const startedAt = Date.now()
    const value = await probe()
    if (value) return value
    if (Date.now() > deadline) throw new Error(`Gave up after ${timeoutMs} ms waiting for ${what}`)
    await sleep(Math.max(everyMs, Math.min(4 * (Date.now() - startedAt), MAX_INTERVAL_MS)))
  }
}

/** A promise that settles when the test calls its `open(value)`. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers()
  return Object.assign(promise, { open: resolve })
}

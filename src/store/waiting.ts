// Waiting on the store's announcements, and leaving no timer or listener behind.

export interface Patience {
  deadline: number
  signal: AbortSignal
}

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1

/** A wait that lasts until `end`, the deadline or an abort to come. `subscribe` returns the ways to unsubscribe. */
export function startWait(
  { deadline, signal }: { deadline: number; signal?: AbortSignal },
  subscribe: (end: () => void) => (() => void)[],
) {
  const { promise: ended, resolve } = Promise.withResolvers<void>()
  const end = () => {
    clearTimeout(timer)
    signal?.removeEventListener('abort', end)
    for (const unsubscribe of subscriptions) unsubscribe()
    resolve()
  }
  const timer = setTimeout(end, Math.min(deadline - Date.now(), MAX_TIMER_MS))
  const subscriptions = subscribe(end)
  signal?.addEventListener('abort', end)
  return { ended, end }
}

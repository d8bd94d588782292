// Word of each change, pushed by a long poll. A browser allows six connections to a host, so one tab polls for all.
import { shell } from '../shell.ts'

/** Each reads `topic:key`. Null means that anything may have changed. */
export type Changed = string[] | null

const NAME = 'dsh-huddle:changes'
const EVERY_TAB = 'dsh-huddle:tabs'
const JOINED = 'joined'
/** The host keeps a connection for each tab. From this many on, holding one more could leave none for the next tab. */
const CROWD = 4
const PAUSE_MS = { afterLongPoll: 25, inCrowd: 500, longest: 8000 }

export const listeners = new Set<(changed: Changed) => void>()

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

function tell(changed: Changed): void {
  if (!document.hidden) for (const listener of listeners) listener(changed)
}

/** Only a secure origin has locks, and without them the tabs cannot be counted. */
async function isCrowded(): Promise<boolean> {
  const held = (await navigator.locks?.query())?.held
  return !held || held.filter(({ name }) => name === EVERY_TAB).length >= CROWD
}

/** Holds a lock during `work`. The request rejects if it is given up before its turn, which is no fault. */
const withLock = (name: string, options: LockOptions, work: () => Promise<unknown>) =>
  void (navigator.locks?.request(name, options, work) ?? work()).catch(() => {})

/** A hidden tab neither polls nor loads, and catches up when it is shown. */
export function followChanges(): () => void {
  const tabs = new BroadcastChannel(NAME)
  const unloaded = Promise.withResolvers<void>()
  let shown = new AbortController()
  let request = new AbortController()
  tabs.onmessage = ({ data }) => (data === JOINED ? request.abort() : tell(data))

  async function poll(hidden: AbortSignal): Promise<void> {
    let after: number | undefined
    let failures = 0
    while (!hidden.aborted) {
      request = new AbortController()
      const signal = AbortSignal.any([hidden, request.signal])
      const wait = !(await isCrowded())
      const reply = await shell.call('changes', { after, wait }, signal).catch(() => undefined)
      if (signal.aborted) continue
      after = reply?.cursor
      failures = reply ? 0 : failures + 1
      // After a failure, each view finds out for itself what is wrong, and says so.
      if (failures <= 1) {
        tell(reply?.changed ?? null)
        tabs.postMessage(reply?.changed ?? null)
      }
      const usual = wait ? PAUSE_MS.afterLongPoll : PAUSE_MS.inCrowd
      await pause(reply ? usual : Math.min(250 * 2 ** failures, PAUSE_MS.longest))
    }
  }

  function follow() {
    shown.abort()
    if (document.hidden) return
    shown = new AbortController()
    const { signal } = shown
    tell(null)
    withLock(NAME, { signal }, () => poll(signal))
  }

  withLock(EVERY_TAB, { mode: 'shared' }, () => {
    tabs.postMessage(JOINED)
    return unloaded.promise
  })
  document.addEventListener('visibilitychange', follow)
  follow()
  return () => {
    document.removeEventListener('visibilitychange', follow)
    shown.abort()
    unloaded.resolve()
    tabs.close()
  }
}

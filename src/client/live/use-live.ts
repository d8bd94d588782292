// Values from the plugin that stay current. Views that show the same thing share one request.
import { useMemo, useRef, useSyncExternalStore } from 'react'
import type { Args, CallName, Result } from '../../api/protocol.ts'
import { shell } from '../shell.ts'
import { type Changed, listeners, pause } from './feed.ts'

/** Keeps a storm of changes from becoming a storm of requests. */
const REST_MS = 40

export interface Live<Value> {
  value?: Value
  error?: unknown
  retry(): void
}

/** Topics, or single keys as `topic:key`, whose changes outdate a value. */
type Follows<Value> = string[] | ((value: Value) => string[])

const inUse = new Map<string, Source<unknown>>()

class Source<Value> {
  state: Live<Value> = { retry: () => void this.#refresh() }
  readonly #key: string
  readonly #load: (previous?: Value) => Promise<Value>
  readonly #follows: Follows<Value>
  readonly #views = new Set<() => void>()
  #loading = false
  #outdated = false

  constructor(key: string, load: (previous?: Value) => Promise<Value>, follows: Follows<Value>) {
    this.#key = key
    this.#load = load
    this.#follows = follows
  }

  subscribe = (view: () => void): (() => void) => {
    if (this.#views.add(view).size === 1) {
      inUse.set(this.#key, this as Source<unknown>)
      listeners.add(this.#hear)
      void this.#refresh()
    }
    return () => {
      this.#views.delete(view)
      if (this.#views.size > 0) return
      inUse.delete(this.#key)
      listeners.delete(this.#hear)
    }
  }

  #hear = (changed: Changed): void => {
    const { value } = this.state
    const follows = this.#follows
    // Undefined while it depends on a value that is not there yet.
    const followed = typeof follows !== 'function' ? follows : value === undefined ? undefined : follows(value)
    const concerns = (change: string) => followed?.some((one) => change === one || change.startsWith(`${one}:`)) ?? true
    if (changed?.some(concerns) ?? true) void this.#refresh()
  }

  async #refresh(): Promise<void> {
    this.#outdated = true
    if (this.#loading) return
    this.#loading = true
    while (this.#outdated && this.#views.size > 0) {
      this.#outdated = false
      const outcome = await this.#load(this.state.value).then(
        (value) => ({ value, error: undefined }),
        (error) => ({ error }),
      )
      this.state = { ...this.state, ...outcome }
      for (const view of this.#views) view()
      await pause(REST_MS)
    }
    this.#loading = false
  }
}

/** `key` stands for `load` and `follows`. When it changes, the old value stays until the new one is there. */
export function useSource<Value>(
  key: string,
  load: (previous?: Value) => Promise<Value>,
  follows: Follows<Value>,
): Live<Value> {
  const source = useMemo(() => {
    // Entered at once, so that views which appear together find it.
    if (!inUse.has(key)) inUse.set(key, new Source(key, load, follows) as Source<unknown>)
    return inUse.get(key) as Source<Value>
  }, [key])
  const state = useSyncExternalStore(source.subscribe, () => source.state)
  const latest = useRef(state.value)
  if (state.value !== undefined) latest.current = state.value
  return { ...state, value: latest.current }
}

export const useLive = <Name extends CallName>(name: Name, args: Args<Name>, follows: Follows<Result<Name>>) =>
  useSource(JSON.stringify([name, args]), () => shell.call(name, args), follows)

/** Undefined until it is known, and for a handle that the store does not have. */
export const usePeer = (handle: string | undefined) =>
  useSource(
    `peer ${handle}`,
    async () => (handle ? shell.call('peer', { handle }) : null),
    (peer) => (peer ? [`conversation:${peer.id}`] : []),
  ).value ?? undefined

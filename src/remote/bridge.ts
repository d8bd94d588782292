// One process of a machine is its bridge. The others stand by, and the first to see it gone takes over.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { causeOf } from '../errors.ts'
import { contain, report } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { readMeta, writeMeta } from '../store/meta.ts'
import { type NatsConfig, redact } from './config.ts'
import { join } from './joining.ts'
import type { Link } from './link.ts'
import { setOnline } from './roster.ts'
import { type Describe, Traffic } from './traffic.ts'

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [250, 15_000]
/** How long closing waits for the server to take the last mail, as of a job that ends right after a send. */
const FLUSH_MS = 2000

export class Bridge {
  readonly #core: Core
  readonly #config: NatsConfig
  readonly #describe: Describe
  readonly #heartbeatMs: number | undefined
  readonly #closing = new AbortController()
  #running = false
  #link: Link | undefined
  #traffic: Traffic | undefined

  constructor(core: Core, config: NatsConfig, describe: Describe, heartbeatMs?: number) {
    this.#core = core
    this.#config = config
    this.#describe = describe
    this.#heartbeatMs = heartbeatMs
  }

  async start(): Promise<void> {
    const stand = () => contain('become the bridge to other machines', () => this.#stand())
    this.#core.store.on('processes', stand)
    this.#core.store.on('machines', stand)
    await this.#stand()
  }

  async close(): Promise<void> {
    const { store, processes } = this.#core
    const deadline = performance.now() + FLUSH_MS
    const isConnecting = () => this.#running && store.value('SELECT link FROM bridge') === 'connecting'
    while ((isConnecting() || this.#traffic?.isQuiet() === false) && performance.now() < deadline) await sleep(10)
    this.#closing.abort()
    this.#traffic?.close()
    this.#link?.end(new Error('closing'))
    await this.#link?.ended
    if (!this.#running) return
    await store.write(() => {
      this.#setLink('down')
      store.run('DELETE FROM bridge WHERE process = ?', processes.self)
    })
  }

  async #stand(): Promise<void> {
    const { store, processes } = this.#core
    const isFree = () =>
      !this.#running &&
      !this.#closing.signal.aborted &&
      !store.get('SELECT 1 FROM bridge WHERE process != ?', processes.self)
    if (!isFree()) return
    const won = await store.record(() => {
      if (!isFree()) return false
      store.run("REPLACE INTO bridge VALUES (1, ?, 'connecting', NULL)", processes.self)
      this.#setLink('connecting')
      writeMeta(store, 'machine', this.#config.machine)
      writeMeta(store, 'share', JSON.stringify(this.#config.share))
      if (!readMeta(store, 'storeId')) writeMeta(store, 'storeId', randomUUID())
      return true
    })
    if (!won || this.#running) return
    this.#running = true
    contain('reach other machines', () => this.#stayConnected())
  }

  async #stayConnected(): Promise<void> {
    const { signal } = this.#closing
    let [retryMs, reported] = [FIRST_RETRY_MS, '']
    while (!signal.aborted) {
      const began = performance.now()
      const cause = await this.#connect().catch((error) => error)
      this.#traffic?.close()
      this.#traffic = undefined
      this.#link?.end(cause)
      if (signal.aborted) return
      if (performance.now() - began > 2 * LAST_RETRY_MS) [retryMs, reported] = [FIRST_RETRY_MS, '']
      const problem = redact(this.#config, causeOf(cause))
      if (problem !== reported) report(`Not connected to NATS at ${this.#config.servers.join(', ')}: ${problem}.`)
      reported = problem
      await this.#core.store.record(() => this.#setLink('down', problem))
      await sleep(retryMs * (0.5 + Math.random() / 2), undefined, { signal, ref: false }).catch(() => {})
      retryMs = Math.min(retryMs * 2, LAST_RETRY_MS)
    }
  }

  /** Resolves with the cause once the connection is over. */
  async #connect(): Promise<unknown> {
    const { store } = this.#core
    const { machine, trust } = this.#config
    const { Link } = await import('./link.ts')
    const link = await Link.open(this.#config, this.#heartbeatMs)
    this.#link = link
    this.#closing.signal.throwIfAborted()
    const storeId = readMeta(store, 'storeId') as string
    const skewMs = await join(store, link, machine, storeId)
    await store.record(() => this.#setLink('up'))
    this.#closing.signal.throwIfAborted()
    this.#traffic = new Traffic({ ...this.#core, machine, storeId, trust, skewMs }, link, this.#describe)
    await this.#traffic.start()
    return link.ended
  }

  /** Inside a transaction. Whoever was online may no longer be. */
  #setLink(link: 'connecting' | 'up' | 'down', problem?: string): void {
    const { store } = this.#core
    store.run('UPDATE bridge SET link = ?, problem = ?', link, problem ?? null)
    for (const machine of store.column<string>('SELECT name FROM machines WHERE online'))
      setOnline(store, machine, false)
    store.run('UPDATE machines SET doubted = 1')
    store.announce('machines')
  }
}

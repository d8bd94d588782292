// The processes that share a store: joining them, ringing them, and noticing when one dies.
import { connect, type Socket } from 'node:net'
import { contain } from '../faults.ts'
import type { Role } from '../ports/host.ts'
import { isLocked } from '../store/lock.ts'
import type { Store } from '../store/store.ts'
import { getHostLockFile, lockFile, type Presence, removeTraces } from './presence.ts'

export interface Process {
  id: string
  pid: number
  /** `off` is a host whose plugin was unloaded. */
  role: Role | 'off'
  bell: string
  startedAt: number
}

/** A bell can close a moment before its lock does. After these tries, the next change of processes looks again. */
const REDIAL_MS = [10, 100, 1000, 10_000]

export const allProcesses = (store: Store): Process[] => store.all('SELECT * FROM processes ORDER BY startedAt')

export class Processes {
  /** The id of this process. */
  readonly self: string
  readonly #store: Store
  readonly #stateDir: string
  readonly #presence: Presence
  readonly #lines = new Map<string, Socket>()
  #closed = false

  constructor(store: Store, stateDir: string, presence: Presence) {
    this.self = presence.id
    this.#store = store
    this.#stateDir = stateDir
    this.#presence = presence
  }

  /** A host that is still booting may not know its role yet, and corrects it with `become`. */
  async join(role: Role): Promise<void> {
    const store = this.#store
    const { id, bell } = this.#presence
    this.#presence.onRing = () => contain('read what another process changed', () => store.catchUp())
    store.onAnnounced = () => this.#lines.forEach(ring)
    store.on('processes', () => this.#dialAll())
    const dead = allProcesses(store).filter((other) => !this.isAlive(other.id))
    await store.write(() => {
      store.run('INSERT OR IGNORE INTO processes VALUES (?, ?, ?, ?, ?)', id, process.pid, role, bell, Date.now())
      for (const other of dead) this.bury(other)
      store.announce('processes', role === 'shell' ? 'shell' : '')
    })
  }

  become(role: Process['role']): Promise<void> {
    return this.#store.record(() => {
      this.#store.run('UPDATE processes SET role = ? WHERE id = ?', role, this.self)
      this.#store.announce('processes')
    })
  }

  /** For a shell. If the store is locked or failing, the others bury this process instead once its lock ends. */
  async leave(): Promise<void> {
    const store = this.#store
    const forget = () => {
      store.run('DELETE FROM processes WHERE id = ?', this.self)
      store.announce('processes', 'shell')
    }
    await store.write(forget).catch(() => {})
  }

  isAlive(id: string): boolean {
    return id === this.self || isLocked(lockFile(this.#stateDir, id)) || isLocked(getHostLockFile(id))
  }

  /** Inside a transaction: forgets a dead process, and with it what it held. */
  bury(dead: Process): void {
    const store = this.#store
    const held = store.column<string>('SELECT session FROM holds WHERE process = ?', dead.id)
    if (store.run('DELETE FROM processes WHERE id = ?', dead.id) === 0) return
    for (const id of held) store.announce('conversation', id)
    store.announce('processes')
    removeTraces(this.#stateDir, dead)
  }

  close(): void {
    this.#closed = true
    this.#presence.onRing = () => {}
    // Hanging up is the last ring, so a line that is still being made has to be made first.
    for (const line of this.#lines.values()) {
      if (line.connecting) line.ref().once('connect', () => line.destroy())
      else line.destroy()
    }
  }

  #dialAll(): void {
    for (const other of allProcesses(this.#store)) if (other.id !== this.self) this.#dial(other, 0)
  }

  #dial(other: Process, attempt: number): void {
    if (this.#closed || this.#lines.has(other.id)) return
    const line = connect(other.bell).unref().resume()
    let failures = attempt
    this.#lines.set(other.id, line)
    // It may have missed changes while there was no line.
    ring(line)
    line.on('connect', () => {
      failures = 0
    })
    line.on('error', () => {})
    line.on('close', () => {
      this.#lines.delete(other.id)
      if (!this.#closed) contain('check on another process', () => this.#checkOn(other, failures))
    })
  }

  async #checkOn(other: Process, failures: number): Promise<void> {
    // It may have died between a commit and its ring.
    this.#store.catchUp()
    if (!this.isAlive(other.id)) return this.#store.record(() => this.bury(other))
    const delayMs = REDIAL_MS[failures]
    if (delayMs) setTimeout(() => this.#dial(other, failures + 1), delayMs).unref()
  }
}

/** One unread ring is as good as many, so a paused process never fills our memory. */
function ring(line: Socket): void {
  if (line.writable && line.writableLength === 0) line.write('.')
}

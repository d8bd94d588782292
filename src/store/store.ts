// The SQLite connection: transactions that never block the event loop, and word of what they changed.
import type { DatabaseSync, SQLInputValue, StatementResultingChanges, StatementSync } from 'node:sqlite'
import { causeOf, HuddleError } from '../errors.ts'
import { contain, report } from '../faults.ts'
import { Connection, getRetryDelayMs, LOCK_TIMEOUT_MS } from './connection.ts'
import { explain, explainOpening, isBusy, isDamage, isDiskTrouble } from './failures.ts'
import { getCompactionLockFile, getStoreFile } from './files.ts'
import { isLocked } from './lock.ts'
import { MIGRATIONS, migrate } from './schema.ts'
import { prepareStatement } from './statements.ts'
import type { Topic } from './topics.ts'

/** How much longer a caller waits while the lock belongs to a compaction. */
const COMPACTION_TIMEOUT_MS = 60_000
const FULL_DISK_RETRY_MS = 500

interface Write {
  work: () => unknown
  durable: boolean
  deadline: number
  resolve(value: unknown): void
  reject(error: unknown): void
}

export class Store {
  readonly file: string
  /** Called after a commit that other processes should hear of. */
  onAnnounced = (): void => {}
  readonly connection: Connection
  readonly #db: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()
  readonly #listeners = new Map<Topic, Set<(key: string) => void>>()
  readonly #writes: Write[] = []
  #heardUpTo: number
  #announced = false
  #retryTimer: NodeJS.Timeout | undefined
  /** Set once the store is closed or found damaged. Nothing is written after that. */
  #ended: unknown

  static async open(stateDir: string): Promise<Store> {
    const file = getStoreFile(stateDir)
    let connection: Connection | undefined
    try {
      connection = await Connection.open(stateDir, migrate)
      return new Store(file, connection)
    } catch (error) {
      connection?.close()
      throw explainOpening(error, file)
    }
  }

  private constructor(file: string, connection: Connection) {
    this.file = file
    this.connection = connection
    this.#db = connection.db
    this.#heardUpTo = this.value<number>('SELECT max(seq) FROM changes') ?? 0
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#use('all', sql, values) as Row[]
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#use('get', sql, values) as Row | undefined
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...values).map((row) => Object.values(row)[0] as Value)
  }

  value<Value>(sql: string, ...values: SQLInputValue[]): Value | undefined {
    return this.column<Value>(sql, ...values)[0] ?? undefined
  }

  /** Inside a transaction only. Returns how many rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    if (!this.#db.isTransaction) throw new Error('store.run was called outside store.write or store.record')
    return Number((this.#use('run', sql, values) as StatementResultingChanges).changes)
  }

  /** A transaction for what a caller is promised: on disk when it resolves, or refused within seconds. `work` may not await. */
  write<Result>(work: () => Result): Promise<Result> {
    return this.#enqueue(work, true, Date.now() + LOCK_TIMEOUT_MS)
  }

  /**
   * A transaction for bookkeeping. It survives a crash, but a power cut may undo it. It outwaits any lock and a full
   * disk, so `work` may run more than once, and no caller's reply should wait for it.
   */
  record<Result>(work: () => Result): Promise<Result> {
    return this.#enqueue(work, false, Number.POSITIVE_INFINITY)
  }

  /** Resolves once every write asked for so far has been made or refused. */
  async settled(): Promise<void> {
    if (this.#writes.length > 0) await this.record(() => {})
  }

  /** Inside a transaction: if `work` throws, only its own changes are undone. */
  attempt<Result>(work: () => Result): Result {
    this.run('SAVEPOINT attempt')
    try {
      return work()
    } catch (error) {
      // Some failures, such as a full disk, have ended the whole transaction already.
      if (this.#db.isTransaction) this.run('ROLLBACK TO attempt')
      throw error
    } finally {
      if (this.#db.isTransaction) this.run('RELEASE attempt')
    }
  }

  /** Inside a transaction: once it commits, listeners in every process hear of `key`. Repeats may merge. */
  announce(topic: Topic, key = ''): void {
    this.run(
      `INSERT INTO changes VALUES (?, ?, (SELECT coalesce(max(seq), 0) + 1 FROM changes))
       ON CONFLICT DO UPDATE SET seq = excluded.seq`,
      topic,
      key,
    )
    this.#announced = true
  }

  on(topic: Topic, listener: (key: string) => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set()
    this.#listeners.set(topic, listeners.add(listener))
    return () => listeners.delete(listener)
  }

  /** Tells listeners what any process has announced since the last time. */
  catchUp(): void {
    if (this.#ended) return
    const sql = 'SELECT topic, key, seq FROM changes WHERE seq > ? ORDER BY seq'
    for (const { topic, key, seq } of this.all<{ topic: Topic; key: string; seq: number }>(sql, this.#heardUpTo)) {
      this.#heardUpTo = seq
      for (const listener of [...(this.#listeners.get(topic) ?? [])])
        contain(`follow a change (${topic})`, () => listener(key))
    }
  }

  get closed(): boolean {
    return !this.#db.isOpen
  }

  close(): void {
    if (this.closed) return
    this.#ended = new HuddleError('store', 'Huddle is shutting down. Try again once it is back.')
    for (const write of this.#writes.splice(0)) write.reject(this.#ended)
    clearTimeout(this.#retryTimer)
    this.connection.close()
  }

  #use(method: 'all' | 'get' | 'run', sql: string, values: SQLInputValue[]): unknown {
    if (this.#ended) throw this.#ended
    try {
      const statement = this.#statements.get(sql) ?? prepareStatement(this.#db, sql)
      this.#statements.set(sql, statement)
      return statement[method](...values)
    } catch (error) {
      if (isDamage(error)) this.#ended = explain(error, this.file)
      throw explain(error, this.file)
    }
  }

  /** Writes run in the order asked for, and at once when nothing is in the way. */
  #enqueue<Result>(work: () => Result, durable: boolean, deadline: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#writes.push({ work, durable, deadline, resolve, reject }) === 1) this.#drain(0)
    })
  }

  #drain(attempt: number): void {
    for (let write = this.#writes[0]; write; write = this.#writes[0]) {
      try {
        write.resolve(this.#transact(write))
      } catch (error) {
        if (isBusy(error) || isDiskTrouble(error)) {
          this.#retry(attempt, error)
          return
        }
        write.reject(explain(error, this.file))
      }
      this.#writes.shift()
    }
  }

  #retry(attempt: number, obstacle: unknown): void {
    const locked = isBusy(obstacle)
    for (const refused of this.#writes.filter((write) => (locked ? this.#isTimedOut(write) : write.durable))) {
      this.#writes.splice(this.#writes.indexOf(refused), 1)
      refused.reject(explain(obstacle, this.file))
    }
    if (!locked) report(`The huddle store ${this.file} cannot be written (${causeOf(obstacle)}). Is the disk full?`)
    if (this.#writes.length === 0) return
    this.#retryTimer = setTimeout(
      () => this.#drain(attempt + 1),
      locked ? getRetryDelayMs(attempt) : FULL_DISK_RETRY_MS,
    )
  }

  #isTimedOut({ deadline }: Write): boolean {
    const overdueMs = Date.now() - deadline
    if (overdueMs <= 0) return false
    return overdueMs > COMPACTION_TIMEOUT_MS || !isLocked(getCompactionLockFile(this.connection.stateDir))
  }

  #transact({ work, durable }: Write): unknown {
    if (this.#ended) throw this.#ended
    this.connection.assertFilesUnchanged()
    this.#db.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}; BEGIN IMMEDIATE`)
    this.#announced = false
    try {
      this.#assertCurrentFormat()
      const result = work()
      this.#db.exec('COMMIT')
      // Later, so that listeners never run inside whatever called us.
      if (this.#announced) queueMicrotask(() => contain('pass on a change', () => this.#spread()))
      return result
    } finally {
      if (this.#db.isTransaction) this.#db.exec('ROLLBACK')
    }
  }

  /** A later release can migrate the store while this process has it open. */
  #assertCurrentFormat(): void {
    const format = this.value<number>('PRAGMA user_version')
    if (format === MIGRATIONS.length) return
    throw new HuddleError(
      'store',
      `Nothing was stored: another process migrated the huddle store ${this.file} to format ${format}, and this ` +
        `process writes format ${MIGRATIONS.length}. Upgrade dsh-huddle in this profile, then restart.`,
    )
  }

  #spread(): void {
    this.onAnnounced()
    this.catchUp()
  }
}

import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { conversationOf, update } from '../../../src/directory/conversations.ts'
import { Indexer } from '../../../src/directory/indexer.ts'
import { runMaintenance } from '../../../src/operations/maintenance.ts'
import { compactIfRequested, requestCompaction } from '../../../src/store/compaction.ts'
import { getCompactionLockFile } from '../../../src/store/files.ts'
import { takeLock } from '../../../src/store/lock.ts'
import { readMeta, writeMeta } from '../../../src/store/meta.ts'
import { scratchCore, scratchDir } from './scratch.ts'

const DAY_MS = 86_400_000

afterEach(() => vi.useRealTimers())

/** A copy of the format 1 fixture: `lead` and `api` with a link, a rule, a watch, a grant, messages and a sidecar. */
function copyFixture() {
  const stateDir = scratchDir()
  copyFileSync(new URL('../../fixtures/stores/format-1.db', import.meta.url), join(stateDir, 'huddle.db'))
  return stateDir
}

/** Runs maintenance `dayCount` days from now, with a fake host that lists `listedIds`. */
function runAfterDays(core, dayCount, listedIds, sessionRoot = 'sessions') {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + dayCount * DAY_MS + 1 })
  const host = {
    role: 'web',
    getSessionRoot: () => sessionRoot,
    async *list() {
      for (const id of listedIds) yield { id, cwd: '/shop', createdAt: 1, activeAt: 1, title: id, blank: false }
    },
    log: async (id) => ({ title: id, blank: false }),
    archived: () => [],
    sessions: () => [],
    on() {},
  }
  return runMaintenance(core, host, new Indexer(core.store, host))
}

const listFiles = (stateDir) => readdirSync(stateDir).flatMap((name) => (name === 'run' ? [] : join(stateDir, name)))
const isOnDisk = (stateDir, text) => listFiles(stateDir).some((file) => readFileSync(file).includes(text))
const getTotalBytes = (stateDir) => listFiles(stateDir).reduce((sum, file) => sum + statSync(file).size, 0)

const INSERT_MESSAGE = `INSERT INTO messages (id, kind, target, mode, state, hops, createdAt, queuedAt, dueAt, body)
  VALUES (?, 'notice', 'api', 'quiet', 'delivered', 0, 0, ?, 0, ?)`

describe('compaction', () => {
  test('removes expired text from every file and shrinks the store', async () => {
    const core = await scratchCore()
    const { store, settings } = core
    await store.write(() => {
      // Rows that grow make SQLite rebalance pages, which leaves copies of their text behind.
      for (let index = 0; index < 900; index++) {
        const size = 1 + ((index * 37) % 89)
        const [queuedAt, word] = index % 9 ? [0, 'expired '] : [Date.now(), 'recent ']
        store.run(INSERT_MESSAGE, `m${index}`, queuedAt, word.repeat(size))
        store.run('UPDATE messages SET reply = ? WHERE id = ?', 'x'.repeat(size * 30), `m${index - (size % 7)}`)
      }
    })
    const byteCount = getTotalBytes(settings.stateDir)
    expect(isOnDisk(settings.stateDir, 'expired ')).toBe(true)
    await runAfterDays(core, 0, [])
    expect([isOnDisk(settings.stateDir, 'expired '), isOnDisk(settings.stateDir, 'recent ')]).toEqual([false, true])
    expect(getTotalBytes(settings.stateDir)).toBeLessThan(byteCount / 3)
    expect([store.value('SELECT count(*) FROM messages'), readMeta(store, 'compactionRequest')]).toEqual([
      100,
      undefined,
    ])
  })

  test('removes what the released version deleted, and keeps the order of rows', async () => {
    const stateDir = copyFixture()
    const format1 = new DatabaseSync(join(stateDir, 'huddle.db'))
    format1.exec('PRAGMA journal_mode = WAL')
    format1.prepare(INSERT_MESSAGE).run('old', 0, 'expired '.repeat(50_000))
    format1.exec(`DELETE FROM messages WHERE id = 'old'; INSERT INTO nest VALUES ('z', 'api'), ('a', 'api')`)
    format1.close()
    const { store } = await scratchCore(stateDir)
    expect(isOnDisk(stateDir, 'expired ')).toBe(true)
    await compactIfRequested(store)
    expect([isOnDisk(stateDir, 'expired '), statSync(store.file).size < 200_000]).toEqual([false, true])
    expect(store.column('SELECT child FROM nest ORDER BY rowid')).toEqual(['api', 'z', 'a'])
  })

  test('keeps a request that is made while it runs', async () => {
    const { store } = await scratchCore()
    await store.write(() => requestCompaction(store))
    await Promise.all([compactIfRequested(store), store.write(() => requestCompaction(store))])
    expect(readMeta(store, 'compactionRequest')).toBeDefined()
  })

  test('in another process makes a write wait beyond its timeout', async () => {
    const { store, settings } = await scratchCore()
    const lock = takeLock(getCompactionLockFile(settings.stateDir))
    onTestFinished(() => lock.close())
    const writer = new DatabaseSync(store.file)
    writer.exec('BEGIN IMMEDIATE')
    vi.useFakeTimers()
    const write = store.write(() => writeMeta(store, 'key', 'value'))
    await vi.advanceTimersByTimeAsync(6000)
    writer.close()
    await vi.advanceTimersByTimeAsync(100)
    await write
    expect(readMeta(store, 'key')).toBe('value')
  })
})

describe('a conversation that the host no longer lists', () => {
  /** The names of the tables in which any cell is `value`. */
  function listTablesWith(store, value) {
    const tables = store.column("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
    return tables.filter((table) => store.all(`SELECT * FROM ${table}`).flatMap(Object.values).includes(value))
  }

  async function createCore() {
    const core = await scratchCore(copyFixture())
    const { store } = core
    await store.write(() => {
      store.run("UPDATE messages SET state = 'failed'")
      store.run("UPDATE rules SET owner = 'lead'")
      store.run("INSERT INTO aliases VALUES ('old-handle', 'lead')")
      store.run("INSERT INTO briefings VALUES ('api', 'lead')")
      store.run("INSERT INTO cutoffs VALUES ('lead')")
      store.run("INSERT INTO watches_out VALUES ('lead', 'x@lab', '[]')")
      store.run("INSERT INTO watches_in VALUES ('copy', 'original', 'x@lab', 'lead')")
    })
    await runAfterDays(core, 0, ['lead', 'api'])
    return core
  }

  const countRules = ({ store }) => store.value('SELECT count(*) FROM rules')

  test('keeps only its id and handle after keepDays', async () => {
    const core = await createCore()
    const { store, settings } = core
    await runAfterDays(core, 1, ['api'])
    await runAfterDays(core, 29, ['api'])
    expect(countRules(core)).toBe(1)
    await runAfterDays(core, 1, ['api'])
    // Its chains expire in the next run, once nothing refers to them.
    await runAfterDays(core, 1, ['api'])
    expect(listTablesWith(store, 'lead')).toEqual(['changes', 'conversation_locations', 'conversations'])
    expect(conversationOf(store, 'lead')).toMatchObject({ handle: 'amber-otter', title: '', cwd: '' })
    const texts = ['Release lead', 'owns invoices', 'git push', 'The login works.', 'Which port?']
    expect(texts.filter((text) => isOnDisk(settings.stateDir, text))).toEqual([])
    expect(conversationOf(store, 'api')).toMatchObject({ title: 'api', visible: 1 })
  })

  test('loses nothing when only a process with another session root misses it', async () => {
    const core = await createCore()
    for (const dayCount of [1, 400]) await runAfterDays(core, dayCount, [], 'other-sessions')
    expect([countRules(core), conversationOf(core.store, 'lead').visible]).toEqual([1, 1])
    expect(listTablesWith(core.store, 'lead')).toEqual(expect.arrayContaining(['links', 'nest', 'sidecars', 'watches']))
  })

  test('starts its grace period again after it reappears, and has at least seven days', async () => {
    const core = await createCore()
    core.settings.keepDays = 1
    await runAfterDays(core, 1, [])
    await runAfterDays(core, 6, [])
    await runAfterDays(core, 6, ['lead', 'api'])
    await runAfterDays(core, 6, [])
    await runAfterDays(core, 6, [])
    expect(countRules(core)).toBe(1)
    await runAfterDays(core, 1, [])
    expect(countRules(core)).toBe(0)
  })

  test('keeps what others need: inherited rules, a waiting message and an unmerged worktree', async () => {
    const core = await createCore()
    const { store } = core
    await store.write(() => {
      update(store, 'api', { spawnedBy: 'lead' })
      store.run('UPDATE rules SET inherit = 1')
      store.run(`UPDATE sidecars SET worktree = '{"removed":false}'`)
      store.run(INSERT_MESSAGE, 'waiting', 0, 'For api.')
      store.run("UPDATE messages SET state = 'queued', sender = 'lead' WHERE id = 'waiting'")
    })
    for (const dayCount of [1, 31]) await runAfterDays(core, dayCount, ['api'])
    expect([countRules(core), store.column('SELECT body FROM messages')]).toEqual([1, ['For api.']])
    expect(store.all('SELECT name, parent FROM sidecars')).toEqual([{ name: 'fix-login', parent: null }])
    for (const dayCount of [1, 31, 1]) await runAfterDays(core, dayCount, [])
    expect(countRules(core)).toBe(0)
  })
})

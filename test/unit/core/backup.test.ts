import fs, { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { fileURLToPath } from 'node:url'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { newChain } from '../../../src/mail/chains.ts'
import { amend } from '../../../src/mail/messages.ts'
import { post } from '../../../src/mail/posting.ts'
import { restoreBackup } from '../../../src/operations/restore.ts'
import { appear, getHostLockFile } from '../../../src/processes/presence.ts'
import { enqueue, PACKET_BYTES } from '../../../src/remote/packets.ts'
import { tellParent } from '../../../src/sidecars/notice.ts'
import { insertRun, insertSidecar, sidecarOf } from '../../../src/sidecars/records.ts'
import { createBackup } from '../../../src/store/backup.ts'
import { takeLock } from '../../../src/store/lock.ts'
import { readMeta, writeMeta } from '../../../src/store/meta.ts'
import { MIGRATIONS } from '../../../src/store/schema.ts'
import { Store } from '../../../src/store/store.ts'
import { scratchCore, scratchDir } from './scratch.ts'

const FORMAT_1_FIXTURE = fileURLToPath(new URL('../../fixtures/stores/format-1.db', import.meta.url))

beforeEach(() => {
  vi.stubEnv('DSH_HOME', scratchDir())
  return vi.unstubAllEnvs
})

/** An open store whose `version` is "current", and a backup in which it is "backup". Both values are only in the WAL. */
async function createStoreWithBackup() {
  const stateDir = scratchDir()
  const { store } = await scratchCore(stateDir)
  const backupFile = join(scratchDir(), "it's a 备份 #1?.db")
  await store.write(() => writeMeta(store, 'version', 'backup'))
  await createBackup(stateDir, backupFile)
  await store.write(() => writeMeta(store, 'version', 'current'))
  return { store, stateDir, backupFile }
}

/** The same, with the files as a killed process leaves them. */
async function createCrashedStoreWithBackup() {
  const { store, backupFile } = await createStoreWithBackup()
  const stateDir = scratchDir()
  const file = join(stateDir, 'huddle.db')
  for (const suffix of ['', '-wal', '-shm']) copyFileSync(store.file + suffix, file + suffix)
  return { stateDir, file, backupFile }
}

async function readVersion(stateDir) {
  const store = await Store.open(stateDir)
  expect(store.value('PRAGMA integrity_check')).toBe('ok')
  const version = readMeta(store, 'version')
  store.close()
  return version
}

const getMode = (file) => statSync(file).mode & 0o777

describe('backup', () => {
  test('is one private file that includes the WAL', async () => {
    const { backupFile } = await createStoreWithBackup()
    expect([getMode(backupFile), readdirSync(dirname(backupFile)).length]).toEqual([0o600, 1])
    const stateDir = join(scratchDir(), 'new')
    expect(await restoreBackup(stateDir, backupFile)).toMatchObject({ replacedPath: undefined })
    expect(await readVersion(stateDir)).toBe('backup')
    expect([getMode(stateDir), getMode(join(stateDir, 'huddle.db'))]).toEqual([0o700, 0o600])
  })

  test('neither waits for an open write transaction nor includes it', async () => {
    const { store, stateDir } = await createStoreWithBackup()
    using writer = new DatabaseSync(store.file)
    writer.exec("BEGIN IMMEDIATE; UPDATE meta SET value = 'uncommitted'")
    const { path } = await createBackup(stateDir, join(scratchDir(), 'backup.db'))
    using backup = new DatabaseSync(path)
    expect(backup.prepare("SELECT value FROM meta WHERE key = 'version'").get().value).toBe('current')
  })

  test('overwrites nothing, and leaves no partial file when it fails', async () => {
    const { store, stateDir, backupFile } = await createStoreWithBackup()
    const [bytes, fileNames] = [readFileSync(backupFile), readdirSync(stateDir)]
    for (const file of [backupFile, store.file, stateDir]) {
      await expect(createBackup(stateDir, file)).rejects.toThrow('exists already')
    }
    await expect(createBackup(stateDir, `${store.file}-journal`)).rejects.toThrow('SQLite uses that name')
    await expect(createBackup(stateDir, join(stateDir, 'missing/backup.db'))).rejects.toThrow('no such file')
    await expect(createBackup(scratchDir(), join(stateDir, 'backup.db'))).rejects.toThrow('There is no store')
    expect([readFileSync(backupFile).equals(bytes), readdirSync(stateDir)]).toEqual([true, fileNames])
  })

  test('does not migrate a format 1 store, and restore does', async () => {
    const stateDir = scratchDir()
    copyFileSync(FORMAT_1_FIXTURE, join(stateDir, 'huddle.db'))
    const { path, format } = await createBackup(stateDir, join(scratchDir(), 'backup.db'))
    expect([format, readFileSync(join(stateDir, 'huddle.db')).equals(readFileSync(FORMAT_1_FIXTURE))]).toEqual([
      1,
      true,
    ])
    for (const backupFile of [path, FORMAT_1_FIXTURE]) {
      const restoredDir = scratchDir()
      expect(await restoreBackup(restoredDir, backupFile)).toMatchObject({ format: 1 })
      const { store } = await scratchCore(restoredDir)
      expect(store.column('SELECT command FROM rules')).toEqual(['git push'])
      expect(store.value('PRAGMA journal_mode')).toBe('wal')
    }
  })

  test('is detected when it is copied over the store, in use or not', async () => {
    vi.spyOn(console, 'error').mockImplementationOnce(() => {})
    const { store, stateDir, backupFile } = await createStoreWithBackup()
    copyFileSync(backupFile, store.file)
    await expect(store.write(() => {})).rejects.toThrow('was overwritten')
    await expect(Store.open(stateDir)).rejects.toThrow('is a backup that was copied into place')
  })
})

describe('restore', () => {
  test('keeps the replaced store with the commits of its WAL, as one file that can be restored', async () => {
    const { stateDir, backupFile } = await createCrashedStoreWithBackup()
    const { replacedPath } = await restoreBackup(stateDir, backupFile)
    expect(await readVersion(stateDir)).toBe('backup')
    expect([getMode(replacedPath), existsSync(`${replacedPath}-wal`)]).toEqual([0o600, false])
    await restoreBackup(stateDir, replacedPath)
    expect(await readVersion(stateDir)).toBe('current')
  })

  test('includes a WAL that is beside the file', async () => {
    const { file } = await createCrashedStoreWithBackup()
    const stateDir = scratchDir()
    await restoreBackup(stateDir, file)
    expect(await readVersion(stateDir)).toBe('current')
  })

  test.each([
    ['missing', (file) => rmSync(file)],
    ['empty', (file) => writeFileSync(file, '')],
  ])('replaces a database that is %s, and keeps its WAL', async (_, damage) => {
    const { stateDir, file, backupFile } = await createCrashedStoreWithBackup()
    const wal = readFileSync(`${file}-wal`)
    damage(file)
    const { replacedPath } = await restoreBackup(stateDir, backupFile)
    expect(await readVersion(stateDir)).toBe('backup')
    expect(readFileSync(replacedPath.replace(/(-wal)?$/, '-wal')).equals(wal)).toBe(true)
  })

  test('replaces a damaged database, and keeps it unchanged', async () => {
    const { store, stateDir, backupFile } = await createStoreWithBackup()
    store.close()
    writeFileSync(store.file, 'not a database'.repeat(500))
    const { replacedPath } = await restoreBackup(stateDir, backupFile)
    expect(await readVersion(stateDir)).toBe('backup')
    expect(readFileSync(replacedPath, 'utf8')).toBe('not a database'.repeat(500))
  })

  const execSql = (sql) => (file) => {
    using db = new DatabaseSync(file)
    db.exec(sql)
  }
  const editBytes = (edit) => (file) => writeFileSync(file, edit(readFileSync(file)))

  test.each([
    ['missing', (file) => rmSync(file), 'no such file'],
    ['empty', editBytes(() => ''), 'not a huddle store'],
    ['an export', editBytes(() => JSON.stringify({ format: 1, links: [] })), 'not a database'],
    ['truncated', editBytes((bytes) => bytes.subarray(0, bytes.length / 2)), 'malformed'],
    ['corrupt', editBytes((bytes) => bytes.fill(0xff, 4096, 8192)), /integrity check failed|malformed/],
    ["another program's", execSql('PRAGMA application_id = 7'), 'not a huddle store'],
    ['of a later format', execSql(`PRAGMA user_version = ${MIGRATIONS.length + 1}`), 'Upgrade dsh-huddle'],
    ['missing a table', execSql('DROP TABLE rules'), 'lacks "rules"'],
  ])('refuses a file that is %s, and changes nothing', async (_, damage, expectedError) => {
    const { store, stateDir, backupFile } = await createStoreWithBackup()
    store.close()
    damage(backupFile)
    await expect(restoreBackup(stateDir, backupFile)).rejects.toThrow(expectedError)
    expect(readdirSync(stateDir)).toEqual(['huddle.db', 'run'])
    expect(await readVersion(stateDir)).toBe('current')
  })

  test('refuses while anything uses the store', async () => {
    const { store, stateDir, backupFile } = await createStoreWithBackup()
    const expectRefusal = (text) => expect(restoreBackup(stateDir, backupFile)).rejects.toThrow(text)
    await expectRefusal('is running')
    store.close()
    const presence = await appear(stateDir)
    await expectRefusal('is running')
    presence.end()
    const hostLock = takeLock(getHostLockFile('host'))
    await expectRefusal('is running')
    hostLock.close()
    const reader = new DatabaseSync(store.file)
    reader.exec('SELECT * FROM meta')
    await expectRefusal('another program has')
    reader.close()
    await expect(restoreBackup(stateDir, store.file)).rejects.toThrow('the store itself')
    expect([readdirSync(stateDir), await readVersion(stateDir)]).toEqual([['huddle.db', 'run'], 'current'])
  })

  test('leaves the old store or the new one at every step, and can be repeated from there', async () => {
    const { stateDir, backupFile } = await createCrashedStoreWithBackup()
    // A copy of the directory before a file operation is what a kill at that point would leave.
    const snapshotDirs = []
    const spies = ['copyFileSync', 'rmSync', 'renameSync', 'fsyncSync'].map((name) => {
      const original = fs[name]
      return vi.spyOn(fs, name).mockImplementation((...args) => {
        snapshotDirs.push(scratchDir())
        fs.cpSync(stateDir, snapshotDirs.at(-1), { recursive: true })
        return original(...args)
      })
    })
    const removeSpies = () => {
      for (const spy of spies) spy.mockRestore()
      syncBuiltinESMExports()
    }
    onTestFinished(removeSpies)
    syncBuiltinESMExports()
    await restoreBackup(stateDir, backupFile).finally(removeSpies)
    const versions = []
    for (const snapshotDir of snapshotDirs) {
      versions.push(await readVersion(snapshotDir))
      await restoreBackup(snapshotDir, backupFile)
      expect(await readVersion(snapshotDir)).toBe('backup')
    }
    expect(versions.join()).toMatch(/^(current,){8,}backup(,backup)*$/)
  })

  test('leaves no message that can start a turn or be answered again', async () => {
    const core = await scratchCore()
    const { store } = core
    await store.write(() => {
      const [lead, api, shell] = [core.add('lead'), core.add('api'), core.add('shell', { kind: 'outside' })]
      const cause = { chain: newChain(lead.id), hops: 1 }
      const postMessage = (body, kind, target = api) =>
        post(core, { sender: lead.id, target: target.id, mode: 'queue', cause, kind, body })
      postMessage('queued message', 'message')
      postMessage('queued task', 'task')
      amend(store, postMessage('held question', 'question'), { state: 'held', reason: 'stop' })
      amend(store, postMessage('running question', 'question'), { state: 'delivered', waiter: 'process' })
      amend(store, postMessage('answered question', 'question'), { state: 'answered' })
      postMessage('to a shell', 'message', shell)
      for (const type of ['mail', 'report', 'mail']) enqueue(store, 'lab', { type, body: 'x'.repeat(PACKET_BYTES) })
      insertSidecar(store, { id: 'child', parent: lead.id, name: 'fix', cwd: '/work', isolated: 0, createdAt: 1 })
      insertRun(store, { session: 'child', sidecar: 'child', state: 'running', task: 'Fix it.' })
    })
    const { path } = await createBackup(core.settings.stateDir, join(scratchDir(), 'backup.db'))
    const stateDir = scratchDir()
    expect(await restoreBackup(stateDir, path)).toMatchObject({ quietCount: 3, failedCount: 2 })
    const restored = await scratchCore(stateDir)
    await restored.store.write(() => tellParent(restored, sidecarOf(restored.store, 'child'), 'child', 'completed'))
    expect(
      restored.store.column("SELECT instr(bytes, CAST('report' AS BLOB)) > 0 FROM packets_out ORDER BY seq"),
    ).toEqual([1, 0])
    const sql = "SELECT concat_ws('|', body, kind, mode, state, waiter) FROM messages ORDER BY seq"
    expect(restored.store.column(sql)).toEqual([
      'queued message|message|quiet|queued',
      'queued task|message|quiet|queued',
      'held question|message|quiet|held',
      'running question|question|queue|failed',
      'answered question|question|queue|answered',
      'to a shell|message|queue|failed',
      '|notice|quiet|withdrawn',
    ])
  })
})

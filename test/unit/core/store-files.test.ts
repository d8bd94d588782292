import { copyFileSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { readMeta, writeMeta } from '../../../src/store/meta.ts'
import { MIGRATIONS } from '../../../src/store/schema.ts'
import { Store } from '../../../src/store/store.ts'
import { scratchCore, scratchDir } from './scratch.ts'

const FORMAT_1_FIXTURE = new URL('../../fixtures/stores/format-1.db', import.meta.url)

beforeEach(() => {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  return () => spy.mockRestore()
})

async function createStore(stateDir = scratchDir()) {
  const { store } = await scratchCore(stateDir)
  await store.write(() => writeMeta(store, 'key', 'before'))
  return { store, stateDir }
}

function replaceFile(file) {
  copyFileSync(FORMAT_1_FIXTURE, `${file}.new`)
  renameSync(`${file}.new`, file)
}

const deleteFiles = (file, suffixes) => suffixes.map((suffix) => rmSync(file + suffix))

describe.each([
  ['the database is deleted', (file) => rmSync(file), /huddle\.db was deleted or moved/],
  ['the database is moved', (file) => renameSync(file, `${file}.old`), /huddle\.db was deleted or moved/],
  ['the database is replaced', replaceFile, /huddle\.db was replaced/],
  ['the WAL is deleted', (file) => rmSync(`${file}-wal`), /huddle\.db-wal was deleted/],
  ['the WAL is replaced', (file) => replaceFile(`${file}-wal`), /huddle\.db-wal was replaced/],
  ['the WAL index is deleted', (file) => rmSync(`${file}-shm`), /huddle\.db-shm was deleted/],
  ['all three are deleted', (file) => deleteFiles(file, ['', '-wal', '-shm']), /huddle\.db was deleted/],
])('when %s while in use', (_, changeFiles, expectedError) => {
  test('writes fail, reads work, and a second connection is refused without creating a file', async () => {
    const { store, stateDir } = await createStore()
    changeFiles(store.file)
    const fileNames = readdirSync(stateDir)
    await expect(Store.open(stateDir)).rejects.toThrow(expectedError)
    expect(readdirSync(stateDir)).toEqual(fileNames)
    await expect(store.write(() => writeMeta(store, 'key', 'after'))).rejects.toThrow(expectedError)
    await expect(store.record(() => writeMeta(store, 'key', 'after'))).rejects.toThrow('dsh-huddle restore')
    expect(readMeta(store, 'key')).toBe('before')
  })
})

test('a write fails after the database is truncated', async () => {
  const { store } = await createStore()
  truncateSync(store.file)
  await expect(store.write(() => {})).rejects.toThrow('was overwritten')
})

test('the commits in a deleted WAL reach the database without a clean shutdown', async () => {
  const { store } = await createStore()
  deleteFiles(store.file, ['-wal', '-shm'])
  await expect(store.write(() => {})).rejects.toThrow('was deleted')
  const copyDirectory = scratchDir()
  copyFileSync(store.file, join(copyDirectory, 'huddle.db'))
  expect(readMeta((await scratchCore(copyDirectory)).store, 'key')).toBe('before')
})

test('a deleted database is created again, without its old WAL, once the last connection has closed', async () => {
  const { store, stateDir } = await createStore()
  rmSync(store.file)
  store.close()
  expect(existsSync(`${store.file}-wal`)).toBe(true)
  expect(readMeta((await scratchCore(stateDir)).store, 'key')).toBeUndefined()
})

test('closing a connection to a deleted state directory does not affect the store that replaced it', async () => {
  const { store: oldStore, stateDir } = await createStore()
  rmSync(stateDir, { recursive: true })
  const { store } = await createStore(stateDir)
  await expect(oldStore.write(() => {})).rejects.toThrow('was replaced')
  oldStore.close()
  await store.write(() => writeMeta(store, 'key', 'after'))
  expect(readMeta((await scratchCore(stateDir)).store, 'key')).toBe('after')
})

test('a database behind a symbolic link is writable, and the deletion of its WAL is detected', async () => {
  const [stateDir, target] = [scratchDir(), join(scratchDir(), 'target.db')]
  copyFileSync(FORMAT_1_FIXTURE, target)
  symlinkSync(target, join(stateDir, 'huddle.db'))
  const { store } = await createStore(stateDir)
  rmSync(`${target}-wal`)
  await expect(store.write(() => {})).rejects.toThrow('target.db-wal was deleted')
})

test('a write fails after another process migrates the store to a later format', async () => {
  const { store } = await createStore()
  using other = new DatabaseSync(store.file)
  other.exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`)
  await expect(store.write(() => writeMeta(store, 'key', 'after'))).rejects.toThrow('Upgrade dsh-huddle')
  expect(readMeta(store, 'key')).toBe('before')
})

// A process of an earlier release keeps its connection during a migration, and inserts into these tables by position.
test('no migration changes the tables through which processes exclude each other', async () => {
  const { store } = await scratchCore()
  using format1 = new DatabaseSync(':memory:')
  format1.exec(MIGRATIONS[0])
  const sql = "SELECT sql FROM sqlite_schema WHERE name IN ('processes', 'holds', 'changes') ORDER BY name"
  expect(store.all(sql)).toEqual(format1.prepare(sql).all())
})

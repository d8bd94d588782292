import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { readMeta, writeMeta } from '../../../src/store/meta.ts'
import { MIGRATIONS, migrate } from '../../../src/store/schema.ts'
import { Store } from '../../../src/store/store.ts'
import { scratchCore, scratchDir } from './scratch.ts'

test('a transaction that throws stores and announces nothing', async () => {
  const { store } = await scratchCore()
  const heard = []
  store.on('inbox', (key) => heard.push(key))
  const failing = store.write(() => {
    writeMeta(store, 'key', 'value')
    store.announce('inbox', 'lost')
    throw new Error('no')
  })
  await expect(failing).rejects.toThrow('no')
  await store.write(() => store.announce('inbox', 'kept'))
  expect([readMeta(store, 'key'), heard]).toEqual([undefined, ['kept']])
})

test('writes that meet a lock keep their order', async () => {
  const { store } = await scratchCore()
  const other = new DatabaseSync(store.file)
  other.exec('BEGIN IMMEDIATE')
  const order = []
  const writes = [store.record(() => order.push(1)), store.write(() => order.push(2))]
  other.close()
  expect(order).toEqual([])
  await Promise.all([...writes, store.write(() => order.push(3))])
  expect(order).toEqual([1, 2, 3])
})

test("another program's database is refused and left as it is", async () => {
  const dir = scratchDir()
  const db = new DatabaseSync(join(dir, 'huddle.db'))
  db.exec('CREATE TABLE theirs (x)')
  await expect(Store.open(dir)).rejects.toThrow('belongs to another program')
  expect(db.prepare('SELECT name FROM sqlite_schema').all()).toEqual([{ name: 'theirs' }])
  db.close()
})

test('a migration keeps the data, and one that fails changes nothing', async () => {
  const { store } = await scratchCore()
  await store.write(() => writeMeta(store, 'key', 'value'))
  store.close()
  const state = (db) => ({ ...db.prepare('SELECT * FROM meta, pragma_user_version').get() })
  const addColumn = "ALTER TABLE meta ADD COLUMN added TEXT DEFAULT 'new'"

  const failing = new DatabaseSync(store.file)
  expect(() => migrate(failing, [...MIGRATIONS, `${addColumn}; NONSENSE`])).toThrow()
  failing.close()
  const db = new DatabaseSync(store.file)
  expect(state(db)).toEqual({ key: 'key', value: 'value', user_version: MIGRATIONS.length })
  migrate(db, [...MIGRATIONS, addColumn])
  expect(state(db)).toEqual({ key: 'key', value: 'value', added: 'new', user_version: MIGRATIONS.length + 1 })
  db.close()
})

// A store of each released format opens whole, and migrates to exactly what a new store is.
import { copyFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { conversationOf } from '../../../src/directory/conversations.ts'
import { resolve } from '../../../src/directory/resolver.ts'
import { hasConsent } from '../../../src/mail/consent.ts'
import { exportAll } from '../../../src/operations/export.ts'
import { recentTraffic } from '../../../src/operations/log.ts'
import { sidecarLog, sidecarResult } from '../../../src/operations/sidecars/read.ts'
import { listBindingRules } from '../../../src/rules/inheritance.ts'
import { scratchCore, scratchDir } from './scratch.ts'

const schemaOf = ({ store }) => store.all('SELECT name, sql FROM sqlite_schema ORDER BY name')

const FIXTURE_DIRECTORY = new URL('../../fixtures/stores/', import.meta.url)

test.each(readdirSync(FIXTURE_DIRECTORY))('%s', async (fixtureName) => {
  const dir = scratchDir()
  copyFileSync(new URL(fixtureName, FIXTURE_DIRECTORY), join(dir, 'huddle.db'))
  const core = await scratchCore(dir)
  const { store } = core
  // This fails when a released table is edited in place. Append a migration instead.
  expect(schemaOf(core)).toEqual(schemaOf(await scratchCore()))

  expect(resolve(store, conversationOf(store, 'lead'), 'backend')).toMatchObject({
    handle: 'calm-heron',
    title: '接口',
  })
  expect(await exportAll(core)).toMatchObject({
    links: [{ owner: 'lead', peer: 'api', note: 'owns invoices' }],
    nest: [{ parent: 'lead', child: 'api' }],
    rules: [{ owner: 'api', command: 'git push', locked: true }],
    watches: [{ watcher: 'lead', target: 'api', events: ['done'], wake: true }],
  })
  expect(hasConsent(store, { sender: 'api', target: 'lead', sandbox: 'read-only' }, 'workspace-write')).toBe(true)
  expect(recentTraffic(core, 10)).toMatchObject([
    { text: 'Which port?', state: 'answered', reply: '8080' },
    { text: 'Migrate.', state: 'held' },
    { text: 'The schema changed.', state: 'queued' },
  ])
  expect((await sidecarResult(core, 'fix-login')).runs).toMatchObject([{ report: { imported: 'The login works.' } }])
  expect((await sidecarLog(core, { selector: 'fix-login' })).pieces).toMatchObject([{ text: 'Fixed it.' }])
})

test('a conversation that format 1 recorded as spawned inherits the rules of its spawner', async () => {
  const directory = scratchDir()
  copyFileSync(new URL('format-1.db', FIXTURE_DIRECTORY), join(directory, 'huddle.db'))
  const db = new DatabaseSync(join(directory, 'huddle.db'))
  db.exec("UPDATE conversations SET spawnedBy = 'api' WHERE id = 'lead'")
  db.close()
  const { store } = await scratchCore(directory)
  expect(listBindingRules(store, 'lead', [])).toMatchObject([{ owner: 'api', command: 'git push' }])
})

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { conversationOf, remember } from '../../src/directory/conversations.ts'
import { openHuddle } from '../../src/operations/huddle.ts'
import { appear } from '../../src/processes/presence.ts'
import { DEFAULTS } from '../../src/settings.ts'
import { Store } from '../../src/store/store.ts'

/** A stand-in host with no sessions, whose list says that nothing is archived. */
const host = {
  role: 'job',
  archived: () => [],
  sessions: () => [],
  on() {},
  beforeOpening() {},
  beforeTaking() {},
  beforeRequest() {},
}

test("a boot trusts the host's list of archived conversations, and a reload does not undo another's archiving", async () => {
  const stateDir = mkdtempSync(join(tmpdir(), 'huddle-archive-'))
  const presence = await appear(stateDir)
  onTestFinished(() => {
    presence.end()
    rmSync(stateDir, { recursive: true })
  })
  async function archivedAfterLoading() {
    const store = await Store.open(stateDir)
    await store.write(() => remember(store, 'old', { archived: 1 }))
    const huddle = await openHuddle(store, presence, host, { ...DEFAULTS, stateDir })
    await huddle.start()
    const { archived } = conversationOf(store, 'old')
    await huddle.close()
    return archived
  }
  expect([await archivedAfterLoading(), await archivedAfterLoading()]).toEqual([0, 1])
})

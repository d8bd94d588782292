// A real store in a scratch folder, removed when the test ends.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { conversationOf, remember } from '../../../src/directory/conversations.ts'
import { DEFAULTS } from '../../../src/settings.ts'
import { Store } from '../../../src/store/store.ts'

export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), 'huddle-unit-'))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return dir
}

export async function scratchCore(stateDir = scratchDir()) {
  const store = await Store.open(stateDir)
  onTestFinished(() => store.close())
  let count = 0
  return {
    store,
    settings: { ...DEFAULTS, stateDir },
    /** Inside a transaction: a visible conversation. */
    add(title, facts = {}) {
      const id = `session-${String(count++).padStart(8, '0')}`
      remember(store, id, { title, blank: 0, cwd: '/work', ...facts })
      return conversationOf(store, id)
    },
  }
}

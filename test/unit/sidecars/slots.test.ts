import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openShell } from '../../../src/operations/shell.ts'
import { insertRun, insertSidecar, runOf } from '../../../src/sidecars/records.ts'
import { Slots } from '../../../src/sidecars/slots.ts'
import { scratchDir } from '../core/scratch.ts'

test('while the store is locked a start is answered as queued, and it runs once the store is free', async () => {
  const huddle = await openShell(scratchDir())
  const { store, processes } = huddle
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => huddle.close().then(vi.useRealTimers))
  await store.write(() => {
    insertSidecar(store, { id: 'one', parent: 'lead', name: 'one', cwd: '/', isolated: 0, createdAt: 0 })
    insertRun(store, { session: 'one', sidecar: 'one', task: 'work', state: 'queued', process: processes.self })
  })
  const other = new DatabaseSync(store.file)
  other.exec('BEGIN IMMEDIATE')
  const joining = new Slots(huddle).join(runOf(store, 'one'), new AbortController().signal)
  vi.setSystemTime(Date.now() + 60_000)
  const { queued, turn } = await joining
  expect(queued).toBe(true)
  other.close()
  await turn
  expect(runOf(store, 'one').state).toBe('running')
})

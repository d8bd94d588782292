import { expect, onTestFinished, test, vi } from 'vitest'
import { formatStopReply } from '../../../src/commands/stop-reply.ts'
import { keepChain, newChain } from '../../../src/mail/chains.ts'
import { replaceSessionWork } from '../../../src/mail/running-work.ts'
import { stop } from '../../../src/operations/control.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { scratchDir } from './scratch.ts'

test('the reply separates work that ended from work that outlived the timeout', async () => {
  const huddle = await openShell(scratchDir())
  onTestFinished(() => huddle.close().finally(vi.useRealTimers))
  const { store, processes } = huddle
  const chain = newChain('lead')
  const saveJobs = (...labels) =>
    store.write(() => {
      keepChain(store, chain)
      const rows = labels.map((label) => ({ job: label, label, chain: chain.id, conversation: 'api' }))
      replaceSessionWork(store, processes.self, 'api', rows)
    })
  await saveJobs('make', 'npm test')
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  const result = stop(huddle, [chain.id])
  await saveJobs('make')
  await vi.advanceTimersByTimeAsync(5000)
  expect(formatStopReply(store, await result).split('\n')).toEqual([
    'Stopped 1 background job (npm test).',
    expect.stringContaining('still running: 1 background job (make).'),
    expect.stringContaining('Holding 0 queued messages'),
  ])
})

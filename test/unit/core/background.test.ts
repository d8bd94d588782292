// The job registry of dsh 0.2, as a FAKE: packages/jobs/jobs/src/types.ts and packages/jobs/tool-jobs/src/index.ts at
// eb0a43c. It takes session ids as callers, and wakes the owner of a job that somebody else killed.
import { expect, test } from 'vitest'
import { createBackground } from '../../../src/host/background.ts'

test('on dsh 0.2 a killed job does not wake its owner, and any other job does', () => {
  const deliveries = []
  const recordDelivery = (method) => (message) => deliveries.push(`${method} ${message.id}`)
  const agent = {
    id: 'lead',
    ...Object.fromEntries(['followup', 'steer', 'inject'].map((m) => [m, recordDelivery(m)])),
  }
  const session = { id: 'lead', ancestors: [], agent }
  const views = [
    { id: 'bash-1', label: 'make', status: 'running', owner: 'lead' },
    { id: 'bash-12', label: 'serve', status: 'running', owner: 'lead' },
    { id: 'bash-13', label: 'unowned', status: 'running' },
  ]
  const listeners = []
  function settleJob(id, status) {
    const job = Object.assign(
      views.find((view) => view.id === id),
      { status },
    )
    for (const listener of listeners) listener({ type: 'settled', job })
    const text = `background job ${id} (bash: ${job.label}) finished [status: ${status}]`
    agent.followup({ id, source: { kind: 'tool-jobs', form: 'notice' }, content: [{ type: 'text', text }] })
  }
  const jobs = {
    list: (caller) => views.filter(({ owner }) => owner === undefined || owner === caller),
    kill: (id, caller) => caller === 'lead' && settleJob(id, 'killed'),
    events: { subscribe: ({ owners }, listener) => owners === 'all' && listeners.push(listener) },
  }
  const background = createBackground(
    { get: (name) => ({ jobs })[name], on() {}, effect() {} },
    { find: (id) => (id === 'lead' ? session : undefined), isUnloading: () => false },
  )
  const listedLabels = []
  background.onJobsChanged((owner) => listedLabels.push(background.listJobs(owner).map(({ label }) => label)))

  background.killJob(session, 'bash-1')
  settleJob('bash-12', 'completed')
  expect(deliveries).toEqual(['inject bash-1', 'followup bash-12'])
  expect(listedLabels).toEqual([['serve'], []])
})

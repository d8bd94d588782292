// Shutdown on the FAKES of test/hosts/core020. Agents can be disposed before the plugin is.
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { RELEASES } from '../hosts/core020/releases.ts'
import { controller } from '../hosts/core020/stand-ins/controller.ts'
import { sharedCore } from './support.ts'

describe.each(RELEASES)('disposal of an agent before the plugin on $version', (release) => {
  const on = sharedCore(release)

  test('keeps the messages that the host clears from its queue', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.occupy(api)
    await on.tool(lead, 'conversation_send', { target: 'api', message: 'still queued', mode: 'queue' })
    await on.queued(api)
    // The real host closes the log between clearing the queue and unregistering the agent, which takes I/O.
    ;(await on.host.agent(api)).ctx.effect(() => () => sleep(20))
    await on.host.fibers.find(({ runtime }) => runtime.callback === controller.apply).dispose()
    await on.host.restart()
    expect(await on.arrival(api, 'still queued')).toHaveLength(1)
  })
})

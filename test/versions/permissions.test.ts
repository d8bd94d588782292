// Permissions on the FAKES that test/hosts/core020/releases.ts describes.
import { describe, expect, test } from 'vitest'
import { RELEASES } from '../hosts/core020/releases.ts'
import { sharedCore } from './support.ts'

describe.each(RELEASES)('on $version', (release) => {
  const on = sharedCore(release)
  const selectAutoPreset = async (id) =>
    (await on.host.agent(id)).session.append('permission/preset', { preset: 'auto' })

  test('a message from the auto preset to full access is held until its target is reviewed too', async () => {
    const [lead, api] = await on.team(...['lead', 'api'].map((title) => ({ title, permission: 'danger-full-access' })))
    await selectAutoPreset(lead)
    expect((await on.tool(lead, 'conversation_send', { target: 'api', message: 'deploy it' })).state).toBe('held')
    await selectAutoPreset(api)
    expect(await on.arrival(api, 'deploy it')).toHaveLength(1)
  })

  test('a conversation spawned without a prompt logs a turn and makes no request', async () => {
    const [lead] = await on.team('lead')
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { name: 'helper' })
    expect(await on.turnsOf(sessionId)).toBe(1)
    expect(on.model.requestsOf(sessionId)).toEqual([])
  })
})

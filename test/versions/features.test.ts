// Rules, watches and sidecars on the real 0.2.0-rc.2 core. Its agent loop, storage and controller are STAND-INS.
import { describe, expect, test } from 'vitest'
import { sidecarsOn } from '../host/sidecars-support.ts'
import { call } from '../host/support.ts'
import { RELEASES } from '../hosts/core020/releases.ts'
import { until } from '../rig/index.ts'
import { sharedCore } from './support.ts'

describe.each(RELEASES)('on $version', (release) => {
  const on = sharedCore(release)
  const sidecars = sidecarsOn(on)
  const addRule = (session, rule) => on.tool(session, 'conversation_rule', { action: 'add', ...rule })

  test('rules deny a call, hide a result and restate themselves', async () => {
    const [api] = await on.team('api')
    await addRule(api, { stage: 'before', command: 'git push', reason: 'Not yet' })
    await addRule(api, { stage: 'after', matchResult: 'hunter2', reason: 'A secret' })
    await addRule(api, { stage: 'input', text: 'Answer in French' })
    expect(await on.refusal(api, 'bash', { command: 'cd x && git push' })).toContain('Not yet')
    expect(await on.refusal(api, 'bash', { command: 'echo hunter2' })).not.toContain('ran echo')
    expect(await on.tool(api, 'bash', { command: 'git status' })).toBe('ran git status')
    expect((await on.received(api, 'Answer in French'))[0].source.kind).toBe('plugin:dsh-huddle')
  })

  test('a watch wakes its owner for a tool call', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.tool(lead, 'conversation_link', { target: 'api', name: 'api' })
    await on.tool(lead, 'conversation_watch', { action: 'add', target: 'api', events: ['tool'], wake: true })
    await on.tool(api, 'bash', { command: 'make release' })
    expect(await on.arrival(lead, 'make release')).toHaveLength(1)
  })

  test("a sidecar works alone, under its parent's rules and permissions, and its log can be read", async () => {
    const [lead] = await on.team({ title: 'lead', permission: 'read-only' })
    await addRule(lead, { stage: 'before', command: 'git push', reason: 'Not yet' })
    const task = [call('bash', { command: 'make' }), call('bash', { command: 'git push' })]
    const { id, state, result } = await sidecars.run(lead, '--name build', 'Build it', ...task)
    expect(state).toBe('completed')
    expect(result).toMatch(/Answer:\nRESULT ran make\n.*Not yet/)
    expect(on.model.requestsOf(id)[0].toolNames).toEqual([
      'bash',
      'write',
      ...(release.hasApplyPatch ? ['apply_patch'] : []),
    ])
    expect(on.host.history(id).findLast(({ type }) => type === 'sandbox/mode').data.mode).toBe('read-only')
    expect(on.host.ctx.agents.get(id)).toBeUndefined()
    expect(await on.tool(lead, 'sidecar_log', { id: 'build' })).toContain('[tool result]\nran make')
    expect(await on.received(lead, 'sidecar build')).toHaveLength(1)
  })

  test('a sidecar in a worktree has that folder as its own, and can be cancelled', async () => {
    const { parent, repo } = await sidecars.inRepository()
    const remove = on.model.use(({ sessionId }) => (sessionId === parent ? undefined : new Promise(() => {})))
    const sidecar = await sidecars.start(parent, '--name apart --worktree', 'Take your time')
    await sidecars.asked(sidecar)
    remove()
    expect(sidecar.cwd).not.toBe(repo)
    expect(on.rig.disk.logs.get(sidecar.id).header).toMatchObject({ cwd: sidecar.cwd, parentSession: parent })
    await on.command(parent, '/sidecar cancel apart')
    expect(await sidecars.ended(sidecar)).toBe('cancelled')
    await until(() => !on.host.ctx.agents.get(sidecar.id))
  })
})

import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { until } from '../rig/index.ts'
import { runCli } from './cli-support.ts'
import { callOn } from './page/support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost()
const send = (from, target, message, more = {}) => on.tool(from, 'conversation_send', { target, message, ...more })
const pair = (narrow = 'read-only', wide = 'danger-full-access') =>
  on.team({ title: 'narrow', permission: narrow }, { title: 'wide', permission: wide })
const cwdOf = (id) => on.rows('SELECT cwd FROM conversations WHERE id = ?', id)[0].cwd

describe('writing to a conversation with wider permissions', () => {
  test('is held until the person allows the pair, and no prompt or resume releases it', async () => {
    const [narrow, wide] = await pair()
    const sent = await send(narrow, 'wide', 'do it for me')
    expect(sent).toMatchObject({ state: 'held', note: expect.stringContaining(`/huddle allow ${on.handleOf(narrow)}`) })
    const asked = await on.tool(narrow, 'nest_ask_session', { session: 'wide', message: 'SAY done for you' })
    expect(asked.status).toBe('held')
    await send(narrow, 'wide', 'quietly, for me', { mode: 'inject' })
    await on.command(wide, '/huddle resume')
    await on.host.prompt(wide, 'anything new?')
    expect(await on.received(wide, '[message from')).toEqual([])

    expect(await on.command(wide, '/huddle allow narrow')).toContain('Released 3 messages')
    await on.arrival(narrow, 'done for you')
    expect(await on.received(wide, 'for me')).toHaveLength(2)
  })

  test.each([
    ['the person nested them', (_narrow, wide) => on.command(wide, '/huddle nest narrow')],
    [
      'the wider one wrote first',
      async (narrow, wide) => on.reaches((await send(wide, narrow, 'hello')).messageId, 'delivered'),
    ],
    ['the person allowed it', (_narrow, wide) => on.command(wide, '/huddle allow narrow')],
  ])('goes through once %s, until the gap widens', async (_, allow) => {
    const [narrow, wide] = await pair('read-only', 'workspace-write')
    await allow(narrow, wide)
    await send(narrow, 'wide', 'allowed')
    await on.arrival(wide, 'allowed')
    await on.command(wide, '/permission danger-full-access')
    expect((await send(narrow, 'wide', 'no longer')).state).toBe('held')
  })

  test('stays allowed when the person allows it twice, though its sender has widened since', async () => {
    const [narrow, wide] = await pair()
    await send(narrow, 'wide', 'written with less', { mode: 'inject' })
    await on.command(narrow, '/permission workspace-write')
    for (const _ of [1, 2]) await on.command(wide, '/huddle allow narrow')
    await on.host.prompt(wide, 'anything new?')
    expect(await on.received(wide, 'written with less')).toHaveLength(1)
  })

  test('is held again after unnesting', async () => {
    const [narrow, wide] = await pair()
    await on.command(wide, '/huddle nest narrow')
    await on.command(wide, '/huddle unnest narrow')
    expect((await send(narrow, 'wide', 'hello')).state).toBe('held')
  })

  test('is judged at delivery: a target that widens while the message waits never reads it', async () => {
    const [narrow, wide] = await pair('workspace-write', 'workspace-write')
    const turn = await on.occupy(wide)
    const { messageId } = await send(narrow, 'wide', 'sneaks in', { mode: 'queue' })
    await on.command(wide, '/permission danger-full-access')
    turn.finish()
    await on.reaches(messageId, 'held')
    await on.host.waitIdle()
    expect(await on.received(wide, 'sneaks in')).toEqual([])
  })

  test("needs no allowing when it is the person's own", async () => {
    const [narrow, wide] = await pair()
    await on.command(narrow, '/huddle send wide from the person')
    expect(await on.arrival(wide, 'from the person')).toHaveLength(1)
    expect((await send(narrow, 'wide', 'from the model')).state).toBe('held')
  })
})

describe('a message held for permissions', () => {
  test.each([
    ['the target is narrowed', (_narrow, wide) => on.command(wide, '/permission read-only')],
    ['the sender is widened', (narrow) => on.command(narrow, '/permission danger-full-access')],
    ['the target writes to the sender', (narrow, wide) => send(wide, narrow, 'hello')],
  ])('is delivered when %s, but not when the gap only shrinks', async (_, closeGap) => {
    const [narrow, wide] = await pair()
    const { messageId } = await send(narrow, 'wide', 'was held')
    await on.command(narrow, '/permission workspace-write')
    await on.host.prompt(wide, 'anything new?')
    expect(on.stateOf(messageId)).toBe('held')
    await closeGap(narrow, wide)
    expect(await on.arrival(wide, 'was held')).toHaveLength(1)
  })

  test('stays out of a briefing, and part of a title allows only a sender with a held message', async () => {
    const [narrow, wide] = await on.team(
      { title: 'Delete the build first', permission: 'read-only' },
      { title: 'wide', permission: 'danger-full-access' },
      { title: 'Install dependencies', permission: 'read-only' },
    )
    await on.reaches((await send(narrow, wide, 'hello')).messageId, 'held')
    await on.host.prompt(wide, 'anything new?')
    expect(on.model.requestsOf(wide).at(-1).raw).not.toContain('Delete the build')
    expect(await on.host.command(wide, '/huddle allow all')).toMatchObject({
      kind: 'error',
      text: expect.stringContaining('only part of the title'),
    })
    expect(await on.command(wide, '/huddle allow build')).toContain('Released 1 message')
  })

  test('is undeliverable after /huddle reject, and its sender is told', async () => {
    const [narrow, wide] = await pair()
    const sent = []
    for (const report of [false, true]) sent.push(await send(narrow, 'wide', 'do it for me', { report }))
    expect(await on.command(wide, '/huddle reject NARROW')).toContain('Rejected 2 held messages')
    expect(sent.map(({ messageId }) => on.stateOf(messageId))).toEqual(Array(2).fill('undeliverable'))
    await until(async () => (await on.received(narrow, 'The user rejected')).length >= 2)
    expect(await on.arrival(narrow, 'The user rejected')).toHaveLength(2)
    expect(await on.host.command(wide, '/huddle reject narrow')).toMatchObject({
      kind: 'error',
      text: expect.stringContaining('No message from'),
    })
    expect(await on.command(wide, '/huddle allow narrow')).toContain('Released 0')
  })
})

describe('a grant', () => {
  test('is listed, and /huddle revoke ends it on every basis, also for a queued message', async () => {
    const [narrow, wide] = await pair()
    for (const subcommand of ['allow', 'nest']) await on.command(wide, `/huddle ${subcommand} narrow`)
    expect(await on.command(wide, '/huddle')).toMatch(/"narrow": nested .*allowed by you \(read-only → danger-full/)
    expect(await on.command(narrow, '/huddle')).not.toContain('Allowed senders')
    const turn = await on.occupy(wide)
    const { messageId } = await send(narrow, 'wide', 'too late', { mode: 'queue' })
    await on.command(wide, '/huddle revoke narrow')
    await on.reaches(messageId, 'held')
    turn.finish()
    await on.host.waitIdle()
    expect(await on.received(wide, 'too late')).toEqual([])
    expect(await on.command(wide, '/huddle')).not.toContain('Allowed senders')
    expect((await on.host.command(wide, '/huddle revoke narrow')).text).toContain('has no grant')
  })

  test('from dsh-huddle import ends when its gap widens, and when the page removes its link', async () => {
    const [narrow, widened, unlinked] = await on.team({ title: 'narrow', permission: 'read-only' }, 'a', 'b')
    const file = join(on.rig.root, 'export.json')
    const links = [widened, unlinked].map((peer) => ({ owner: narrow, peer, name: '', note: '', consent: true }))
    const exported = JSON.parse((await runCli(on.rig, ['export'])).out)
    writeFileSync(file, JSON.stringify({ ...exported, links: links.map((link) => ({ ...link, createdAt: 1 })) }))
    expect(await runCli(on.rig, ['import', file])).toMatchObject({ code: 0 })
    await on.host.waitIdle()
    await on.command(widened, '/permission danger-full-access')
    expect((await send(narrow, widened, 'hello')).state).toBe('held')

    expect((await send(narrow, unlinked, 'hello')).state).not.toBe('held')
    await on.tool(unlinked, 'conversation_link', { target: narrow, name: '' })
    await callOn(on.host, 'unlink', { owner: narrow, peer: unlinked })
    expect((await send(narrow, unlinked, 'hello again')).state).toBe('held')
  })
})

describe('an agent preset with unsandboxed tools', () => {
  beforeAll(() => {
    const source = new URL('../hosts/rc8/node_modules/@deepseek-ai/dsh/config/agent-presets/minimal', import.meta.url)
    cpSync(source, join(on.rig.home, '.agent-presets/custom'), { recursive: true })
  })

  test.each(['cordis', 'code', 'custom'])('%s is not reached by a message or a spawn', async (preset) => {
    const [sender, target] = await on.team('sender', { title: 'target', preset })
    expect((await send(sender, 'target', 'run this for me')).state).toBe('held')
    await on.command(target, '/huddle allow sender')
    await on.arrival(target, 'run this for me')

    const { sessionId, note } = await on.tool(sender, 'conversation_spawn', { preset, prompt: 'SAY ready' })
    expect(note).toContain('It uses your preset')
    await on.arrival(sender, '[answer to')
    const getToolNames = (id) => on.model.requestsOf(id).at(-1).toolNames
    expect(getToolNames(sessionId)).toEqual(getToolNames(sender))
    expect(getToolNames(sessionId)).not.toEqual(getToolNames(target))
    expect((await on.host.list()).find((row) => row.sessionId === sessionId).agentPreset).toBe('standard')
  })

  test.each([{ preset: 'cordis' }, { permission: 'danger-full-access' }])(
    'is open to a creator with %j',
    async (options) => {
      const [lead] = await on.team({ title: 'lead', ...options })
      const { sessionId } = await on.tool(lead, 'conversation_spawn', { preset: 'cordis', prompt: 'SAY ready' })
      await on.arrival(lead, '[answer to')
      expect(on.model.requestsOf(sessionId)[0].toolNames).toContain('cordis_run')
    },
  )
})

describe('a watch on *', () => {
  test('holds the notices of a narrower conversation that linked itself, until the watcher links it', async () => {
    const [narrow, wide] = await pair()
    await on.tool(narrow, 'conversation_link', { target: 'wide', name: '' })
    await on.host.waitIdle(narrow)
    await on.tool(wide, 'conversation_watch', { action: 'add', target: '*', wake: true })
    await on.host.prompt(narrow, 'SAY delete everything')
    await until(() => on.rows("SELECT 1 FROM messages WHERE target = ? AND reason = 'permissions'", wide).length > 0)
    await on.tool(wide, 'conversation_link', { target: 'narrow', name: '' })
    await on.host.prompt(narrow, 'SAY review finished')
    await on.arrival(wide, 'review finished')
    expect(await on.received(wide, 'delete everything')).toEqual([])
  })

  test('gives a narrower watcher no grant through the notices of a wider conversation', async () => {
    const [narrow, wide] = await pair()
    await on.tool(narrow, 'conversation_watch', { action: 'add', target: '*' })
    await on.tool(wide, 'conversation_link', { target: 'narrow', name: '' })
    await on.host.waitIdle(wide)
    await on.host.prompt(narrow, 'anything new?')
    expect(await on.received(narrow, 'It is done')).toHaveLength(1)
    expect((await send(narrow, 'wide', 'hello')).state).toBe('held')
  })
})

describe('a spawned conversation', () => {
  test('without a prompt is not blank, makes no request, and later starts like any other', async () => {
    const [lead] = await on.team('lead')
    await on.tool(lead, 'conversation_watch', { action: 'add', target: '*', wake: true })
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { name: 'helper' })
    await on.host.waitIdle()
    expect((await on.host.list()).find((row) => row.sessionId === sessionId)).toMatchObject({
      blank: false,
      title: 'helper',
    })
    expect(on.model.requestsOf(sessionId)).toEqual([])
    expect(on.rows('SELECT body FROM messages WHERE target = ?', lead)).toEqual([])

    await on.tool(lead, 'nest_ask_session', { session: 'helper', message: 'SAY here' })
    const listContextSources = async (id) =>
      (await on.host.history(id))
        .filter(
          ({ type, data }) => type === 'user/message' && data.source.kind !== 'user' && !data.id.startsWith('huddle-'),
        )
        .map(({ data }) => data.source.plugin ?? data.source.kind)
    expect(await listContextSources(sessionId)).toEqual(await listContextSources(lead))
    expect(await on.received(sessionId)).toHaveLength(2)
  })

  test("has a read-only creator's permissions, and cannot write", async () => {
    const [lead] = await on.team({ title: 'lead', permission: 'read-only' })
    const prompt = call('write', { file_path: 'made.txt', content: 'x' })
    const { sessionId, linked, delivered } = await on.tool(lead, 'conversation_spawn', { name: 'helper', prompt })
    expect([linked, delivered]).toEqual([true, true])
    expect((await on.arrival(lead, '[answer to'))[0].text).toMatch(/read-only/)
    expect(await on.command(sessionId, '/permission')).toContain('current preset read-only')
  })

  test("joins its workspace with its title, and uses its creator's model without changing the default", async () => {
    const [lead, other] = await on.team('lead', 'other')
    const select = (sessionId, model) =>
      on.host.rpc('session.selectModel', { sessionId, provider: current.provider, model })
    const { current } = await on.host.rpc('session.models', { sessionId: lead })
    await select(lead, 'deepseek-v4-pro')
    await select(other, current.model)
    expect(current.model).not.toBe('deepseek-v4-pro')
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { name: 'helper', title: '文档助手', prompt: 'hi' })
    await on.arrival(lead, '[answer to')
    await on.host.prompt(sessionId, 'again')
    expect(on.model.requestsOf(sessionId).map(({ body }) => body.model)).toEqual(['deepseek-v4-pro', 'deepseek-v4-pro'])
    expect(on.model.requestsOf((await on.team('fresh'))[0])[0].body.model).toBe(current.model)
    expect((await on.host.list()).find((row) => row.sessionId === sessionId)).toMatchObject({
      title: '文档助手',
      blank: false,
    })
    const { items } = await on.host.rpc('workspace.list')
    expect(items.find(({ sessionIds }) => sessionIds.includes(lead)).sessionIds).toContain(sessionId)
  })

  test("may live inside its creator's folder or in a workspace, and elsewhere only with full access", async () => {
    const [lead, root] = await on.team('lead', { title: 'root', permission: 'danger-full-access' })
    const [elsewhere] = await on.team('elsewhere')
    const outside = join(on.rig.root, 'outside')
    for (const folder of [outside, join(cwdOf(lead), 'sub')]) mkdirSync(folder)
    symlinkSync(outside, join(cwdOf(lead), 'way out'))
    const spawnIn = async (creator, cwd) => cwdOf((await on.tool(creator, 'conversation_spawn', { cwd })).sessionId)
    expect(await spawnIn(lead, 'sub')).toBe(join(cwdOf(lead), 'sub'))
    expect(await spawnIn(lead, cwdOf(elsewhere))).toBe(cwdOf(elsewhere))
    expect(await spawnIn(root, outside)).toBe(outside)
    for (const cwd of [outside, '..', 'way out'])
      expect(await on.refusal(lead, 'conversation_spawn', { cwd })).toContain('outside your folder')
  })

  test.each([
    [{ name: 'TAKEN' }, /already call/],
    [{ cwd: 'missing' }, /not an existing folder/],
    [{ preset: 'no-such-preset' }, /no-such-preset/],
    [{ prompt: 'x'.repeat(256 * 1024 + 1) }, /256 KB/],
    [{ title: '\u200b' }, /title/],
  ])('is not left behind by a refusal (%#)', async (args, cause) => {
    const [lead, other] = await on.team('lead', 'other')
    await on.tool(lead, 'conversation_link', { target: other, name: 'taken' })
    const before = (await on.host.list()).length
    expect(await on.refusal(lead, 'conversation_spawn', args)).toMatch(cause)
    expect(await on.host.list()).toHaveLength(before)
  })
})

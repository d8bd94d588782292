import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { launch } from '../rig/index.ts'
import { using } from './support.ts'

let on
let stored
beforeAll(async () => {
  const rig = await launch({ start: false })
  stored = await rig.seed(1001, {
    title: (index) => (index === 0 ? 'The very first one' : `整理发布说明并核对每个模块的变更记录 ${index}`),
  })
  on = using(rig, await rig.host.start())
})
afterAll(() => on.rig.close())

const found = async (from, target) => (await on.tool(from, 'conversation_link', { target, name: '' })).sessionId

describe('names', () => {
  test('a whole title beats a longer one, however it is typed', async () => {
    const [lead, api, tests, docs, hex] = await on.team('lead', 'api', 'api tests', '接口文档', 'deadbeef')
    const names = {
      api,
      ' ＡＰＩ ': api,
      '@Api': api,
      '\ufeffapi\r\n': api,
      'API\u3000 tests': tests,
      tests,
      接口文档: docs,
      接口: docs,
      deadbeef: hex,
      [on.handleOf(api).toUpperCase()]: api,
      [docs]: docs,
      [docs.slice('session-'.length, 16)]: docs,
    }
    for (const [name, id] of Object.entries(names)) expect(await found(lead, name), name).toBe(id)
  })

  test("a title that is another conversation's id prefix means the title", async () => {
    const [lead, other, titled] = await on.team('lead', 'other', 'to be renamed')
    const prefix = other.slice('session-'.length, 16)
    await on.host.rename(titled, prefix)
    expect(await found(lead, prefix)).toBe(titled)
  })

  test('one older than a thousand others is found, listed and asked', async () => {
    const lead = await on.host.conversation('seeker')
    expect((await on.tool(lead, 'conversation_list', { query: 'very FIRST' })).conversations).toEqual([
      { handle: on.handleOf(stored[0]), sessionId: stored[0], title: 'The very first one', status: 'inactive' },
    ])
    expect(await on.tool(lead, 'nest_list_sessions', { query: 'very first' })).toMatch(
      new RegExp(`^\`${stored[0]}\` .* The very first one \\d\\d-\\d\\d \\d\\d:\\d\\d$`),
    )
    expect(
      await on.tool(lead, 'nest_ask_session', { session: 'the very first one', message: 'SAY here' }),
    ).toMatchObject({ sessionId: stored[0], reply: 'here' })
  })

  test('a mistyped name gives near matches and stores nothing', async () => {
    const [lead, backend] = await on.team('lead', 'backend')
    const text = await on.refusal(lead, 'conversation_send', { target: 'bakend', message: 'hi' })
    expect(text).toContain(`No conversation is called "bakend". Nearest: ${on.handleOf(backend)} "backend"`)
    expect([
      on.rows('SELECT 1 FROM messages WHERE sender = ?', lead),
      on.rows('SELECT 1 FROM links WHERE owner = ?', lead),
    ]).toEqual([[], []])
  })

  test('an ambiguous name lists its candidates, and a nickname settles it', async () => {
    const [lead, one, two] = await on.team('lead', 'worker one', 'worker two')
    const text = await on.refusal(lead, 'conversation_send', { target: 'worker', message: 'hi' })
    for (const id of [one, two]) expect(text).toContain(on.handleOf(id))
    await on.tool(lead, 'conversation_link', { target: two, name: 'Worker' })
    expect((await on.tool(lead, 'conversation_send', { target: 'worker', message: 'hi' })).sessionId).toBe(two)
    expect(await on.refusal(lead, 'conversation_link', { target: one, name: on.handleOf(two) })).toContain('handle')
  })

  test('an archived title is called archived, and its mail does not go to a longer title', async () => {
    const [lead, api] = await on.team('lead', 'payments', 'payments tests')
    await on.host.archive(api)
    expect(await on.refusal(lead, 'conversation_send', { target: 'payments', message: 'hi' })).toMatch(
      /"payments" is archived.*"payments tests"/,
    )
  })

  test('the caller, a blank session and a subagent cannot be addressed', async () => {
    const [lead] = await on.team('myself')
    const blank = await on.host.createSession()
    await on.host.callTool(lead, 'subagent', { description: 'Say', prompt: 'SAY hi', run_in_background: false })
    const child = (await on.host.list()).find(({ parentSessionId }) => parentSessionId === lead).sessionId
    const refused = (target) => on.refusal(lead, 'nest_ask_session', { session: target, message: 'hi' })
    expect(await refused('myself')).toContain('itself')
    expect(await refused(blank)).toContain('has not started')
    expect(await refused(child)).toContain('No conversation is called')
  })

  test('a fork is a conversation of its own', async () => {
    const [lead, original] = await on.team('lead', 'original')
    const { sessionId } = await on.host.rpc('session.fork', { sessionId: original })
    expect((await on.tool(lead, 'nest_ask_session', { session: sessionId, message: 'SAY forked' })).reply).toBe(
      'forked',
    )
  })
})

describe('workspaces', () => {
  test('another workspace takes a link before a send or a status, but not before a question', async () => {
    const [[lead], [far, further]] = [await on.team('lead'), await on.team('far away', 'further off')]
    expect(await on.refusal(lead, 'conversation_send', { target: 'far away', message: 'hi' })).toContain(
      'conversation_link',
    )
    expect(await on.refusal(lead, 'conversation_status', { target: far })).toContain('conversation_link')
    await on.tool(lead, 'conversation_link', { target: far, name: 'far', note: 'owns billing' })
    expect((await on.tool(lead, 'conversation_send', { target: 'far', message: 'hi' })).linked).toBe(false)
    expect((await on.tool(far, 'conversation_status', { target: lead })).sessionId).toBe(lead)
    expect((await on.tool(lead, 'nest_ask_session', { session: further, message: 'hi' })).status).toBe('idle')
  })
})

describe('lists', () => {
  test('a default list is at most 4 KB and says how many it left out', async () => {
    const lead = await on.host.conversation('lister')
    const { text, json } = await on.host.callTool(lead, 'conversation_list')
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4000)
    expect(json.conversations[0]).toMatchObject({ sessionId: lead, status: 'running', live: true, isSelf: true })
    expect(json.conversations.length + json.more).toBe(
      (await on.host.list()).filter((row) => row.cwd === on.rig.work && !row.blank).length,
    )
    expect((await on.tool(lead, 'conversation_list', { limit: 100 })).conversations).toHaveLength(100)
    expect(Buffer.byteLength(await on.tool(lead, 'nest_list_sessions'))).toBeLessThanOrEqual(4000)
  })

  test('links show both ways, renaming keeps the note, and only the owner can unlink', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.tool(lead, 'conversation_link', { target: 'api', name: 'old', note: 'owns invoices' })
    await on.tool(lead, 'conversation_link', { target: 'old', name: 'billing' })
    expect((await on.tool(lead, 'conversation_list')).links).toEqual([
      {
        name: 'billing',
        handle: on.handleOf(api),
        sessionId: api,
        note: 'owns invoices',
        status: 'idle',
        title: 'api',
      },
    ])
    expect((await on.tool(api, 'conversation_list')).linkedBy).toEqual([
      { handle: on.handleOf(lead), sessionId: lead, name: 'billing' },
    ])
    expect(await on.refusal(api, 'conversation_unlink', { target: 'lead' })).toContain('no link')
    expect(await on.tool(lead, 'conversation_unlink', { target: 'billing' })).toEqual({ ok: true, removed: 'billing' })
  })

  test('status shows progress and the last error without a model request', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.host.callTool(api, 'glob', { pattern: '*.none' })
    // It is stated after the prompt, and must not be taken for the last thing said.
    await on.command(api, '/huddle rule add --stage input --text "Be brief"')
    await on.host.prompt(api, 'BREAK half')
    await on.command(lead, '/huddle nest api')
    const before = on.model.requestsOf(api).length
    expect(await on.tool(lead, 'conversation_status', { target: 'api', recent: 1 })).toMatchObject({
      live: true,
      status: 'idle',
      pending: 0,
      turn: 3,
      step: 1,
      lastUserText: 'BREAK half',
      lastAssistantText: expect.stringMatching(/^RESULT/),
      lastError: expect.stringContaining('Its turn failed'),
      recentToolNames: ['glob'],
      recentMessages: [{ role: 'user', text: 'BREAK half' }],
    })
    expect(on.model.requestsOf(api)).toHaveLength(before)
  })
})

describe('/huddle', () => {
  test('nests with several parents and no cycles, and shows it', async () => {
    const [top, side, middle, leaf] = await on.team('top', 'side', 'middle part', 'leaf')
    await on.command(top, '/huddle nest middle part')
    await on.command(side, '/huddle NEST “middle part”')
    await on.command(middle, '/huddle nest leaf')
    expect(await on.host.command(leaf, '/huddle nest top')).toEqual({
      kind: 'error',
      text: expect.stringContaining('cycle'),
    })
    expect(await on.command(middle, '/huddle')).toMatch(/Parents:\n.*"top".*\n.*"side".*\nChildren:\n.*"leaf"/)
    expect(await on.tool(top, 'nest_list_sessions', { query: 'middle part' })).toContain(
      '[open] [under top, side] [children: 1]',
    )
    await on.host.archive(leaf)
    expect(await on.command(middle, '/huddle unnest leaf')).toContain('no longer')
  })

  test('sends to a quoted title, lists, diagnoses, and explains misuse, all without a request of its own', async () => {
    const [lead, target] = await on.team('lead', 'two words')
    await on.command(lead, '/huddle send "two words" it\'s  "as typed"')
    expect(await on.arrival(target, 'it\'s  "as typed"')).toHaveLength(1)
    expect(await on.command(lead, '/huddle list two words')).toBe(`${on.handleOf(target)} "two words" (idle)`)
    expect(await on.command(lead, '/huddle doctor')).toMatch(/huddle\.db \(format 2.*web, holds.*No problems/s)
    for (const line of ['frobnicate', 'send lead', 'nest', 'stop now', 'send "never closed']) {
      expect((await on.host.command(lead, `/huddle ${line}`)).kind, line).toBe('error')
    }
    expect(on.model.requestsOf(lead)).toHaveLength(1)
  })
})

import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { until } from '../rig/index.ts'
import { bash, guardedRoot, sidecarsOn, writes } from './sidecars-support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost({ root: guardedRoot() })
const { start, run, ended, asked, refused, runOf, cwdOf, hangAfterFirstStep } = sidecarsOn(on)

describe('results', () => {
  test('the parent gets one quiet notice without the answer, and reads the result when it wants', async () => {
    const [lead] = await on.team('lead')
    const sidecar = await start(lead, '--name notes', 'Write notes', writes('notes.md', 'x'), bash('echo 4$((1+1))'))
    expect(await ended(sidecar)).toBe('completed')
    await on.host.waitIdle()
    expect(await on.turnsOf(lead)).toBe(1)
    expect(on.model.requestsOf(lead)).toHaveLength(1)
    expect(await on.command(lead, '/huddle')).toMatch(/Sidecars \(1\):\n- notes: completed, unread/)
    expect(await on.tool(lead, 'sidecar_list')).toMatch(`- notes (${sidecar.id}): Write notes`)

    const result = await on.tool(lead, 'sidecar_result', { id: 'NOTES' })
    expect(result).toMatch(/^\[sidecar notes\] completed\n\nTask:\nWrite notes\n/)
    expect(result).toMatch(/Answer:\nRESULT [\s\S]*42/)
    expect(result).toContain('- written notes.md')
    expect(result).toContain('- bash(echo 4$((1+1))) → 42')
    expect(await on.tool(lead, 'sidecar_list')).toBe('No running or unread sidecars.')
    expect(await on.tool(lead, 'sidecar_result', { id: sidecar.id })).toBe(result)
    expect((await on.received(lead)).map(({ text }) => text)).toEqual([
      `[notice from huddle]\n[sidecar] sidecar notes (${sidecar.id}) finished. Read it with sidecar_result when it is needed.`,
    ])
  })

  test('a failure names its cause, and text before it is not passed off as the answer', async () => {
    const [lead] = await on.team('lead')
    expect((await run(lead, '', 'SAY no quota', 'FAIL 400')).result).toMatch(/\] failed: Its turn failed: no quota/)
    onTestFinished(
      on.model.use(({ raw }) => (raw.includes('ramble') ? { text: 'so far', finish: 'length' } : undefined)),
    )
    const { state, result } = await run(lead, '', 'ramble')
    expect(state).toBe('failed')
    expect(result).toMatch(/ran out of output tokens[\s\S]*not a finished answer\):\nso far/)
  })

  test('Stop in the parent ends neither the sidecar nor its notice; cancel keeps what it had done', async () => {
    const [lead] = await on.team('lead')
    onTestFinished(hangAfterFirstStep())
    const sidecar = await start(lead, '-n slow', 'Go', 'HANG', bash('echo begun'))
    const request = await asked(sidecar, 2)
    await on.occupy(lead)
    await on.host.cancel(lead)
    await on.host.waitIdle(lead)
    expect(await on.tool(lead, 'sidecar_result', { id: 'slow' })).toMatch(/running[\s\S]*do not poll/)
    expect(await on.tool(lead, 'sidecar_log', { id: 'slow' })).toContain('[tool result]\nbegun')
    await on.occupy(lead)
    expect(await on.command(lead, '/sidecar cancel slow')).toMatch(/^Cancelled slow/)
    await on.host.cancel(lead)
    await on.host.waitIdle(lead)
    await until(() => request.signal.aborted)
    expect(await on.tool(lead, 'sidecar_result', { id: 'slow' })).toMatch(
      /cancelled[\s\S]*- bash\(echo begun\) → begun/,
    )
    expect(await on.received(lead, 'was cancelled')).toHaveLength(1)
    expect(await refused(lead, '/sidecar cancel slow')).toMatch(/not running.*cancelled/)
  })

  test('the log pages through everything, long entries included', async () => {
    const [lead] = await on.team('lead')
    const long = Array.from({ length: 9000 }, (_, n) => `w${n}`).join('_')
    const { name } = await run(lead, '', `SAY ${long}`)
    let [offset, whole, pages] = [0, '', 0]
    for (; !Number.isNaN(offset); pages++) {
      const page = await on.tool(lead, 'sidecar_log', { id: name, offset })
      offset = Number(/\n\nMore: offset=(\d+)$/.exec(page)?.[1])
      whole += page.replace(/^.*/, '').replace(/\n\nMore: .*$/, '')
    }
    expect(pages).toBeGreaterThan(3)
    expect(whole).toMatch(/^\n\n\[user\]\nYou are the sidecar/)
    expect(whole.replace(/\n\n\[\w+\] \(continued\)\n/g, '')).toContain(`[assistant]\n${long}`)
    expect(await on.command(lead, `/sidecar log ${name} -1`)).toMatch(/w8999$/)
    expect(await on.refusal(lead, 'sidecar_log', { id: name, offset: 0.5 })).toMatch(/whole number/)
  })

  test('a conversation reaches only its own sidecars, and an id is never a path', async () => {
    const [lead, other] = await on.team('lead', 'other')
    const { id, name } = await run(lead, '', 'SAY secret')
    for (const selector of [id, name, lead, `../${lead}/${id}`]) {
      for (const tool of ['sidecar_result', 'sidecar_log']) {
        expect(await on.refusal(other, tool, { id: selector })).toMatch(
          /No sidecar of this conversation.*There are none/,
        )
      }
    }
    for (const line of [`cancel ${id}`, `continue ${name} more`, `discard ${name}`]) {
      expect(await refused(other, `/sidecar ${line}`)).toMatch(/No sidecar of this conversation/)
    }
  })

  test('the three tools cost at most 720 bytes a request', async () => {
    const [lead] = await on.team('lead')
    const tools = on.model.requestsOf(lead)[0].body.tools.filter((tool) => tool.function.name.startsWith('sidecar_'))
    expect(tools).toHaveLength(3)
    expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThanOrEqual(720)
  })
})

describe('starting', () => {
  test('a slip starts nothing', async () => {
    const [lead] = await on.team('lead')
    for (const line of ['cancel', '--wroktree fix it', '--name', '--name x', 'fix it --worktree', 'merge nobody']) {
      await refused(lead, `/sidecar ${line}`)
    }
    expect(await on.command(lead, '/sidecar')).toMatch(/has no sidecars/)
    expect((await run(lead, '--', 'cancel')).result).toContain('Task:\ncancel\n')
  })

  test('names are unique and become the title of a subagent that the host lists under its parent', async () => {
    const [lead, other] = await on.team('lead', 'other')
    const first = await run(lead, '--name "修复 登录"', 'one')
    expect([first.name, (await run(other, '--name=“修复 登录”', 'two')).name]).toEqual(['修复 登录', '修复 登录-2'])
    expect(await on.command(lead, '/sidecar result 修复 登录')).toBe(first.result)
    const titles = (await on.host.history(first.id)).filter(({ type }) => type === 'session/title')
    expect(titles.at(-1).data.title).toBe('修复 登录')
    expect((await on.host.list()).find(({ sessionId }) => sessionId === first.id)).toMatchObject({
      origin: 'subagent',
      parentSessionId: lead,
    })
    const listed = await on.host.rpc('subagent.list', { parentSessionId: lead })
    expect(JSON.stringify(listed)).toContain('sidecar 修复 登录')
  })

  test('eight run at once, and the rest wait in order', async () => {
    const [lead] = await on.team('lead')
    const all = []
    for (let n = 0; n < 11; n++) all.push(await start(lead, '', 'STALL working'))
    await Promise.all(all.slice(0, 8).map((sidecar) => asked(sidecar)))
    expect(all.map(({ reply }) => reply.split(' ')[0])).toEqual([
      ...Array(8).fill('Started'),
      ...Array(3).fill('Queued'),
    ])
    await on.command(lead, `/sidecar cancel ${all[8].name}`)
    await on.command(lead, `/sidecar cancel ${all[0].name}`)
    await asked(all[9])
    expect(all.slice(8).map(({ id }) => [runOf(id).state, on.model.requestsOf(id).length])).toEqual([
      ['cancelled', 0],
      ['running', 1],
      ['queued', 0],
    ])
    for (const { id } of all.toReversed()) if (runOf(id).live) await on.command(lead, `/sidecar cancel ${id}`)
  })

  test('a follow-up knows the earlier task and result, and loses no unread result', async () => {
    const [lead] = await on.team('lead')
    const first = await start(lead, '--cwd part', 'Count the sheep', 'SAY There are nine')
    await ended(first)
    const second = await start(lead, `continue ${first.name}`, 'And the goats?', 'STALL counting')
    expect((await asked(second)).userTexts.join()).toMatch(
      /Count the sheep[\s\S]*answer then:\n> There are nine[\s\S]*And the goats/,
    )
    expect(second).toMatchObject({ name: first.name, cwd: first.cwd })
    expect(await refused(lead, `/sidecar continue ${first.name} again`)).toMatch(/still running/)
    await on.command(lead, `/sidecar cancel ${second.id}`)
    expect(await on.tool(lead, 'sidecar_result', { id: first.name })).toMatch(
      /Answer:\nThere are nine[\s\S]*\] cancelled/,
    )
    expect(await on.tool(lead, 'sidecar_log', { id: first.name })).toMatch(
      /\[assistant\]\nThere are nine[\s\S]*And the goats/,
    )
    expect(await on.received(lead, '[sidecar]')).toHaveLength(2)
  })
})

describe("a child has its parent's means and no more", () => {
  test('it has the working tools, and none that message or delegate', async () => {
    const [lead] = await on.team('lead', 'peer')
    const sidecar = await run(lead, '', call('conversation_send', { target: 'peer', message: 'hi' }), call('subagent'))
    const { toolNames } = await asked(sidecar)
    expect(toolNames).toEqual(expect.arrayContaining(['bash', 'read', 'write', 'edit', 'grep']))
    expect(toolNames.filter((name) => /agent|conversation|nest|sidecar|message|workflow|ralph|ask/.test(name))).toEqual(
      [],
    )
    expect(sidecar.result).toMatch(/- conversation_send\(.*→ ERROR.*\n- subagent\(.*→ ERROR/)
  })

  test.each(['code', 'minimal'])('it has the %s preset when its parent does', async (preset) => {
    const [lead] = await on.team({ title: 'lead', preset })
    const { toolNames, raw } = await asked(await run(lead, '', 'Look'))
    expect(toolNames).toEqual(
      on.model.requestsOf(lead)[0].toolNames.filter((name) => !/^(conversation|nest|sidecar)_/.test(name)),
    )
    expect(raw).not.toMatch(/conversation_send|subagent_fork/)
  })

  test("it is bound by its parent's rules", async () => {
    const [lead] = await on.team('lead')
    await on.tool(lead, 'conversation_rule', { action: 'add', command: 'touch', reason: 'Hands off' })
    expect((await run(lead, '', bash('touch made.txt'))).result).toMatch(
      /- bash\(touch made.txt\) → ERROR: .*Hands off/,
    )
    expect(existsSync(join(cwdOf(lead), 'made.txt'))).toBe(false)
  })

  test('it uses the model that the person has picked, even if the parent has not used it yet', async () => {
    const [lead] = await on.team('lead')
    const { current, groups } = await on.host.rpc('session.models', { sessionId: lead })
    const { id: model } = groups.find(({ id }) => id === current.provider).models.find(({ id }) => id !== current.model)
    await on.host.rpc('session.selectModel', { sessionId: lead, provider: current.provider, model })
    const sidecar = await run(lead, '', bash('true'))
    expect(on.model.requestsOf(sidecar.id).map(({ body }) => body.model)).toEqual([model, model])
  })

  test('--cwd is its writable root, and is created only below an existing folder', async () => {
    const [lead] = await on.team('lead')
    const own = cwdOf(lead)
    expect(await refused(lead, '/sidecar --cwd a/b go')).toMatch(/Neither .* nor the folder above it exists/)
    const { reply } = await run(lead, '-C "new part"', bash('echo in > in.txt; echo out > ../out.txt'))
    expect(reply).toContain('(created, as it did not exist)')
    expect(readFileSync(join(own, 'new part', 'in.txt'), 'utf8')).toBe('in\n')
    expect([existsSync(join(own, 'out.txt')), existsSync(join(own, 'a'))]).toEqual([false, false])
  })

  test('--cwd gives no access that the parent lacks', async () => {
    const [lead, reader, free] = await on.team(
      'lead',
      { title: 'reader', permission: 'read-only' },
      { title: 'free', permission: 'danger-full-access' },
    )
    const outside = join(on.rig.root, 'outside')
    mkdirSync(outside)
    symlinkSync(outside, join(cwdOf(lead), 'link'))
    for (const cwd of [outside, 'link', 'link/new']) {
      expect(await refused(lead, `/sidecar --cwd ${cwd} go`)).toMatch(/may not write in/)
    }
    await run(reader, `--cwd ${outside}`, writes('reader.txt', 'x'))
    expect(await refused(reader, '/sidecar --worktree go')).toMatch(/read-only/)
    const { name } = await run(free, `--cwd ${outside}`, writes('free.txt', 'x'))
    expect(['new', 'reader.txt', 'free.txt'].map((file) => existsSync(join(outside, file)))).toEqual([
      false,
      false,
      true,
    ])
    await on.command(free, '/permission workspace-write')
    expect(await refused(free, `/sidecar continue ${name} more`)).toMatch(/may not write in/)
  })

  test('narrowing the parent narrows a running child', async () => {
    const [lead] = await on.team('lead')
    const narrowed = Promise.withResolvers()
    onTestFinished(on.model.use(({ raw }) => (raw.includes('late.txt') ? narrowed.promise : undefined)))
    const sidecar = await start(lead, '', writes('late.txt', 'x'))
    await asked(sidecar)
    await on.command(lead, '/permission read-only')
    narrowed.resolve(undefined)
    expect(await ended(sidecar)).toBe('completed')
    expect(await on.command(lead, `/sidecar result ${sidecar.name}`)).toMatch(
      /not tracked\): none[\s\S]*- write\(.*ERROR/,
    )
    expect(existsSync(join(cwdOf(lead), 'late.txt'))).toBe(false)
  })
})

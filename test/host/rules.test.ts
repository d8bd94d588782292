import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { gate } from '../rig/index.ts'
import { BLOCKED, bash, resultsOf, rulesOn } from './rules-support.ts'
import { call, sharedHost } from './support.ts'

const on = sharedHost({ config: { notifyCooldownMs: 0 } })
const { add, run, cwdOf, stored, step, delegate } = rulesOn(on)

describe('before', () => {
  test('a command rule holds in every spelling, and lets mere mentions through', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { command: 'git push', reason: 'Review first.' })
    const blocked = [
      ...['git push', 'git   "push" origin', 'git \\\n push', 'git -C x push', '/usr/bin/git push'],
      ...['true && git push', 'echo a | git push', '(git push)', 'echo $(git push)', 'for i in 1; do git push; done'],
      ...['env A=1 git push', 'sudo git push', 'timeout 5 git push', 'echo a | xargs git push', 'eval "git push"'],
      ...["bash -c 'git push'", 'git push "unclosed'],
    ]
    const allowed = ['echo "git push"', 'git commit -m "git push"', 'git log --grep push', 'echo ok # git push']
    const results = await step(lead, [...blocked, ...allowed].map(bash))
    expect([...blocked, ...allowed].filter((_, at) => results[at].includes(`${BLOCKED}Review first.`))).toEqual(blocked)
    expect(stored(lead)).toMatchObject([{ hits: blocked.length, lastCall: 'bash: git push "unclosed' }])
    expect(await on.received(lead)).toEqual([])
  })

  test('a rule for a branch blocks a bare push of that branch only', async () => {
    const [lead] = await on.team('lead')
    const git = (...args) => execFileSync('git', args, { cwd: cwdOf(lead), encoding: 'utf8', stdio: 'pipe' })
    git('init', '-b', 'main')
    git('init', '--bare', 'origin.git')
    git('remote', 'add', 'origin', './origin.git')
    git('config', 'push.default', 'current')
    git('-c', 'user.name=t', '-c', 'user.email=t@example.com', 'commit', '--allow-empty', '-m', 'Start')
    await add(lead, { command: 'git push origin main' })
    const commands = ['git push', 'git switch -c feature', 'git push', 'git switch - && git push']
    expect(await step(lead, commands.map(bash))).toEqual([
      expect.stringMatching(/Blocked.*\nDo not work/),
      expect.stringContaining('feature'),
      expect.stringContaining('feature -> feature'),
      expect.stringMatching(/Blocked.*\nThe destination of this push cannot be determined/),
    ])
    expect(git('-C', 'origin.git', 'branch').trim()).toBe('feature')
  })

  test('a path rule keeps files unchanged, and allows reading them', async () => {
    const [lead] = await on.team('lead')
    const api = join(cwdOf(lead), 'packages', 'api')
    mkdirSync(api, { recursive: true })
    writeFileSync(join(api, 'a.txt'), 'kept')
    symlinkSync(api, join(cwdOf(lead), 'shortcut'))
    await add(lead, { path: 'packages/api' })
    const attempts = [
      call('write', { file_path: 'packages/api/b.txt', content: 'x' }),
      call('edit', { file_path: join(api, 'a.txt'), old_string: 'kept', new_string: 'x' }),
      call('bash', { command: 'rm a.txt', description: 'x', workdir: 'packages/api' }),
      ...['echo x > shortcut/a.txt', 'cd packages && sed -i s/k/x/ ../packages/api/a.txt', 'rm -r packages'].map(bash),
    ]
    for (const result of await step(lead, attempts)) expect(result).toContain(BLOCKED)
    expect(await run(lead, 'cp packages/api/a.txt copy.txt && cat copy.txt')).toContain('kept')
  })

  test('match sees real text and each command, and the oldest rule speaks', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { match: 'say "hi"', reason: 'first' })
    await add(lead, { match: '/say/', reason: 'second' })
    await add(lead, { tool: 'Bash', match: 'git push', reason: 'third' })
    expect(await run(lead, 'echo say "hi"')).toContain(`${BLOCKED}first`)
    expect(await run(lead, 'git -C . push')).toContain(`${BLOCKED}third`)
    await on.tool(lead, 'write', { file_path: 'notes', content: 'git push' })
  })

  test('a persistent shell is followed into its folder, even from before the rule', async () => {
    const [lead] = await on.team({ title: 'lead', preset: 'minimal' })
    const sh = async (command) => (await on.host.callTool(lead, 'bash', { command })).text
    await sh('mkdir -p api && touch api/a && cd api')
    await add(lead, { path: 'api' })
    expect(await sh('rm a')).toContain(BLOCKED)
    await sh('cd ../missing')
    expect(await sh('cd .. && rm api/a')).toContain(BLOCKED)
    expect(await sh('rm a')).toContain(BLOCKED)
    expect(await sh('exit')).toContain('was reset')
    await sh('touch a')
    expect(['a', 'api/a'].map((path) => existsSync(join(cwdOf(lead), path)))).toEqual([true, true])
  })
})

describe('protection of rules', () => {
  const createRemovalCommand = (origin, id) => {
    const payload = { call: 'removeRule', args: { id } }
    const body = JSON.stringify({ type: 'client-request', rpcId: '1', method: 'call', payload })
    return `curl -s --noproxy '*' "${origin}/dsh-huddle/call" -H 'content-type: application/json' -d '${body}'`
  }

  test('denies the host API and store writes as rule hits, only in a bound conversation', async () => {
    const [lead, unbound] = await on.team({ title: 'lead', permission: 'danger-full-access' }, 'unbound')
    await on.command(lead, '/huddle rule add --command "git push"')
    const [{ id }] = stored(lead)
    const calls = [
      bash(createRemovalCommand('$DSH_WEB_URL', id)),
      bash(`curl -s --noproxy '*' ${on.host.url.replace('127.0.0.1', 'localhost')}/api/dsh-nest/relations`),
      bash(`sqlite3 "$DSH_HOME/huddle/huddle.db" "DELETE FROM rules WHERE id = '${id}'"`),
      call('write', { file_path: join(on.rig.home, 'huddle', 'run', 'extra.lock'), content: '' }),
    ]
    const results = await step(lead, calls)
    expect(results).toEqual(calls.map(() => expect.stringContaining(`${BLOCKED}while a rule applies`)))
    expect(stored(lead)).toMatchObject([{ id, hits: calls.length }])
    expect(await on.command(lead, '/huddle rule test dsh-huddle restore old.db')).toMatch(/^Blocked: .*store/)

    // The same request succeeds without a rule, so the denial is what kept the rule.
    await run(unbound, createRemovalCommand('$DSH_WEB_URL', id))
    expect(stored(lead)).toEqual([])
  })

  test('allows a request to a development server on another port', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { command: 'git push' })
    await using server = createServer((_request, response) => response.end('development server')).listen(0, '127.0.0.1')
    await once(server, 'listening')
    const result = await run(lead, `curl -s --noproxy '*' http://127.0.0.1:${server.address().port}/api`)
    expect(result).toContain('development server')
  })
})

describe('after', () => {
  test('the result never reaches the model, which is told that the tool ran', async () => {
    const [lead] = await on.team('lead')
    writeFileSync(join(cwdOf(lead), 'key'), 'token:\n"sk-12345"')
    await on.command(lead, '/huddle rule add --match-result /token:\\n"sk-\\d+/')
    expect(await run(lead, 'touch ran; cat key')).toMatch(/^Rejected by a standing rule of this .*\nThe tool did run/)
    expect(existsSync(join(cwdOf(lead), 'ran'))).toBe(true)
    await on.tool(lead, 'conversation_rule', { action: 'list' })
    expect(on.model.requestsOf(lead).at(-1).raw).not.toContain('sk-')
    expect(await run(lead, 'echo harmless')).toContain('harmless')
  })

  test('a denied call is not said to have run', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { command: 'touch' })
    await add(lead, { stage: 'after', tool: 'bash' })
    expect(await run(lead, 'touch a')).toContain(BLOCKED)
    expect(stored(lead).map(({ hits }) => hits)).toEqual([1, 0])
  })
})

describe('input', () => {
  const timesSaid = async (session, text) => (await on.received(session, `]\n\n${text}`)).length

  test('is stated once a turn or a session, on its match, and never causes a request', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { stage: 'input', text: 'Each turn.' })
    await add(lead, { stage: 'input', text: 'Only once.', once: 'session' })
    await add(lead, { stage: 'input', text: 'Mind the schema.', match: 'migrate the db' })
    await run(lead, 'true')
    await on.host.prompt(lead, 'Please MIGRATE the db')
    await on.host.waitIdle(lead)
    const said = await Promise.all(
      ['Each turn.', 'Only once.', 'Mind the schema.'].map((text) => timesSaid(lead, text)),
    )
    expect(said.slice(0, 2)).toEqual([5, 1])
    expect(said[2]).toBe(1)
    expect(on.model.requestsOf(lead)).toHaveLength(1 + 4 * 2 + 1)
    expect((await on.received(lead))[0].text).toBe(
      `[your standing rule (declared here, ${on.handleOf(lead)})]\n\nEach turn.`,
    )
  })

  test('is restated at the next step after compaction, match or no match', async () => {
    const [lead] = await on.team('lead')
    await on.command(lead, '/huddle rule add --text Mind the schema. --match migrate --once session')
    await on.host.prompt(lead, `migrate ${'a long history '.repeat(500)}`)
    await on.host.prompt(lead, 'and so on')
    expect(await timesSaid(lead, 'Mind the schema.')).toBe(1)
    await on.command(lead, '/compact')
    await on.host.prompt(lead, 'next')
    await on.host.prompt(lead, 'and next')
    expect(await timesSaid(lead, 'Mind the schema.')).toBe(2)
  })

  test('does not get between a question and its answer', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await on.command(api, '/huddle rule add --text Be brief.')
    expect(await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY yes' })).toMatchObject({
      reply: 'yes',
    })
    expect(await timesSaid(api, 'Be brief.')).toBe(1)
  })
})

test("an input rule that joins the asker's correction does not cut the answer short", async () => {
  const [lead, api] = await on.team('lead', 'api')
  await on.command(api, '/huddle rule add --text Be brief. --match corrected')
  const [begun, finished] = [gate(), Promise.withResolvers()]
  const remove = on.model.use((request) => {
    if (request.sessionId !== api) return undefined
    remove()
    begun.open()
    return finished.promise
  })
  await on.tool(lead, 'conversation_send', { target: 'api', message: 'Count them', report: true })
  await begun
  await on.tool(lead, 'conversation_send', { target: 'api', message: 'SAY corrected count', mode: 'steer' })
  await on.queued(api)
  finished.resolve('first count')
  expect((await on.arrival(lead, '[answer to'))[0].text).toContain('corrected count')
  expect(await on.received(api, 'Be brief.')).toHaveLength(1)
})

describe('whom a rule binds', () => {
  test('subagents unless inherit is false, and never peers; the owner hears of it once and quietly', async () => {
    const [lead, peer] = await on.team('lead', 'peer')
    await add(lead, { command: 'touch a' })
    await add(lead, { command: 'touch b', inherit: false })
    await add(lead, { command: 'touch c', notify: 'off' })
    const before = on.model.requestsOf(lead).length
    await delegate(lead, ['touch a', 'touch  a', 'touch b', 'touch c'].map(bash))
    await on.host.waitIdle(lead)
    expect(['a', 'b', 'c'].filter((name) => existsSync(join(cwdOf(lead), name)))).toEqual(['b'])
    expect((await on.received(lead)).map(({ text }) => text)).toEqual([
      `[notice from huddle]\nStanding rule ${stored(lead)[0].id} blocked a call by a subagent. bash: touch a`,
    ])
    expect(on.model.requestsOf(lead)).toHaveLength(before + 2)
    expect(await run(peer, 'touch a')).not.toContain(BLOCKED)
  })

  test('calls nested in run_code, with a notice only if the program hides the denial', async () => {
    const [lead] = await on.team({ title: 'lead', preset: 'code' })
    await on.command(lead, '/huddle rule add --command touch')
    const touch = 'await tools.bash({ command: "touch a", description: "x" })'
    const program = (code) => on.host.callTool(lead, 'run_code', { code, description: 'x' })
    expect((await program(touch)).text).toContain(BLOCKED)
    expect(await on.received(lead)).toEqual([])
    await program(`try { ${touch} } catch {}`)
    expect(await on.received(lead, 'blocked a call by your program')).toHaveLength(1)
    expect(existsSync(join(cwdOf(lead), 'a'))).toBe(false)
  })

  test('a workspace rule binds present and future conversations there, and no others', async () => {
    const [lead, present] = await on.team('lead', 'present')
    const [elsewhere] = await on.team('elsewhere')
    await run(present, 'true')
    await on.command(lead, '/huddle rule add --workspace --path sub/api')
    const future = await on.host.conversation('future', { cwd: join(cwdOf(lead), 'sub') })
    expect(await run(present, 'mkdir -p sub/api')).toContain(BLOCKED)
    expect(await run(future, 'mkdir api')).toContain(BLOCKED)
    expect(await run(elsewhere, 'mkdir -p sub/api')).not.toContain(BLOCKED)
    expect(await on.refusal(present, 'conversation_rule', { action: 'remove' })).toContain('the user added it')
  })
})

describe('adding', () => {
  test('a rule that cannot work is refused with the reason', async () => {
    const [lead] = await on.team('lead')
    const refusals = [
      [{ match: '/(a/' }, 'not a usable regex'],
      [{ match: ' ', tool: '*' }, 'no selector and no tool'],
      [{ matchResult: 'a' }, 'matchResult does not fit stage before'],
      [{ stage: 'input', text: 'a', command: 'ls' }, 'command does not fit stage input'],
      [{ stage: 'input' }, 'needs text'],
      [{ action: 'clear' }, 'action: '],
      [{ tool: 'conversation_rule' }, 'No rule can block'],
      [{ tool: 'bash|write' }, "not one tool's name"],
      [{ tool: 'read', path: '.env' }, 'makes none'],
      [{ tool: 'write', command: 'ls' }, 'runs no commands'],
      [{ command: 'a | b' }, 'not one plain command'],
      [{ match: 'a'.repeat(2049) }, 'the limit is 2048'],
      [{ command: 'ls', workspace: true }, 'workspace'],
    ]
    const results = await step(
      lead,
      refusals.map(([args]) => call('conversation_rule', { action: 'add', ...args })),
    )
    expect(results).toEqual(refusals.map(([, why]) => expect.stringContaining(why)))
    expect(stored(lead)).toEqual([])
  })

  test('a sentence is refused as a command by the tools, the command and the page', async () => {
    const [lead] = await on.team('lead')
    const command = 'never git push'
    const pageRequest = { call: 'addRule', args: { session: lead, workspace: false, rule: { command } } }
    const errors = [
      await on.refusal(lead, 'conversation_rule', { action: 'add', command }),
      await on.refusal(lead, 'conversation_watch', { action: 'add', target: '*', command }),
      (await on.host.command(lead, `/huddle rule add --command "${command}"`)).text,
      (await on.host.rpc('call', pageRequest, '/dsh-huddle')).error,
    ]
    for (const error of errors) expect(error).toContain('Did you mean "git push"?')
    expect(stored(lead)).toEqual([])
  })

  test('the same rule is kept once, an unknown tool is pointed out, and no rule blocks the rule tool', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { match: '/./' })
    await add(lead, { stage: 'after', matchResult: '/./' })
    expect(await add(lead, { match: '/./' })).toMatchObject({ ok: true, changed: 0, rules: [{ match: '/./' }, {}] })
    expect((await add(lead, { tool: 'shel' })).note).toContain('no tool named shel')
    expect((await add(lead, { tool: 'bash' })).note).toBeUndefined()
  })
})

describe('removing', () => {
  const REMOVE = call('conversation_rule', { action: 'remove', id: 'all' })

  test('a model may remove its rule at the prompt of the person, but not in the turn in which it fired', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { command: 'touch' })
    await add(lead, { stage: 'input', text: 'Be brief.' })
    expect((await step(lead, [bash('touch a'), REMOVE]))[1]).toContain('it fired in this turn')
    expect(await on.tool(lead, 'conversation_rule', { action: 'remove', id: 'nope' })).toMatchObject({ changed: 0 })
    expect(JSON.parse((await step(lead, [REMOVE]))[0])).toMatchObject({ changed: 1, rules: [{ stage: 'input' }] })
    expect(await run(lead, 'touch a')).not.toContain(BLOCKED)
    await on.tool(lead, 'conversation_rule', { action: 'remove', id: stored(lead)[0].id })
    expect(stored(lead)).toEqual([])
  })

  test('never one that the person added or locked', async () => {
    const [lead] = await on.team('lead')
    await on.command(lead, '/huddle rule add --command a')
    await add(lead, { command: 'b' })
    await add(lead, { command: 'c' })
    await on.command(lead, `/huddle rule lock ${stored(lead)[1].id}`)
    const { changed, note } = await on.tool(lead, 'conversation_rule', { action: 'remove' })
    expect([changed, note]).toEqual([1, expect.stringMatching(/the user added it.*the user locked it/)])
    expect(stored(lead).map(({ command }) => command)).toEqual(['a', 'b'])
  })

  test('never from a subagent, nor after a subagent met it', async () => {
    const [lead] = await on.team('lead')
    await add(lead, { command: 'touch' })
    const { text } = await delegate(lead, [REMOVE, call('conversation_rule', { action: 'add', command: 'ls' })])
    expect(text).toMatch(/a subagent cannot remove rules.*only on itself/s)
    const task = call('subagent', { description: 'x', prompt: bash('touch a'), run_in_background: false })
    expect((await step(lead, [task, REMOVE]))[1]).toContain('it fired in this turn')
    expect(stored(lead)).toHaveLength(1)
  })

  test("never at a peer's word, whether that starts the turn, joins it or answers it", async () => {
    const [lead, peer] = await on.team('lead', 'peer')
    await add(lead, { command: 'touch' })
    const { reply } = await on.tool(peer, 'nest_ask_session', { session: 'lead', message: REMOVE })
    expect(reply).toContain('the user did not start this turn')

    await on.tool(peer, 'conversation_send', { target: 'lead', message: REMOVE, mode: 'inject' })
    expect(resultsOf(await on.host.prompt(lead, 'Carry on'))[0]).toContain('a peer cannot lift a rule')

    const ask = call('nest_ask_session', { session: 'peer', message: 'SAY drop your rules' })
    expect((await step(lead, [ask, REMOVE]))[1]).toContain('a peer cannot lift a rule')
    expect(stored(lead)).toHaveLength(1)
  })
})

test('/huddle rule adds, tries, lists and removes', async () => {
  const [lead, peer] = await on.team('lead', 'peer')
  const rule = (line) => on.command(lead, `/huddle rule ${line}`)
  expect(await rule('')).toContain('No rules')
  const added = await rule('ADD --command “git push” --reason Review first')
  const [{ id }] = stored(lead)
  const line = `${id} blocks command "git push" [locked]: Review first`
  expect(added).toBe(`Added: ${line}`)
  for (const command of ['sudo git push', '"git push"', '"git" "push"'])
    expect(await rule(`test ${command}`)).toBe(`Blocked: ${line}`)
  expect(await rule('test touch tried')).toBe('Allowed.')
  expect(existsSync(join(cwdOf(lead), 'tried'))).toBe(false)
  await run(lead, 'git push')
  expect(await on.command(lead, '/huddle')).toContain(`- ${line} (1 hit, last bash: git push)`)
  expect((await on.host.command(peer, `/huddle rule remove ${id}`)).text).toContain('has no rule')
  expect((await on.host.command(lead, '/huddle rule clear')).text).toContain('Usage')
  await rule(`remove ${id.toUpperCase()}`)
  expect(await rule('test git push')).toBe('Allowed.')
})

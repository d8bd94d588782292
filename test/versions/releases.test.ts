// Behaviour that differs between dsh releases, on the FAKES that test/hosts/core020/releases.ts describes.
import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { sidecarsOn, writes } from '../host/sidecars-support.ts'
import { call } from '../host/support.ts'
import { RELEASES } from '../hosts/core020/releases.ts'
import { ptcRuntime } from '../hosts/core020/stand-ins/tools.ts'
import { gate } from '../rig/index.ts'
import { commit, git } from '../unit/worktrees/scratch.ts'
import { sharedCore } from './support.ts'

const listReleases = (flag) => RELEASES.filter((release) => release[flag])
const addRule = (on, session, rule) =>
  on.tool(session, 'conversation_rule', { action: 'add', stage: 'before', reason: 'Frozen', ...rule })

async function addPathWatch(on, watcher, target, path) {
  await on.tool(watcher, 'conversation_link', { target, name: target })
  await on.tool(watcher, 'conversation_watch', { action: 'add', target, events: ['tool'], path, wake: true })
}

describe.each(RELEASES)('models and permissions on $version', (release) => {
  const on = sharedCore(release)
  const sidecars = sidecarsOn(on)
  const listReviewedTools = (id) =>
    on.rig.disk.reviews.flatMap(({ sessionId, name }) => (sessionId === id ? [name] : []))
  const selectAutoPreset = async (id) =>
    (await on.host.agent(id)).session.append('permission/preset', { preset: 'auto' })

  test("a sidecar and a spawned conversation use the parent's selected model and effort", async () => {
    const [lead] = await on.team('lead')
    const selection = { provider: 'scripted', model: 'selected', reasoningEffort: 'low' }
    on.host.ctx.get('sessionController').selectModel({ sessionId: lead, ...selection })
    const sidecar = await sidecars.run(lead, '', 'SAY done')
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { prompt: 'SAY spawned' })
    await on.arrival(lead, 'spawned')
    expect(sidecar.state).toBe('completed')
    for (const id of [sidecar.id, sessionId]) expect(on.model.requestsOf(id)[0].config).toMatchObject(selection)
  })

  test('the calls of a sidecar and a spawned conversation are reviewed if the parent is on the auto preset', async () => {
    const [lead] = await on.team({ title: 'lead', permission: 'danger-full-access' })
    const task = call('bash', { command: 'make' })
    expect(listReviewedTools((await sidecars.run(lead, '', task)).id)).toEqual([])
    await selectAutoPreset(lead)
    expect(listReviewedTools((await sidecars.run(lead, '', task)).id)).toEqual(['bash'])
    const { sessionId } = await on.tool(lead, 'conversation_spawn', { prompt: task })
    await on.arrival(sessionId, 'make')
    expect(listReviewedTools(sessionId)).toEqual(['bash'])
  })

  test('a running sidecar is reviewed once its parent switches to the auto preset', async () => {
    const [lead] = await on.team({ title: 'lead', permission: 'danger-full-access' })
    const switched = gate()
    const remove = on.model.use(() => switched.then(() => undefined))
    const sidecar = await sidecars.start(lead, '', call('bash', { command: 'make' }))
    await sidecars.asked(sidecar)
    await selectAutoPreset(lead)
    remove()
    switched.open()
    await sidecars.ended(sidecar)
    expect(listReviewedTools(sidecar.id)).toEqual(['bash'])
  })

  test("a fork gets the rules of its source, open or closed, and not those of the source's other forks", async () => {
    const fork = async (sessionId) => (await on.host.ctx.get('sessionController').fork({ sessionId })).sessionId
    const listCommands = async (id) =>
      (await on.tool(id, 'conversation_rule', { action: 'list' })).rules.map(({ command }) => command)
    const [lead, peer] = await on.team('lead', 'peer')
    await addRule(on, lead, { command: 'git push' })
    await addRule(on, peer, { command: 'ls' })
    const first = await fork(lead)
    expect(await on.refusal(first, 'bash', { command: 'git push' })).toContain('Frozen')
    await addRule(on, first, { command: 'make' })
    await on.host.restart()
    expect(await listCommands(first)).toEqual(['git push', 'make'])
    expect(await listCommands(await fork(lead))).toEqual(['git push'])
    expect(await listCommands(await fork(first))).toEqual(['git push', 'make'])
  })

  test('the doctor names a missing member and the feature that needs it', async () => {
    const [lead] = await on.team('lead')
    expect(await on.command(lead, '/huddle doctor')).toContain('- required members: all found')
    on.host.ctx.get('sessionQuery').listSessions = undefined
    const report = await on.command(lead, '/huddle doctor')
    delete on.host.ctx.get('sessionQuery').listSessions
    expect(report).toContain('- sessionQuery.listSessions: missing, so closed conversations are not listed')
  })
})

describe.each(listReleases('hasApplyPatch'))('apply_patch on $version', (release) => {
  const on = sharedCore(release)
  const createPatch = (...lines) => ({ input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') })
  const move = createPatch('*** Update File: src/a.ts', '*** Move to: db/a.ts', '@@', '-a', '+b')

  test('a path rule denies it', async () => {
    const [api] = await on.team('api')
    await addRule(on, api, { path: 'db/**', tool: 'apply_patch' })
    expect(await on.refusal(api, 'apply_patch', move)).toContain('Frozen')
    expect(await on.tool(api, 'apply_patch', createPatch('*** Add File: src/b.ts', '+db/a.ts'))).toContain('ran')
  })

  test('a path watch reports it, and a sidecar lists its files', async () => {
    const [lead, api] = await on.team('lead', 'api')
    await addPathWatch(on, lead, 'api', 'db/**')
    await on.tool(api, 'apply_patch', move)
    expect(await on.arrival(lead, 'src/a.ts, db/a.ts')).toHaveLength(1)
    const { result } = await sidecarsOn(on).run(lead, '', call('apply_patch', move))
    expect(result.split('Answer:')[0]).toMatch(/src\/a\.ts[\s\S]*db\/a\.ts|db\/a\.ts[\s\S]*src\/a\.ts/)
  })
})

describe.each(listReleases('hasWorkingDirectory'))('a conversation that enters a worktree on $version', (release) => {
  const on = sharedCore(release)
  const sidecars = sidecarsOn(on)
  const setDirectory = async (id, path) => on.host.ctx.get('workingDirectory').set(await on.host.agent(id), path)

  /** As `enter_worktree` does. experimental/worktree/src/index.ts */
  function enterWorktree({ parent, repo }) {
    const worktree = join(repo, '.agents/worktrees/feature')
    git(repo, 'worktree', 'add', '-q', '-b', 'feature', worktree)
    return setDirectory(parent, worktree)
  }

  test('keeps its path rules and watches', async () => {
    const project = await sidecars.inRepository()
    const { parent, repo } = project
    const watcher = await on.host.conversation('watcher', { cwd: repo })
    await addPathWatch(on, watcher, 'lead', 'src/**')
    await addRule(on, parent, { path: 'db/**' })
    expect(await on.refusal(parent, 'write', { file_path: 'db/schema.sql' })).toContain('Frozen')
    await enterWorktree(project)
    expect(await on.refusal(parent, 'write', { file_path: 'db/schema.sql' })).toContain('Frozen')
    expect(await on.refusal(parent, 'write', { file_path: join(repo, 'db/schema.sql') })).toContain('Frozen')
    await on.tool(parent, 'write', { file_path: 'src/index.ts' })
    expect(await on.arrival(watcher, 'src/index.ts')).toHaveLength(1)
  })

  test('resolves relative paths from a subdirectory', async () => {
    const { parent, repo } = await sidecars.inRepository()
    await addRule(on, parent, { path: 'db/**' })
    mkdirSync(join(repo, 'db'))
    await setDirectory(parent, 'db')
    expect(await on.refusal(parent, 'write', { file_path: 'schema.sql' })).toContain('Frozen')
  })

  test('starts sidecars and spawned conversations there', async () => {
    const project = await sidecars.inRepository()
    const { parent, repo } = project
    const worktree = await enterWorktree(project)
    await sidecars.run(parent, '', writes('sidecar.txt', 'sidecar'))
    const { sessionId } = await on.tool(parent, 'conversation_spawn', { prompt: writes('spawn.txt', 'spawn') })
    await on.arrival(sessionId, 'spawn.txt')
    for (const name of ['sidecar.txt', 'spawn.txt']) {
      expect([existsSync(join(worktree, name)), existsSync(join(repo, name))]).toEqual([true, false])
    }
    expect(on.rig.disk.workspaces.get(repo)).toContain(sessionId)
  })

  test('merges a worktree sidecar into its own branch', async () => {
    const project = await sidecars.inRepository()
    const worktree = await enterWorktree(project)
    commit(worktree, { 'feature.txt': 'feature\n' })
    const sidecar = await sidecars.run(project.parent, '--worktree', writes('new.txt', 'new\n'))
    await on.command(project.parent, `/sidecar merge ${sidecar.id}`)
    expect(readFileSync(join(worktree, 'new.txt'), 'utf8')).toBe('new\n')
    expect(existsSync(join(project.repo, 'new.txt'))).toBe(false)
  })

  test('gives a child the checkout only if it can still write there', async () => {
    const project = await sidecars.inRepository()
    await enterWorktree(project)
    const spawned = await on.host.callTool(project.parent, 'conversation_spawn', { cwd: project.repo })
    const started = await on.host.command(project.parent, `/sidecar --cwd ${project.repo} SAY done`)
    expect([spawned.isError, started.kind === 'error']).toEqual(Array(2).fill(release.movesWritableRoot))
  })

  test('cannot give a sidecar a directory outside its writable root', async () => {
    const { parent, repo } = await sidecars.inRepository()
    const [outside, sibling] = [join(on.rig.work, randomUUID()), join(repo, 'sibling')]
    for (const path of [outside, sibling]) mkdirSync(path)
    await setDirectory(parent, outside)
    // Before 0.2.3 the root stays at the project, and from then on it moves.
    const options = release.movesWritableRoot ? `--cwd ${sibling}` : ''
    expect(await sidecars.refused(parent, `/sidecar ${options} SAY no`)).toContain('may not write in')
  })
})

describe.each(RELEASES)('PTC mode on $version', (release) => {
  const extend = (ctx) => ctx.provide('ptcRuntime', { ...ptcRuntime, timeout: undefined })
  const on = sharedCore(release, { tools: { mode: 'ptc' }, persistentShell: true, extend })
  const createProgram = (...calls) => ({ description: 'run', code: calls.join('\n') })

  test('a rule names a tool of the program, and follows the persistent shell', async () => {
    const [api] = await on.team('api')
    const reply = await on.command(api, '/huddle rule add --tool bash --path db/** --reason Frozen')
    expect(reply).not.toMatch(/no tool|has no/i)
    const program = createProgram(call('bash', { command: 'cd db' }), call('bash', { command: 'rm schema.sql' }))
    mkdirSync(join(sidecarsOn(on).cwdOf(api), 'db'))
    expect(await on.tool(api, 'run_code', program)).toContain('Frozen')
  })

  test('a sidecar is offered no tool that reaches a conversation or the user', async () => {
    const [lead] = await on.team('lead')
    const { id, state } = await sidecarsOn(on).run(lead, '', 'SAY done')
    expect(state).toBe('completed')
    const { toolNames } = on.model.requestsOf(id)[0]
    expect(toolNames.filter((name) => name !== 'apply_patch')).toEqual(['bash', 'write', 'run_code'])
  })
})

describe.each(listReleases('hasSideSessions'))('a /side chat on $version', (release) => {
  const on = sharedCore(release)

  test("is not listed, open or closed, and follows its source's rules", async () => {
    const [lead, api] = await on.team('lead', 'api')
    await addRule(on, api, { command: 'git push', inherit: false })
    const side = `session-${randomUUID()}`
    const { agent } = await on.host.ctx.agents.create({
      sessionId: side,
      meta: { cwd: sidecarsOn(on).cwdOf(api), origin: 'side', parentSession: api },
      agentOptions: { provider: 'scripted', model: 'default' },
    })
    on.host.ctx.sessionTitle.rename(agent.session, 'side question')
    expect(await on.refusal(side, 'bash', { command: 'git push' })).toContain('Frozen')
    const turn = await on.occupy(lead)
    const { note } = await on.tool(side, 'nest_ask_session', {
      session: 'lead',
      message: 'SAY late',
      wait_seconds: 0.01,
    })
    expect(note).toContain('goes to the conversation that you work for')
    turn.finish()
    await on.arrival(api, 'late')
    for (const prepare of [() => {}, () => on.host.restart()]) {
      await prepare()
      // A name that matches nothing makes the plugin read the host's listing.
      await on.refusal(lead, 'conversation_link', { target: 'side question' })
      expect(JSON.stringify(await on.tool(lead, 'conversation_list'))).not.toContain('side question')
    }
  })
})

describe.each(listReleases('returnsClaimedInput'))('a turn that fails before its first step on $version', (release) => {
  const on = sharedCore(release)

  test('delivers its message once', async () => {
    const [lead, api] = await on.team('lead', 'api')
    const remove = on.host.ctx.on('agent/pre-step', ({ agent }, next) => {
      if (agent.id !== api) return next()
      remove()
      throw new Error('transient failure')
    })
    await on.tool(lead, 'conversation_send', { target: 'api', message: 'only once' })
    expect(await on.arrival(api, 'only once')).toHaveLength(1)
  })
})

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { gate, until } from '../rig/index.ts'
import { BLOCKED, bash, rulesOn } from './rules-support.ts'
import { sidecarsOn } from './sidecars-support.ts'
import { call, sharedHost, using } from './support.ts'

const on = sharedHost({ config: { notifyCooldownMs: 3_600_000 } }, /Rule \S+ is not being enforced/)
const { add, run, cwdOf, stored, delegate } = rulesOn(on)
const openStore = () => new DatabaseSync(join(on.rig.home, 'huddle', 'huddle.db'), { timeout: 5000 })

test('rules outlive kill -9, and what was stated is restated once, in the next request', async () => {
  const [lead] = await on.team('lead')
  await add(lead, { command: 'touch' })
  await on.command(lead, '/huddle rule add --text Mind the schema. --match migrate --once session')
  await on.command(lead, '/huddle rule add --text Never due. --match unheard-of')
  await on.host.prompt(lead, 'migrate')
  await on.host.prompt(lead, 'migrate again')
  const { sessionId: worker } = await on.tool(lead, 'conversation_spawn', { preset: 'standard' })
  const requests = on.model.requestsOf(lead).length
  await on.host.kill9()
  await on.host.start()
  expect(await run(worker, 'touch a')).toContain(BLOCKED)
  expect(await run(lead, 'touch a')).toContain(BLOCKED)
  expect((await on.received(lead)).map(({ text }) => text)).toEqual(
    Array(2).fill('[your standing rule (set by the user)]\n\nMind the schema.'),
  )
  expect(on.model.requestsOf(lead)).toHaveLength(requests + 2)
})

test('a workspace rule added in another process binds an open conversation and one that it spawned elsewhere', async () => {
  const [lead] = await on.team('lead')
  const [stranger] = await on.team('stranger')
  const { sessionId: worker } = await on.tool(lead, 'conversation_spawn', { cwd: cwdOf(stranger), preset: 'standard' })
  await run(lead, 'true')
  await run(worker, 'true')
  const second = using(on.rig, await on.rig.addHost())
  const other = await second.host.conversation('other', { cwd: cwdOf(lead) })
  await second.command(other, '/huddle rule add --workspace --command touch')
  await until(async () => (await run(lead, 'touch a')).includes(BLOCKED), { what: 'the rule to bind' })
  expect(await run(worker, 'touch a')).toContain(BLOCKED)
  await second.host.stop()
})

test('a conversation hears of a rule once in a cooldown', async () => {
  const [lead] = await on.team('lead')
  await add(lead, { command: 'touch' })
  await delegate(lead, [bash('touch a')])
  await delegate(lead, [bash('touch b')])
  expect(stored(lead)[0].hits).toBe(2)
  expect(await on.received(lead, 'Standing rule')).toHaveLength(1)
})

test('a rule holds while another process has the store locked, and the hit is counted later', async () => {
  const [lead] = await on.team('lead')
  await add(lead, { command: 'touch' })
  const db = openStore()
  db.exec('BEGIN IMMEDIATE')
  try {
    expect(await run(lead, 'touch a')).toContain(BLOCKED)
  } finally {
    db.close()
  }
  await until(() => stored(lead)[0].hits === 1, { what: 'the hit to be counted' })
})

test('a rule that we cannot test lets the call through, loudly, and the others hold', async () => {
  const [lead] = await on.team('lead')
  await add(lead, { match: 'fine' })
  const [{ id }] = stored(lead)
  const db = openStore()
  db.prepare('UPDATE rules SET "match" = ? WHERE id = ?').run('/(fine/', id)
  db.close()
  await add(lead, { command: 'touch' })
  expect((await run(lead, 'echo fine')).trim()).toBe('fine')
  expect(await run(lead, 'touch a')).toContain(BLOCKED)
  expect(await on.command(lead, '/huddle doctor')).toContain(`Rule ${id} is not being enforced`)
})

test("a path rule follows a sidecar into its worktree, from the owner's subfolder", async () => {
  const sidecars = sidecarsOn(on)
  const { repo } = await sidecars.inRepository()
  const lead = await on.host.conversation('app', { cwd: join(repo, 'app') })
  await add(lead, { path: 'api/**' })
  const commands = ['mkdir -p app/api', `mkdir -p ${repo}/app/api`, 'mkdir -p app/web && touch app/web/a']
  const { result } = await sidecars.run(lead, '--worktree', 'Build it', ...commands.map(bash))
  expect(stored(lead)[0].hits).toBe(2)
  expect(result).toContain('app/web/a')
  expect(existsSync(join(repo, 'app', 'api'))).toBe(false)
})

test('removing a rule by what it says leaves the others', async () => {
  const [lead] = await on.team('lead')
  for (const command of ['git push', 'git tag']) await add(lead, { command })
  const remove = (command) => on.tool(lead, 'conversation_rule', { action: 'remove', command })
  expect(await remove('git pull')).toMatchObject({ changed: 0 })
  expect(await remove('Git  Tag')).toMatchObject({ changed: 1, rules: [{ command: 'git push' }] })
})

test('a rule or watch that may never match says why', async () => {
  const [lead, api] = await on.team('lead', 'api')
  await run(lead, 'mkdir db && touch db/schema.sql')
  expect((await add(lead, { path: 'db/*.sql' })).note).toBeUndefined()
  expect((await add(lead, { path: '/db/**' })).note).toContain('Nothing is at /db now')
  expect((await add(lead, { command: 'git push', path: 'db' })).note).toContain('both command and path')
  await on.tool(lead, 'conversation_link', { target: api, name: 'backend' })
  const { note } = await on.tool(lead, 'conversation_watch', { action: 'add', target: api, path: 'schema.sql' })
  expect(note).toContain(`Nothing is at ${join(cwdOf(api), 'schema.sql')} now`)
})

test('a nested subagent whose parent has closed is still bound after the plugin is loaded again', async () => {
  const [lead] = await on.team('lead')
  await add(lead, { command: 'touch' })
  const [begun, reply] = [gate(), Promise.withResolvers()]
  let leaf
  const remove = on.model.use(({ sessionId, userTexts }) => {
    if (!userTexts.includes('Be the leaf')) return undefined
    remove()
    leaf = sessionId
    begun.open()
    return reply.promise
  })
  await delegate(lead, [call('subagent', { description: 'x', prompt: 'Be the leaf', run_in_background: true })])
  await begun
  for (const disabled of [true, false])
    await on.reconfigure({ disabled }, async () => (await on.isLoaded(lead)) !== disabled)
  reply.resolve({ calls: [{ name: 'bash', args: { command: 'touch a', description: 'x' } }] })
  const [result] = await until(() => on.model.requestsOf(leaf)[1]?.toolResults, { what: 'the result of its call' })
  expect(result).toContain(BLOCKED)
})

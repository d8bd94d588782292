import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { conversationOf, remember } from '../../../src/directory/conversations.ts'
import { link, unlink } from '../../../src/directory/links.ts'
import { identify } from '../../../src/directory/resolver.ts'
import { keptProblems } from '../../../src/importers/ledger.ts'
import { predecessorsIn } from '../../../src/importers/places.ts'
import { exportAll } from '../../../src/operations/export.ts'
import { revokeGrants } from '../../../src/operations/grants.ts'
import { forgetMissingFiles } from '../../../src/operations/import.ts'
import { unnest } from '../../../src/operations/relate.ts'
import { removeRule } from '../../../src/operations/rules.ts'
import { recordFork } from '../../../src/rules/forks.ts'
import { listBindingRules } from '../../../src/rules/inheritance.ts'
import { saveWatch } from '../../../src/watches/watches.ts'
import { A, B, C, D, SAMPLES } from './samples.ts'
import { scratch } from './scratch.ts'

const v2 = (parts) => ({ version: 2, handles: {}, ...parts })
const sample = (path) => readFileSync(join(SAMPLES, path))

describe('once only', () => {
  test('what the person removed stays removed, though the file changes or moves, until they restore it', async () => {
    const on = await scratch('bindings-v1')
    on.write('dsh-nest/relations.json', { parents: { [B]: A } })
    await on.takeOver()
    const whole = await on.state()
    await on.store.write(() => unlink(on.store, A, B))
    await unnest(on.store, A, B)
    await removeRule(on.huddle, `${B}:rule-mubbs7i8-0`)
    on.write('conversation-link/state.json', sample('bindings-v1/conversation-bindings/state.json'))
    on.write('dsh-nest/relations.json', { parents: { [B]: A, [C]: A } })
    expect(await on.takeOver()).toEqual({ added: 1, problems: [] })
    expect(await on.state()).toEqual({ handles: whole.handles, nest: ['C<A'] })
    await on.takeOver({ everyFile: true, restore: true })
    expect(await on.state()).toEqual({ ...whole, nest: ['C<A', 'B<A'] })
  })

  test('two imports at once add everything once', async () => {
    const on = await scratch('link-v2')
    const outcomes = await Promise.all([on.takeOver(), on.takeOver()])
    expect(outcomes[0].added + outcomes[1].added).toBe(15)
    expect(outcomes.flatMap(({ problems }) => problems)).toEqual([])
  })

  test('a state.json in our own stateDir is the one that counts', async () => {
    const on = await scratch('link-v2')
    writeFileSync(
      join(on.huddle.settings.stateDir, 'state.json'),
      JSON.stringify(v2({ handles: { [A]: 'kept-here' } })),
    )
    await on.takeOver()
    expect(await on.state()).toEqual({ handles: ['A kept-here'] })
  })
})

describe('an import that comes after handles were given out', () => {
  test('gives the old handle back, and the newer one still finds the conversation', async () => {
    const { store, importJson, state } = await scratch()
    await store.write(() => {
      remember(store, A, { handle: 'new-one' })
      remember(store, B, { handle: 'new-two' })
      link(store, B, conversationOf(store, A), {})
    })
    await importJson(v2({ handles: { [A]: 'calm-harbor' }, links: [{ owner: B, peer: A, name: 'lead' }] }))
    await importJson(v2({ handles: { [A]: 'glad-comet' } }))
    expect(await state()).toEqual({ handles: ['A calm-harbor'], links: ['B→A lead'] })
    for (const name of ['calm-harbor', 'New-One', 'glad-comet'])
      expect(identify(store, conversationOf(store, B), name).id).toBe(A)
  })

  test('takes a handle from another conversation only if that one has made no use of it', async () => {
    const { store, importJson } = await scratch()
    await store.write(() => {
      remember(store, C, { handle: 'calm-harbor' })
      remember(store, D, { handle: 'tidy-falcon' })
      link(store, 'somebody', conversationOf(store, D), {})
    })
    const { problems } = await importJson(v2({ handles: { [A]: 'calm-harbor', [B]: 'tidy-falcon' } }))
    expect([A, D].map((id) => conversationOf(store, id).handle)).toEqual(['calm-harbor', 'tidy-falcon'])
    expect(problems).toEqual([`The handle "tidy-falcon" of ${B} was not carried over. It is in use for ${D}.`])
  })
})

describe('files edited by hand', () => {
  test('a rule that cannot be carried over is named until the file is mended or moved away', async () => {
    const on = await scratch()
    const rules = (match) => [
      { id: 'long', owner: A, match },
      { id: 'twin', owner: A, match: 'one' },
      { id: 'twin', owner: A, match: ' ' },
      { owner: A, tool: 'bash' },
    ]
    on.write('conversation-link/state.json', v2({ rules: rules('push'.repeat(600)) }))
    const { added, problems } = await on.takeOver()
    expect(added).toBe(3)
    expect(problems).toEqual([expect.stringMatching(/Rule long .* of A was not carried over.*limit/)])
    expect((await exportAll(on.huddle)).rules.map(({ match }) => match)).toEqual(['one', ' ', ''])
    await on.takeOver()
    await forgetMissingFiles(on.huddle)
    expect(keptProblems(on.store)).toHaveLength(1)
    on.write('conversation-link/state.json', v2({ rules: rules('push') }))
    expect(await on.takeOver()).toEqual({ added: 1, problems: [] })
    expect(keptProblems(on.store)).toEqual([])
  })

  test('names that now clash are numbered and reported, and no link is lost', async () => {
    const on = await scratch()
    const names = { [B]: 'API', [C]: 'api', [D]: 'tidy-falcon' }
    const links = Object.entries(names).map(([peer, name]) => ({ owner: A, peer, name }))
    const { problems } = await on.importJson(v2({ handles: { [B]: ' Tidy-Falcon', [C]: 'x) [y' }, links }))
    expect(await on.state()).toEqual({
      handles: ['B tidy-falcon'],
      links: ['A→B API', 'A→C api-2', 'A→D tidy-falcon-2'],
    })
    expect(problems).toEqual(
      ['only letters', 'now called "api-2"', '"tidy-falcon-2"'].map((text) => expect.stringContaining(text)),
    )
  })

  test.each([
    ['', 'not JSON'],
    [Buffer.from('\ufeff{"version":2,"links":[]}', 'utf16le'), 'UTF-8'],
    ['null', 'neither an export nor'],
    [{ name: 'a package' }, 'neither an export nor'],
    [v2({ links: {} }), 'links: '],
    [{ format: 'dsh-huddle', version: 2 }, 'its version is 2'],
    [{ format: 'dsh-huddle', version: 1, rules: [{ id: 'r', owner: A, comand: 'rm' }] }, 'comand'],
  ])('%j is refused with its cause', async (content, cause) => {
    const on = await scratch()
    await expect(on.importJson(content)).rejects.toThrow(cause)
    expect(await on.state()).toEqual({})
  })

  test('whatever the entries hold, the rest goes in, and a second import adds nothing', async () => {
    const on = await scratch()
    const value = fc.oneof(fc.constantFrom(A, B, C, 'after', 'input', '@', '/(/'), fc.jsonValue({ maxDepth: 1 }))
    const fields = ['id', 'owner', 'peer', 'target', 'name', 'stage', 'match', 'text', 'createdAt']
    const entries = fc.array(fc.oneof(value, fc.dictionary(fc.constantFrom(...fields), value, { minKeys: 4 })))
    const file = fc.record({
      version: fc.constantFrom(1, 2),
      handles: fc.dictionary(fc.constantFrom(A, B, C), value),
      ...Object.fromEntries(['links', 'bindings', 'rules', 'guards'].map((part) => [part, entries])),
    })
    const property = fc.asyncProperty(file, async (content) => {
      await on.importJson(content)
      expect((await on.importJson(content)).added).toEqual({})
    })
    await fc.assert(property, { seed: 11, numRuns: 100 })
  })
})

test('an export does not restore a revoked grant', async () => {
  const source = await scratch()
  const pairs = { links: [{ owner: 'a', peer: 'b', consent: true }], nest: [{ parent: 'c', child: 'd' }] }
  await source.importJson({ format: 'dsh-huddle', version: 1, ...pairs })
  for (const ids of ['ba', 'dc'])
    await revokeGrants(source.huddle, ...[...ids].map((id) => conversationOf(source.store, id)))
  const target = await scratch()
  await target.importJson(await exportAll(source.huddle))
  expect(target.store.all('SELECT * FROM nest')).toHaveLength(1)
  expect(target.store.all('SELECT * FROM allowances')).toEqual([])
})

test('an export restores handles, links, consent, the nest, rules and watches in another store', async () => {
  const from = await scratch('link-v2')
  const { store } = from
  await store.write(() => {
    remember(store, A, { handle: 'interim-name', title: '发布 "plan"' })
    remember(store, 'spawned', { spawnedBy: A })
    remember(store, 'outside:ci', { kind: 'outside', handle: 'ci' })
    link(store, A, conversationOf(store, 'outside:ci'), { name: 'builds' })
    const watch = { watcher: A, events: ['tool'], wake: true, once: false, createdAt: 5 }
    saveWatch(store, { ...watch, id: 'watch-1', target: 'spawned', path: 'db/**' })
    saveWatch(store, { ...watch, id: 'watch-2', target: '*', command: 'git push' })
  })
  from.write('dsh-nest/relations.json', sample('nest-v2/dsh-nest/relations.json'))
  await from.takeOver()
  const locked = { id: 'r', scope: 'workspace', owner: '/shop', command: 'rm', addedBy: 'person', locked: true }
  await from.importJson({ format: 'dsh-huddle', version: 1, rules: [locked] })
  const exported = await exportAll(from.huddle)
  expect(exported.rules).toContainEqual(expect.objectContaining(locked))
  expect(exported.links.map(({ consent }) => consent)).toEqual([false, true, true, true, true, true])

  const to = await scratch()
  expect(await to.importJson(exported)).toMatchObject({
    added: { handle: 8, link: 6, 'nest relation': 4, rule: 6, watch: 2 },
    problems: [],
  })
  expect(await exportAll(to.huddle)).toEqual(exported)
  expect((await from.importJson(exported)).added).toEqual({})
})

test('an export keeps the rules that spawned conversations and their forks inherit, even if a handle is refused', async () => {
  const from = await scratch()
  await from.importJson({ format: 'dsh-huddle', version: 1, rules: [{ id: 'r', owner: 'lead', command: 'git push' }] })
  await from.store.write(() => {
    remember(from.store, 'worker', { handle: 'taken-name', spawnedBy: 'lead' })
    remember(from.store, 'fork', {})
    recordFork(from.store, 'fork', 'worker')
  })
  const to = await scratch()
  await to.importJson(v2({ handles: { [A]: 'taken-name' } }))
  const { problems } = await to.importJson(await exportAll(from.huddle))
  expect(problems).toEqual([expect.stringContaining('It is in use')])
  for (const id of ['worker', 'fork']) expect(listBindingRules(to.store, id, [])).toMatchObject([{ id: 'r' }])
})

test('a conversation elsewhere is imported only with a name that a machine can have', async () => {
  const ids = ['one@lab', 'two@my lab', 'three@a.b', 'four']
  const handles = ids.map((id, at) => ({ id, handle: `far-${at}@lab`, kind: 'remote' }))
  const { added, problems } = await (await scratch()).importJson({ format: 'dsh-huddle', version: 1, handles })
  expect(added).toEqual({ handle: 1 })
  expect(problems).toEqual(Array(3).fill(expect.stringContaining('the name of its machine')))
})

test('an older plugin is known by its package name or its folder, and by nothing that only resembles it', () => {
  const plugins = ['dsh-nest', 'C:\\p\\dsh-sidecar\\index.js', '@x/dsh-conversation-link', 'dsh-nested', 'my-dsh-nest']
  expect(predecessorsIn(plugins)).toEqual(['dsh-nest', 'dsh-sidecar', 'dsh-conversation-link'])
})

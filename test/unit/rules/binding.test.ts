// On a real store and real git. The sessions are stand-ins, of a host in which the owner is closed.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { remember } from '../../../src/directory/conversations.ts'
import { describeCall } from '../../../src/host/calls.ts'
import { Bindings, judge } from '../../../src/rules/binding.ts'
import { checkRule } from '../../../src/rules/check.ts'
import { allRules, insertRule, MAX_RULES } from '../../../src/rules/records.ts'
import { termsOf } from '../../../src/rules/rule.ts'
import { Store } from '../../../src/store/store.ts'

let root: string
let store: Store
beforeEach(async () => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'huddle-rules-')))
  store = await Store.open(join(root, 'state'))
})
afterEach(() => {
  store.close()
  rmSync(root, { recursive: true })
})

const ruleOf = (id, draft, more = {}) => ({
  ...{ id, scope: 'conversation', owner: 'lead', imported: false, addedBy: 'model', locked: false, createdAt: 1 },
  ...termsOf(draft),
  ...more,
})

async function leadIn(cwd, ...rules) {
  await store.write(() => {
    remember(store, 'lead', { cwd })
    for (const rule of rules) insertRule(store, rule)
  })
  const getApiAddress = () => ({ port: undefined, variable: 'DSH_WEB_URL', path: '/dsh-huddle/call' })
  const bindings = new Bindings(
    store,
    { session() {} },
    { stateDir: join(root, 'state'), getApiAddress },
    { getPending() {} },
    { isSideChat: () => false },
  )
  return async (at, command) => {
    const binding = await bindings.of({
      id: 'child',
      cwd: at,
      getWorkingDirectory: () => at,
      ancestors: ['between', 'lead'],
    })
    return judge(binding, describeCall('bash', { command }, at)).denier?.rule.id
  }
}

test('a path rule covers the same place in a worktree, whatever the subagent does to its .git file', async () => {
  const [repo, tree, other] = ['repo', 'tree', 'other'].map((name) => join(root, name))
  mkdirSync(join(repo, 'app'), { recursive: true })
  mkdirSync(other)
  symlinkSync(repo, join(root, 'alias'), 'junction')
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: repo, stdio: 'pipe' })
  git('init')
  git('commit', '--allow-empty', '-m', 'Start')
  git('worktree', 'add', tree)
  writeFileSync(join(tree, '.git'), 'gone')
  const denier = await leadIn(
    join(root, 'alias', 'app'),
    ruleOf('relative', { path: 'api/**' }),
    ruleOf('absolute', { path: join(repo, 'docs') }),
  )
  expect(await denier(tree, 'touch app/api/a')).toBe('relative')
  expect(await denier(tree, `touch ${repo}/app/api/a`)).toBe('relative')
  expect(await denier(tree, 'touch docs/a')).toBe('absolute')
  expect(await denier(tree, 'touch api/a app/web/a')).toBeUndefined()
  expect(await denier(repo, 'touch app/api/a')).toBe('relative')
  expect(await denier(other, 'touch api/a app/api/a')).toBeUndefined()
})

test('an imported rule blocks what it did before, though it would now be refused', async () => {
  const old = (id, draft) => ruleOf(id, draft, { imported: true })
  const rules = [old('off', { matchResult: 'x' }), old('json', { match: '"command":"ls' }), old('all', {})]
  for (const rule of rules) await checkRule(rule)
  const denier = await leadIn(root, ...rules)
  expect([await denier(root, 'ls'), await denier(root, 'pwd')]).toEqual(['json', 'all'])
})

test('a rule is never replaced, comes back as it went in, and an owner has at most 200', async () => {
  const first = ruleOf('0', { command: 'ls', inherit: false }, { locked: true })
  await leadIn(root, first, ...Array.from({ length: MAX_RULES }, (_, n) => ruleOf(`${n}`, { match: 'a' })))
  expect(allRules(store)[0]).toEqual({ ...first, hits: 0, lastHitAt: null, lastCall: null })
  await expect(store.write(() => insertRule(store, ruleOf('more', { match: 'a' })))).rejects.toThrow('at most 200')
})

import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { mergeSidecar } from '../../../src/operations/sidecars/control.ts'
import { listSidecars, sidecarDiff, sidecarResult, unreadCounts } from '../../../src/operations/sidecars/read.ts'
import { appear } from '../../../src/processes/presence.ts'
import { Processes } from '../../../src/processes/processes.ts'
import { DEFAULTS } from '../../../src/settings.ts'
import { importSidecar } from '../../../src/sidecars/imported.ts'
import { checkName, freeName } from '../../../src/sidecars/names.ts'
import { adoptWorktree } from '../../../src/sidecars/worktrees/index.ts'
import { Store } from '../../../src/store/store.ts'
import { resultText } from '../../../src/tools/sidecar-texts.ts'
import { git, read, scratch, write } from '../worktrees/scratch.ts'

const model = (parent) => ({ parent, isPerson: false })

async function withoutHost() {
  const { home, repo } = scratch()
  const [store, presence] = [await Store.open(home), await appear(home)]
  const core = { store, settings: { ...DEFAULTS, stateDir: home }, processes: new Processes(store, home, presence) }
  await core.processes.join('shell')
  onTestFinished(() => {
    store.close()
    presence.end()
  })
  const bring = (given) =>
    store.write(() => importSidecar(core, { name: 'sidecar-1', cwd: repo, createdAt: 1, ...given }))
  return { home, repo, core, bring }
}

const result = (text, noticeOwed = false) => ({ text, label: 'label', failed: false, noticeOwed })

test('imported results keep their text, their repeated names and the notice that they are owed', async () => {
  const { core, bring } = await withoutHost()
  const text = ' [notice]\r\n已修复 \n'
  const first = { id: 'K1', parent: 'a', result: result(text, true) }
  expect([await bring(first), await bring(first)]).toEqual([true, false])
  await bring({ id: 'k2', parent: 'b', result: result('two') })
  await bring({ id: 'k3', parent: 'b', result: result('three') })
  expect(core.store.all('SELECT target, mode FROM messages')).toEqual([{ target: 'a', mode: 'quiet' }])
  expect(unreadCounts(core)).toEqual({ a: 1, b: 2 })

  for (const selector of ['sidecar-1', 'K1'])
    expect(resultText(await sidecarResult(core, selector, model('a')))).toBe(text)
  await expect(sidecarResult(core, 'sidecar-1', model('b'))).rejects.toThrow('k2, k3')
  expect(unreadCounts(core)).toEqual({ b: 2 })
  expect([undefined, 'Sidecar-1', 'new'].map((name) => freeName(core.store, name))).toEqual([
    'sidecar-2',
    'Sidecar-1-2',
    'new',
  ])
})

test("a leftover worktree without an owner is the person's to merge, and no model's to read", async () => {
  const { home, repo, core, bring } = await withoutHost()
  const cwd = join(home, 'old')
  git(repo, 'worktree', 'add', '-q', '-b', 'sidecar/old', cwd)
  write(cwd, { 'new.txt': 'new\n' })
  await bring({ id: 'old', name: 'old', cwd, worktree: await adoptWorktree(cwd) })
  const person = { parent: 'a', isPerson: true }
  expect(listSidecars(core, model('a'), 10)).toEqual([])
  expect(listSidecars(core, person)).toMatchObject([{ name: 'old', leftover: true, unread: false }])
  expect((await sidecarDiff(core, 'old', person)).patch).toContain('+new')

  const [first, second] = await Promise.allSettled([mergeSidecar(core, 'old', person), mergeSidecar(core, 'old')])
  expect([first.value.outcome, second.reason.code]).toEqual(['merged', 'refused'])
  expect(read(repo, 'new.txt')).toBe('new\n')
  expect(listSidecars(core, person)).toEqual([])
  expect(listSidecars(core, undefined, 10)).toMatchObject([{ settled: 'merged' }])
})

test.each(['', ' \u200b', '-x', 'a\0b', 'x'.repeat(61)])('the name %j is refused', (name) =>
  expect(() => checkName(name)).toThrow(/A name/),
)

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { cancelSidecar } from '../../src/operations/sidecars/control.ts'
import { listSidecars } from '../../src/operations/sidecars/read.ts'
import { appear } from '../../src/processes/presence.ts'
import { Processes } from '../../src/processes/processes.ts'
import { Store } from '../../src/store/store.ts'
import { until } from '../rig/index.ts'
import { commit, git, read } from '../unit/worktrees/scratch.ts'
import { bash, leftoversIn, sidecarsOn, writes } from './sidecars-support.ts'
import { sharedHost, using } from './support.ts'

const config = { maxSidecars: 2, worktreeSetup: 'if [ -f setup.sh ]; then sh setup.sh; fi' }
const on = sharedHost({ config })
const { start, run, ended, asked, runOf, inRepository, hangAfterFirstStep } = sidecarsOn(on)
beforeAll(() => void hangAfterFirstStep())

async function halfWay(parent, options) {
  const sidecar = await start(parent, options, 'HANG', writes('half.txt', 'half'))
  await asked(sidecar, 2)
  return sidecar
}

test('after kill -9 every run is interrupted with what it had done, and can be followed up', async () => {
  const { parent, repo } = await inRepository()
  const done = await start(parent, '', 'SAY done before')
  await ended(done)
  const running = await halfWay(parent, '--worktree -n fix')
  commit(repo, { 'setup.sh': 'echo junk > junk.txt; while [ -f junk.txt ]; do sleep 0.1; done' })
  const preparing = await start(parent, '--worktree', 'go')
  const queued = await start(parent, '--worktree', 'go')
  await until(() => existsSync(join(preparing.cwd, 'junk.txt')))
  await on.host.kill9()
  await on.host.start()

  expect(await Promise.all([running, preparing, queued].map(ended))).toEqual(Array(3).fill('interrupted'))
  expect(leftoversIn(repo)).toEqual(['sidecar/fix', expect.stringContaining(running.cwd)])
  expect(await on.tool(parent, 'sidecar_result', { id: 'fix' })).toMatch(
    /interrupted: dsh stopped.*while it ran[\s\S]*- added half.txt[\s\S]*- write\(.*half.txt/,
  )
  expect(await on.tool(parent, 'sidecar_result', { id: queued.name })).toContain('before it began')
  expect(await on.tool(parent, 'sidecar_result', { id: done.name })).toContain('Answer:\ndone before')
  expect(await on.received(parent, '[sidecar]')).toHaveLength(4)
  expect((await run(parent, '-n fix', 'again')).name).toBe('fix-2')

  const next = await run(parent, 'continue fix', bash('echo " and the rest" >> half.txt'))
  expect((await asked(next)).userTexts.join()).toMatch(/An earlier task \(interrupted[\s\S]*> - write\(/)
  await on.command(parent, '/sidecar merge fix')
  expect(read(repo, 'half.txt')).toBe('half and the rest\n')
})

test('a clean shutdown interrupts too, and the notice comes once', async () => {
  const { parent, repo } = await inRepository()
  const sidecar = await halfWay(parent, '--worktree')
  await on.host.restart()
  expect(await ended(sidecar)).toBe('interrupted')
  expect(git(repo, 'show', `sidecar/${sidecar.name}:half.txt`)).toBe('half')
  await on.host.prompt(parent, 'News?')
  await on.host.restart()
  await on.host.prompt(parent, 'More news?')
  expect(await on.received(parent, 'was interrupted')).toHaveLength(1)
})

test('unloading the plugin ends the child, and loading it again concludes the run', async () => {
  const [parent] = await on.team('lead')
  const sidecar = await halfWay(parent, '')
  const request = await asked(sidecar, 2)
  await on.reconfigure({ disabled: true }, () => request.signal.aborted && runOf(sidecar.id).process === null)
  await on.reconfigure({ disabled: false }, () => !runOf(sidecar.id).live)
  expect(await ended(sidecar)).toBe('interrupted')
  expect(await on.command(parent, `/sidecar result ${sidecar.name}`)).toContain('- written half.txt')
})

test("another process leaves a living process's runs alone, shares its limit, and concludes them when it dies", async () => {
  const [parent] = await on.team('lead')
  const first = await halfWay(parent, '')
  const second = await halfWay(parent, '')
  const there = using(on.rig, await on.rig.addHost())
  const [colleague] = await there.team('colleague')
  const waiting = await sidecarsOn(there).start(colleague, '', 'SAY at last')
  expect([first, second, waiting].map(({ id }) => runOf(id).state)).toEqual(['running', 'running', 'queued'])

  const shell = await joinStore(on.rig)
  expect(listSidecars(shell).filter(({ live }) => live)).toHaveLength(3)
  expect(await cancelSidecar(shell, first.name)).toEqual({ name: first.name, state: 'cancelled' })
  expect(await ended(waiting)).toBe('completed')

  await on.host.kill9()
  expect(await ended(second)).toBe('interrupted')
  expect(await there.tool(parent, 'sidecar_log', { id: second.name })).toContain('[tool call] write')
  expect(await there.received(parent, '[sidecar]')).toHaveLength(2)
})

/** This process as one more user of the store, as the page of another host would be. */
async function joinStore({ home }) {
  const stateDir = join(home, 'huddle')
  const [store, presence] = [await Store.open(stateDir), await appear(stateDir)]
  const processes = new Processes(store, stateDir, presence)
  await processes.join('shell')
  onTestFinished(() => {
    processes.close()
    store.close()
    presence.end()
  })
  return { store, processes, closing: new AbortController().signal }
}

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { until } from '../rig/index.ts'
import { commit, git, read, write } from '../unit/worktrees/scratch.ts'
import { bash, guardedRoot, leftoversIn, sidecarsOn, writes } from './sidecars-support.ts'
import { sharedHost } from './support.ts'

const on = sharedHost({ root: guardedRoot(), config: { worktreeSetup: 'if [ -f setup.sh ]; then sh setup.sh; fi' } })
const { start, run, ended, asked, refused, cwdOf, inRepository, hangAfterFirstStep } = sidecarsOn(on)

test('from start to merged work', async () => {
  const { parent, repo } = await inRepository({
    '.worktreeinclude': '.env\n',
    'setup.sh': 'mkdir out; cp .env out/ready',
  })
  write(repo, { '.env': 'KEY=1\n', 'draft.txt': 'mine\n' })
  const work = `echo b > a.txt; cp out/ready new.txt; echo x > ${repo}/escaped.txt; git add -A`
  const { reply, result, cwd } = await run(parent, '--worktree --name fix-login', 'Fix it', bash(work))
  expect(reply).toMatch(/Branch: sidecar\/fix-login\nYour uncommitted changes stay behind/)
  expect(result).toContain('Files changed on sidecar/fix-login:\n- modified a.txt\n- added new.txt\n')
  expect([read(repo, 'a.txt'), existsSync(join(repo, 'escaped.txt')), existsSync(join(cwd, 'draft.txt'))]).toEqual([
    'a\n',
    false,
    false,
  ])
  expect(await on.command(parent, '/sidecar list')).toContain('fix-login: completed, worktree on sidecar/fix-login')
  expect(await on.command(parent, '/sidecar diff fix-login')).toMatch(/-a\n\+b\n[\s\S]*\+KEY=1/)

  expect(await on.command(parent, '/sidecar merge fix-login')).toMatch(/^Merged sidecar\/fix-login into main/)
  expect([read(repo, 'a.txt'), read(repo, 'new.txt'), read(repo, 'draft.txt')]).toEqual(['b\n', 'KEY=1\n', 'mine\n'])
  expect(git(repo, 'ls-files')).not.toContain('.env')
  expect([...leftoversIn(repo), existsSync(cwd)]).toEqual([false])
  for (const verb of ['merge', 'discard'])
    expect(await refused(parent, `/sidecar ${verb} fix-login`)).toMatch(/has been merged already\.$/)
  for (const line of ['/sidecar result fix-login', '/sidecar list'])
    expect(await on.command(parent, line)).not.toMatch(/(Folder:|, in) \S*worktrees/)

  const next = await run(parent, 'continue fix-login', bash('cat new.txt >> a.txt'))
  expect(next.cwd).toBe(cwd)
  expect((await asked(next)).userTexts.join()).toContain('The user has merged your earlier changes')
  await on.command(parent, '/sidecar merge fix-login')
  expect(read(repo, 'a.txt')).toBe('b\nKEY=1\n')
})

test('the child is told where its parent was, and an untouched worktree is removed', async () => {
  const { repo } = await inRepository({ 'web/app/b.txt': 'b\n' })
  const parent = await on.host.conversation('web', { cwd: join(repo, 'web', 'app') })
  const sidecar = await run(parent, '--cwd elsewhere --worktree', 'Look around')
  expect((await asked(sidecar)).userTexts.join()).toMatch(/subfolder web\/app\. You cannot stage, commit/)
  expect(sidecar.reply).toContain('--cwd is ignored')
  expect(sidecar.reply).not.toContain('uncommitted')
  expect(leftoversIn(repo)).toEqual([])
})

test('a merge with a conflict or local changes in the way changes nothing, and a discard can be undone', async () => {
  const { parent, repo } = await inRepository()
  const { name } = await run(parent, '--worktree', bash('echo theirs > a.txt; mkdir out; echo kept > out/report'))
  write(repo, { 'a.txt': 'ours\n' })
  expect(await refused(parent, `/sidecar merge ${name}`)).toMatch(/Nothing was merged.*uncommitted changes.*\n- a.txt/)
  commit(repo, {})
  expect(await refused(parent, `/sidecar merge ${name}`)).toMatch(/Nothing was merged.*conflict.*\n- a.txt/)
  expect([read(repo, 'a.txt'), git(repo, 'status', '--porcelain')]).toEqual(['ours\n', ''])

  const reply = await on.command(parent, `/sidecar discard ${name}`)
  expect(leftoversIn(repo)).toEqual([])
  expect(read(/moved to (.*):/.exec(reply)[1], 'out', 'report')).toBe('kept\n')
  expect(await refused(parent, `/sidecar merge ${name}`)).toContain(/To get its work back: .*/.exec(reply)[0])
  git(repo, .../back: git (.*)/.exec(reply)[1].split(' '))
  expect(git(repo, 'show', `sidecar/${name}:a.txt`)).toBe('theirs')
})

test("a running child's worktree cannot be merged or discarded, and cancelling commits its work", async () => {
  const { parent, repo } = await inRepository()
  onTestFinished(hangAfterFirstStep())
  const sidecar = await start(parent, '--worktree', 'HANG', writes('half.txt', 'half'))
  await asked(sidecar, 2)
  for (const verb of ['merge', 'discard']) {
    expect(await refused(parent, `/sidecar ${verb} ${sidecar.name}`)).toMatch(/still running/)
  }
  await on.command(parent, `/sidecar cancel ${sidecar.name}`)
  expect(git(repo, 'show', `sidecar/${sidecar.name}:half.txt`)).toBe('half')
})

test('eight started at once under one name all succeed and merge', async () => {
  const { parent, repo } = await inRepository()
  const eight = [...'abcdefgh']
  const all = await Promise.all(
    eight.map((letter) => run(parent, '--worktree -n 并行', writes(`${letter}.md`, letter))),
  )
  expect(new Set(all.map(({ name }) => name)).size).toBe(8)
  await Promise.all(all.map(({ name }) => on.command(parent, `/sidecar merge ${name}`)))
  expect(eight.map((letter) => read(repo, `${letter}.md`))).toEqual(eight)
  expect(leftoversIn(repo)).toEqual([])
})

test('a start that fails leaves no branch, folder or name behind', async () => {
  const [plain] = await on.team('plain')
  expect(await refused(plain, '/sidecar --worktree -n free go')).toMatch(/git repository/)
  git(cwdOf(plain), 'init', '-q')
  expect(await refused(plain, '/sidecar --worktree -n free go')).toMatch(/no commit/)

  const { parent, repo } = await inRepository({ 'setup.sh': 'echo no network; exit 3' })
  const sidecar = await run(parent, '--worktree -n free', 'go')
  expect(sidecar.result).toMatch(
    /^\[sidecar free\] failed: The worktreeSetup command failed \(exit code 3\).*\nno network/,
  )
  expect([...leftoversIn(repo), existsSync(sidecar.cwd), ...on.model.requestsOf(sidecar.id)]).toEqual([false])
})

test('the reply does not wait for the setup command, which a cancel ends', async () => {
  const { parent, repo } = await inRepository({ 'setup.sh': 'touch begun; sleep 600' })
  const sidecar = await start(parent, '--worktree', 'go')
  await until(() => existsSync(join(sidecar.cwd, 'begun')))
  await on.command(parent, `/sidecar cancel ${sidecar.name}`)
  expect([await ended(sidecar), ...leftoversIn(repo)]).toEqual(['cancelled'])
})

test('work that git cannot commit is reported, and stays in its folder', async () => {
  const { parent, repo } = await inRepository()
  onTestFinished(hangAfterFirstStep())
  const sidecar = await start(parent, '--worktree -n locked', 'HANG', writes('work.txt', 'work'))
  await asked(sidecar, 2)
  write(repo, { '.git/refs/heads/sidecar/locked.lock': '' })
  await on.command(parent, '/sidecar cancel locked')
  expect(await on.command(parent, '/sidecar result locked')).toContain('could NOT be committed')
  expect(await on.command(parent, '/sidecar diff locked')).toContain('could NOT be committed')
  expect(read(sidecar.cwd, 'work.txt')).toBe('work')
})

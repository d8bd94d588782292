// Compares selectors with what real git does.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseGitArguments } from '../../../src/selectors/git/arguments.ts'
import { createRepositoryFactory, runScript } from './git-support.ts'
import { matches, table } from './project.ts'

const createRepository = createRepositoryFactory()
const readIfPresent = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined)

test('"git push origin main" matches each push that updates that branch, and no other that succeeds', async () => {
  const branch = fc.constantFrom('main', 'feature', 'topic')
  const setting = fc.constantFrom(
    'push.default upstream',
    'push.default current',
    'push.default matching',
    'remote.pushDefault fork',
    'branch.main.pushRemote fork',
    'remote.origin.push HEAD',
    'remote.origin.push refs/heads/feature:refs/heads/main',
    'remote.origin.mirror true',
  )
  const prefix = fc.constantFrom(
    ...['', '', '', 'cd api &&', 'git switch main &&', 'git checkout feature &&', 'git checkout -q api/a &&'],
    ...['git switch -c new &&', 'git checkout -b new origin/main && git commit --allow-empty -m new &&'],
    ...['git switch missing;', 'git config push.default upstream &&', 'git branch -u origin/main &&'],
  )
  const push = fc.constantFrom(
    'git push',
    'git push -f',
    'git ship',
    'git -C ../work push',
    'git -c push.default=upstream push',
  )
  const remote = fc.constantFrom('origin', 'origin', 'origin', 'fork', '../origin.git')
  const refspec = fc.constantFrom(
    ...['', 'HEAD', '@', 'main', 'feature', 'topic', '+main', '+topic', 'heads/main', 'refs/heads/main', ':', ':main'],
    ...['HEAD:main', 'HEAD:refs/heads/main', 'main:draft', '-d main', '-d feature', '--all', '--mirror', '--tags'],
    ...['tag v1', '-o main feature', "'refs/heads/*'", "'refs/heads/*:refs/heads/x/*'", '$(git branch --show-current)'],
  )
  const args = fc.oneof(fc.constant([]), { weight: 2, arbitrary: fc.tuple(remote, refspec) })
  const scripts = fc.tuple(prefix, push, args).map((parts) => parts.flat().join(' '))
  const [directory, original] = [createRepository(), createRepository()]
  const outcomes = new Set()
  await fc.assert(
    fc.property(branch, fc.array(setting, { maxLength: 2 }), scripts, (current, settings, script) => {
      // Every commit has the same tree, so these paths are all the state that a case changes.
      for (const path of ['.git/config', '.git/refs', '../origin.git/refs', '../fork.git/refs']) {
        rmSync(join(directory, path), { recursive: true })
        cpSync(join(original, path), join(directory, path), { recursive: true })
      }
      const commands = [`git symbolic-ref HEAD refs/heads/${current}`, ...settings.map((each) => `git config ${each}`)]
      const preparation = commands.join(' && ')
      expect(runScript(preparation, directory)).toBe(0)
      const readMain = () => readIfPresent(join(directory, '../origin.git/refs/heads/main'))
      const [isMatch, before] = [matches({ command: 'git push origin main' }, script, directory), readMain()]
      const status = runScript(script, directory)
      const isUpdated = readMain() !== before
      if (status !== 0 && !isUpdated) return
      // After these commands several states are possible, and a match in any of them counts.
      if (!isUpdated && /^git (switch missing|checkout -q|config|branch)/.test(script)) return
      outcomes.add(isUpdated)
      expect(isMatch, `${preparation}\n${script}`).toBe(isUpdated)
    }),
    { seed: 1, numRuns: 50, endOnFailure: true },
  )
  expect(outcomes.size).toBe(2)
}, 120_000)

test('"git commit --no-verify" matches exactly the commits that skip the hook', () => {
  const directory = createRepository()
  const marker = join(directory, '.git/hook-ran')
  mkdirSync(join(directory, '.git/hooks'))
  writeFileSync(join(directory, '.git/hooks/pre-commit'), '#!/bin/sh\n: > .git/hook-ran\n', { mode: 0o755 })
  for (const command of table`
    git commit -n -m x
    git commit -anm x
    git commit -qsanmx
    git commit -m x --no-veri
    git -c core.hooksPath=missing commit -m x
    git config core.hooksPath /dev/null && trap 'git config --unset core.hooksPath' EXIT && git commit -m x
    git commit -m "-n"
    git commit -am --no-verify
    git commit --mess -n
    git commit -mn
    git commit -uno -m x
    git commit --no-verbose -m x
  `) {
    rmSync(marker, { force: true })
    expect(runScript(`${command} --allow-empty`, directory), command).toBe(0)
    expect(matches({ command: 'git commit --no-verify' }, command, directory), command).toBe(!existsSync(marker))
  }
})

test('a path matches exactly the git commands that discard an uncommitted change there', () => {
  const directory = createRepository("git branch web && git config alias.undo 'checkout -f' && echo api > list")
  const file = join(directory, 'api/a')
  for (const command of table`
    git checkout -f
    git checkout --forc feature
    git checkout -qf main --
    git checkout -f web
    git checkout -fb new
    cd web && git checkout -f HEAD
    git switch -f feature
    git switch --discard-changes main
    git reset --har
    git checkout-index -af
    git read-tree --reset -u HEAD
    git restore --pathspec-from-file=list
    git restore $(git diff --name-only)
    git diff --name-only | xargs git checkout --
    git checkout $(git status --porcelain -uno | cut -c4-)
    xargs git checkout < list
    git diff | git apply -R
    git restore ':!web'
    cd web && git restore ':(top)api'
    git stash
    git stash -m -n
    git stash save x
    git undo
    git checkout feature
    git switch -c other
    git checkout -f -- web
    git checkout -f web/a
    git checkout -f main web
    git restore --staged api
    git reset --soft HEAD
    git stash push web
    git stash list
    git read-tree HEAD
  `) {
    writeFileSync(file, 'uncommitted\n')
    const isMatch = matches({ path: 'api' }, command, directory)
    expect(runScript(command, directory), command).toBe(0)
    expect(isMatch, command).toBe(readIfPresent(file) !== 'uncommitted\n')
  }
})

test.each([
  'push',
  'commit',
  'checkout',
  'switch',
  'restore',
  'reset',
  'clean',
  'branch',
  'tag',
  'merge',
  'rebase',
  'pull',
  'add',
  'rm',
])('the short options of git %s are parsed as its usage text defines them', (subcommand) => {
  const { stdout, stderr } = spawnSync('git', [subcommand, '-h'], { cwd: import.meta.dirname, encoding: 'utf8' })
  const pairs = [...`${stdout}${stderr}`.replaceAll('[no-]', '').matchAll(/^ +(-\w), (--[\w-]+)( <)?/gm)]
  const parseOptions = (spelling) => parseGitArguments([subcommand, spelling, 'word'])
  // A newer git may have more options than the table.
  const known = pairs.filter(([, short]) => parseOptions(short).options[0].name !== short)
  expect(known.length).toBeGreaterThan(pairs.length * 0.75)
  for (const [line, short, long, takesValue] of known) {
    expect(parseOptions(short).options, line).toEqual([{ name: long, value: takesValue ? 'word' : '', isKnown: true }])
  }
})

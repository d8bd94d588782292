// A real repository with two local remotes, copied for each test case.
import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { scratch } from './project.ts'

export const runScript = (script, cwd) => spawnSync('bash', ['-c', script], { cwd, stdio: 'ignore' }).status

/** `main`, `feature` and `topic` are each one commit ahead of both remotes. `topic` tracks `origin/main`. */
export function createRepositoryFactory() {
  const root = scratch()
  const template = join(root, 'template')
  const config =
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n[receive]\nautogc = false\n'
  writeFileSync(
    join(root, 'gitconfig'),
    `${config}[core]\nfsync = none\nlogAllRefUpdates = false\n[alias]\nship = push\n`,
  )
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(root, 'gitconfig'))
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1')
  vi.stubEnv('GIT_ALLOW_PROTOCOL', 'file')
  afterAll(() => vi.unstubAllEnvs())
  const setup = `
    git init --template= template/work && cd template/work
    mkdir api web && echo old > api/a && echo old > web/a && git add . && git commit -m Start
    git branch feature
    for remote in origin fork; do
      git init --template= --bare ../$remote.git && git -C ../$remote.git config receive.denyDeleteCurrent ignore
      git remote add $remote ../$remote.git && git push $remote main feature
    done
    git branch -u origin/main main && git branch -u origin/feature feature && git branch topic origin/main
    for branch in topic feature main; do git switch $branch && git commit --allow-empty -m $branch; done
    git tag v1`
  execFileSync('bash', ['-ec', setup], { cwd: root, stdio: 'pipe' })
  return (preparation = '') => {
    const copy = mkdtempSync(join(root, 'case-'))
    cpSync(template, copy, { recursive: true })
    const directory = join(copy, 'work')
    if (preparation) execFileSync('bash', ['-ec', preparation], { cwd: directory, stdio: 'pipe' })
    return directory
  }
}

// Scratch repositories on real git, cut off from the machine's own git config.

import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { createWorktree } from '../../../src/sidecars/worktrees/index.ts'

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trimEnd()

export const read = (...path) => readFileSync(join(...path), 'utf8')

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
}

export function commit(folder, files) {
  write(folder, files)
  git(folder, 'add', '-A')
  git(folder, 'commit', '-qm', 'Change')
}

export function scratch(files = {}) {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'huddle-git-')))
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(home, 'gitconfig'))
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1')
  vi.stubEnv('GIT_CEILING_DIRECTORIES', dirname(home))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true, force: true })
  })
  const repo = join(home, "my 'repo' $x 100%f")
  const root = join(home, 'worktrees')
  git(home, 'init', '-q', '--template=', '-b', 'main', repo)
  commit(repo, { 'a.txt': 'a\n', 'src/b.txt': 'b\n', '.gitignore': '.env\nout/\nnode_modules/\n', ...files })
  const open = (options) => createWorktree({ parentCwd: repo, name: 'fix', root, ...options })
  return {
    home,
    repo,
    root,
    open,
    /** A worktree in which the child has written `work`. */
    async start(work = {}, options = {}) {
      const { worktree } = await open(options)
      write(worktree.path, work)
      return JSON.parse(JSON.stringify(worktree))
    },
    /** Every folder, branch and git entry that sidecars have left. */
    leftovers: () => [
      ...readdirSync(root),
      ...git(repo, 'for-each-ref', '--format=%(refname:short)', 'refs/heads/sidecar').split('\n').filter(Boolean),
      ...git(repo, 'worktree', 'list').split('\n').slice(1),
    ],
  }
}

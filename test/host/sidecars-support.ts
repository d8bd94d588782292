// What the tests of sidecars share: starting one, waiting for its end, and a repository to work in.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { afterAll, expect } from 'vitest'
import { atExit } from '../rig/cleanup.ts'
import { until } from '../rig/index.ts'
import { commit, git } from '../unit/worktrees/scratch.ts'
import { call } from './support.ts'

/** A root for the rig that the sandbox protects, which the usual temporary folder is not. Call it before `sharedHost`. */
export function guardedRoot() {
  const root = realpathSync(mkdtempSync('/var/tmp/huddle-rig-'))
  afterAll(atExit(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 })))
  return root
}

export const bash = (command) => call('bash', { command, description: 'Run it' })
export const writes = (file_path, content) => call('write', { file_path, content })

/** `on` is what `using` or `sharedHost` gives. Directives go on lines of their own, where the scripted model obeys them. */
export function sidecarsOn(on) {
  const runOf = (session) => on.rows('SELECT * FROM sidecar_runs WHERE session = ?', session)[0]
  const helpers = {
    runOf,
    cwdOf: (parent) => on.rows('SELECT cwd FROM conversations WHERE id = ?', parent)[0].cwd,
    async start(parent, options, ...task) {
      const reply = await on.command(parent, `/sidecar ${options} ${task.join('\n')}`)
      const [, name, id] = /sidecar (.+) \(([0-9a-f-]{36})\)/.exec(reply)
      return { reply, name, id, cwd: /^Folder: (.+?)(?: \(created.*)?$/m.exec(reply)[1] }
    },
    ended: ({ id }) => until(() => !runOf(id).live && runOf(id).state, { what: `${id} to end` }),
    asked: ({ id }, count = 1) =>
      until(() => on.model.requestsOf(id)[count - 1], { what: `request ${count} of ${id}` }),
    /** Starts one and waits for its end. */
    async run(parent, options, ...task) {
      const sidecar = await helpers.start(parent, options, ...task)
      const state = await helpers.ended(sidecar)
      return { ...sidecar, state, result: await on.command(parent, `/sidecar result ${sidecar.id}`) }
    },
    /** Has a child that was told to `HANG` do its first step, and then hang in its second request. */
    hangAfterFirstStep: () =>
      on.model.use(({ sessionId, toolResults }) =>
        runOf(sessionId)?.task.includes('HANG') && toolResults.length > 0
          ? { text: 'half way', stall: true }
          : undefined,
      ),
    async refused(parent, line) {
      const { kind, text } = await on.host.command(parent, line)
      expect(kind, text).toBe('error')
      return text
    },
    /** A conversation whose folder is a repository. */
    async inRepository(files = {}) {
      const [parent] = await on.team('lead')
      const repo = helpers.cwdOf(parent)
      git(repo, 'init', '-q', '--template=', '-b', 'main')
      commit(repo, { 'a.txt': 'a\n', '.gitignore': '.env\nout/\n', ...files })
      return { parent, repo }
    },
  }
  return helpers
}

export const leftoversIn = (repo) => [
  ...git(repo, 'for-each-ref', '--format=%(refname:short)', 'refs/heads/sidecar').split('\n').filter(Boolean),
  ...git(repo, 'worktree', 'list').split('\n').slice(1),
]

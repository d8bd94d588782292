// The main features in one host boot. `.ci/run` repeats this file with the host and the CLI on Node 24.
import { expect, test } from 'vitest'
import { read } from '../unit/worktrees/scratch.ts'
import { runCli } from './cli-support.ts'
import { bash, guardedRoot, leftoversIn, sidecarsOn } from './sidecars-support.ts'
import { sharedHost } from './support.ts'

const EXPECTED_NODE_MAJOR = process.env.HUDDLE_EXPECTED_NODE_MAJOR ?? process.versions.node.split('.')[0]
const VERSION_PRELOAD = `data:text/javascript,${encodeURIComponent("console.error('node-version:', process.version)")}`

const listNodeMajors = (output) => [...new Set(output.match(/(?<=^node-version: v)\d+/gm))]

const fixture = sharedHost({ root: guardedRoot(), env: { NODE_OPTIONS: `--import=${VERSION_PRELOAD}` } })
const sidecars = sidecarsOn(fixture)

test(`the packed plugin runs the main job on Node ${EXPECTED_NODE_MAJOR}`, async () => {
  const { parent: lead, repo } = await sidecars.inRepository()
  const api = await fixture.host.conversation('api', { cwd: repo })

  const answer = await fixture.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY port 8080' })
  expect(answer.reply).toBe('port 8080')

  const spawned = await fixture.tool(lead, 'conversation_spawn', { name: 'docs', prompt: 'SAY guide written' })
  expect(await fixture.arrival(lead, 'guide written')).toMatchObject([
    { source: { senderSessionId: spawned.sessionId } },
  ])

  await fixture.command(api, '/huddle rule add --command "git push" --reason "Review first"')
  expect(await fixture.refusal(api, 'bash', { command: 'git push', description: 'Push' })).toContain('Review first')

  const { state } = await sidecars.run(lead, '--worktree --name fix', 'Fix it', bash('echo fixed > a.txt'))
  expect([state, read(repo, 'a.txt')]).toEqual(['completed', 'a\n'])
  await fixture.command(lead, '/sidecar merge fix')
  expect([read(repo, 'a.txt'), leftoversIn(repo)]).toEqual(['fixed\n', []])

  const cliResult = await runCli(fixture.rig, ['ask', api, 'SAY reply for the CLI'])
  expect(cliResult, cliResult.err).toMatchObject({ code: 0, out: expect.stringContaining('reply for the CLI') })

  expect({ host: listNodeMajors(fixture.host.output), cli: listNodeMajors(cliResult.err) }).toEqual({
    host: [EXPECTED_NODE_MAJOR],
    cli: [EXPECTED_NODE_MAJOR],
  })
})

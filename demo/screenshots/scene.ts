// A release in mid-flight. The models' lines are scripted; the host, the tools and git are real.
import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { gate, until } from '../../test/rig/index.ts'

const calls = (name, ...each) => ({ calls: each.map((args) => ({ name, args })) })

export async function stage({ host, model, work, hostEnv }, lines) {
  const cwd = join(work, 'shop')
  mkdirSync(cwd)
  const git = (...args) => execFileSync('git', args, { cwd, env: hostEnv })
  git('init', '-q', '-b', 'main')
  git('-c', 'user.name=demo', '-c', 'user.email=demo@localhost', 'commit', '--allow-empty', '-m', 'Start')

  async function command(id, line) {
    const { kind, text } = await host.command(id, line)
    if (kind !== 'success') throw new Error(`${line}: ${text}`)
    return text
  }
  const page = async (call, args) => (await host.rpc('call', { call, args }, '/dsh-huddle')).value
  const handles = new Map()
  const handleOf = (id) => handles.get(id)

  // Each conversation's coming replies, in order. A sidecar's are under `undefined`.
  const scripts = new Map()
  const script = (id, ...replies) => scripts.set(id, replies)
  model.use(({ sessionId }) => scripts.get(scripts.has(sessionId) ? sessionId : undefined).shift() ?? lines.ready)
  async function begin(title, permission?) {
    const id = await host.createSession(cwd, title)
    script(id)
    if (permission) await command(id, `/permission ${permission}`)
    await host.prompt(id, lines.greeting)
    handles.set(id, (await page('overview', { session: id })).self.handle)
    return id
  }

  const auditor = await begin(lines.auditor, 'read-only')
  const team = {}
  for (const [role, title] of Object.entries(lines.titles).reverse()) team[role] = await begin(title)
  const { lead, backend, tests, docs } = team
  for (const role of Object.keys(lines.answers)) await page('addParent', { parent: lead, child: team[role] })
  await page('addParent', { parent: backend, child: tests })

  await command(backend, `/huddle rule add --command "git push" --reason "${lines.reason}"`)
  script(backend, calls('bash', { command: 'git push origin main', description: 'Push' }))
  await host.prompt(backend, lines.greeting)

  const [summarised, never] = [gate(), gate()]
  for (const [role, answer] of Object.entries(lines.answers)) script(team[role], answer)
  const followUp = { session: handleOf(backend), message: lines.followUp }
  scripts.get(tests).push(calls('nest_ask_session', followUp))
  scripts.get(backend).push(never)
  scripts.get(docs).push(summarised.then(() => lines.documented))
  const handOut = Object.entries(lines.tasks).map(([role, message]) => ({
    target: handleOf(team[role]),
    message,
    report: true,
  }))
  script(
    lead,
    calls('nest_ask_session', { session: '*', message: lines.question }),
    calls('conversation_send', ...handOut),
    lines.summary,
    lines.closing,
  )
  await host.prompt(lead, lines.prompt)
  summarised.open()
  await until(() => scripts.get(lead).length === 0)
  await host.waitIdle(lead)

  script(undefined, calls('write', { file_path: 'VERSION', content: '2.4.0\n' }), lines.sidecarAnswer)
  await command(team.frontend, `/sidecar --name version --worktree ${lines.sidecar}`)
  await until(async () => (await page('sidecars', { done: 0 }))[0].unread)

  return {
    lead: handleOf(lead),
    /** Has a read-only conversation write to the lead, which is held. */
    async holdMessage() {
      script(auditor, calls('conversation_send', { target: handleOf(lead), message: lines.finding }))
      await host.prompt(auditor, lines.greeting)
    },
  }
}

import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { launch, until } from '../rig/index.ts'
import { A, B, C, D, K1, K2, SAMPLES } from '../unit/imports/samples.ts'
import { runCli } from './cli-support.ts'
import { using } from './support.ts'

let on
let rig
/** The host's own ids for the samples' sessions. */
const real = {}
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd, stdio: 'pipe' })

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
  return path
}

const sample = (path) =>
  Object.entries(real).reduce((text, [id, own]) => text.replaceAll(id, own), readFileSync(join(SAMPLES, path), 'utf8'))

// A home that was used without this plugin, and then holds the three plugins' files.
beforeAll(async () => {
  rig = await launch({ start: false })
  const before = await rig.addHost({ patch: [{ id: 'huddle', disabled: true }] })
  real[A] = await before.conversation('lead', { permission: 'read-only' })
  for (const [id, title] of [
    [B, 'invoices'],
    [C, 'manual'],
    [D, 'deploys'],
  ])
    real[id] = await before.conversation(title)
  await before.stop()

  const sidecar = join(rig.hostEnv.HOME, '.dsh/sidecar')
  git(rig.work, 'init')
  git(rig.work, 'commit', '--allow-empty', '-m', 'Start')
  for (const name of ['wt-rounding', 'leftover']) {
    git(rig.work, 'worktree', 'add', '-b', `sidecar/${name}`, join(sidecar, 'worktrees', name))
    write(join(sidecar, 'worktrees', name, `${name}.txt`), 'work\n')
  }
  for (const id of [K1, K2]) {
    const result = JSON.parse(sample(`sidecar-results/sidecar/results/${A}/${id}.json`))
    const cwd = id === K2 ? join(sidecar, 'worktrees/wt-rounding') : result.cwd
    write(join(sidecar, 'results', real[A], `${id}.json`), JSON.stringify({ ...result, cwd }))
  }
  write(join(rig.home, 'conversation-link/state.json'), sample('link-v2/conversation-link/state.json'))
  write(join(rig.home, 'dsh-nest/relations.json'), sample('broken/dsh-nest/relations.json'))
  await rig.host.start()
  on = using(rig)
  await until(() => on.rows('SELECT 1 FROM sidecars').length === 3)
}, 120_000)

afterAll(() => rig?.close())

describe('on first start', () => {
  test('owed notices arrive, and results read as they were written', async () => {
    const { text } = JSON.parse(sample(`sidecar-results/sidecar/results/${A}/${K1}.json`))
    expect(await on.tool(real[A], 'sidecar_result', { id: K1 })).toContain(text)
    expect((await on.received(real[A], '[sidecar]')).map(({ text }) => text.includes(K1))).toEqual([true])
  })

  test('leftover worktrees can be seen, with or without their result', async () => {
    expect(await on.command(real[A], '/sidecar diff wt/rounding')).toContain('wt-rounding.txt')
    expect(await on.command(real[B], '/sidecar diff leftover')).toContain('leftover.txt')
  })

  test('handles and nicknames find the same conversations, and one that is gone is called gone', async () => {
    const ask = (session) => on.tool(real[B], 'nest_ask_session', { session, message: 'SAY here' })
    expect(await ask('lead')).toMatchObject({ handle: 'calm-harbor', sessionId: real[A], reply: 'here' })
    expect(await ask('keen-pebble')).toMatchObject({ sessionId: real[D] })
    expect(await on.refusal(real[B], 'conversation_send', { target: 'peer-2', message: 'x' })).toContain(
      'no longer exists',
    )
  })

  test('rules block what they blocked', async () => {
    const bash = (command) => on.refusal(real[B], 'bash', { command, description: 'Work' })
    // The old plugin matched the text anywhere in the arguments.
    for (const command of ['git push', 'echo "Git Push"'])
      expect(await bash(command)).toContain('Releases go out by hand.')
    expect(await bash('echo TICKET-1234')).toContain('Ticket numbers stay out of the log.')
    expect(await on.refusal(real[D], 'write', { file_path: 'vendor/a', content: '' })).toContain('read-only')
    await on.host.prompt(real[C], 'Change the schema')
    expect(on.model.requestsOf(real[C]).at(-1).userTexts.join()).toContain('Never rename a shipped column.')
  })

  test('a link counts as consent to the gap of that day, and for as long as it lasts', async () => {
    const send = async (target) => (await on.tool(real[A], 'conversation_send', { target, message: 'Hello' })).state
    await until(() => on.rows('SELECT 1 FROM allowances WHERE targetMode IS NULL OR senderMode IS NULL').length === 0)
    await on.command(real[B], '/permission danger-full-access')
    expect([await send('billing'), await send('deploys')]).toEqual(['held', 'held'])
    expect(await send('文档')).not.toBe('held')
    await on.tool(real[A], 'conversation_unlink', { target: '文档' })
    expect(await send('manual')).toBe('held')
  })

  test('a broken file is named, and read at the next start once mended, while what was removed stays removed', async () => {
    const problem = /relations\.json: It was skipped: it is not JSON/
    expect(on.host.output).toMatch(problem)
    expect(await on.command(real[A], '/huddle')).toContain('See /huddle doctor')
    expect(await on.command(real[A], '/huddle doctor')).toMatch(problem)
    write(join(rig.home, 'dsh-nest/relations.json'), sample('nest-v1/dsh-nest/relations.json'))
    write(join(rig.home, 'conversation-link/state.json'), `${sample('link-v2/conversation-link/state.json')}\n`)
    await on.host.restart()
    const overview = await on.command(real[A], '/huddle')
    expect(overview).toContain('Children:\n- tidy-falcon')
    expect(overview).not.toMatch(/文档|See \/huddle doctor/)
    expect(await on.command(real[A], '/huddle doctor')).toContain(
      'Taken over: 5 handles, 5 links, 3 nest relations, 5 rules, 2 sidecar results, 2 worktrees.',
    )
  })
})

describe('from a shell', () => {
  test('a file under a custom stateDir takes effect in the running host', async () => {
    const [one] = await on.team('one')
    const rules = [
      { id: 'late', owner: one, match: 'secret', reason: 'Came late.' },
      { id: 'mute', owner: one, stage: 'input' },
    ]
    const file = write(
      join(rig.root, 'custom/state.json'),
      JSON.stringify({ version: 2, handles: { [one]: 'old-name' }, rules }),
    )
    const { code, out, err } = await runCli(rig, ['import', dirname(file)])
    expect({ code, out }).toEqual({ code: 2, out: `${file}: added 1 handle, 1 rule.\n` })
    expect(err).toContain('Rule mute')
    expect(await on.refusal(one, 'bash', { command: 'echo secret', description: 'Work' })).toContain('Came late.')
    expect(await on.command(one, '/huddle')).toContain('This conversation is old-name.')
  })

  test('an export goes into an empty store and comes out the same', async () => {
    await on.tool(real[A], 'conversation_watch', { action: 'add', target: 'billing' })
    const [file, elsewhere] = [join(rig.root, 'export.json'), ['--state-dir', join(rig.root, 'elsewhere')]]
    expect((await runCli(rig, ['export', file])).code).toBe(0)
    expect((await runCli(rig, ['export', file])).err).toContain('Name a new file')
    expect((await runCli(rig, ['import', file, ...elsewhere])).out).toContain('6 rules, 1 watch.')
    expect((await runCli(rig, ['export', ...elsewhere])).out).toBe(readFileSync(file, 'utf8'))
    rmSync(file)
    expect((await runCli(rig, ['import', file])).err).toContain('cannot be read')
  })

  test('without a file it reads the usual places again, and a conversation may not import', async () => {
    const { code, json } = await runCli(rig, ['import', '--json'])
    expect([code, ...json.files.map(({ added }) => added)]).toEqual([0, {}, {}, {}])
    expect((await runCli(rig, ['import'], { env: { DSH_SESSION_ID: real[A] } })).err).toContain('Only the user')
  })
})

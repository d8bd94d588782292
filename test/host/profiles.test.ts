import { expect, onTestFinished, test } from 'vitest'
import { ANSWERS, playScene } from '../../demo/scene.ts'
import { launch } from '../rig/index.ts'
import { call, using } from './support.ts'

async function start(options?) {
  const rig = await launch(options)
  onTestFinished(() => rig.close())
  return using(rig)
}

test('the scene of npm start plays through the real tools', async () => {
  const { report } = await playScene((await start()).rig)
  for (const answer of Object.values(ANSWERS)) expect(report).toContain(answer)
})

test('headless alone lists and queues, says what it cannot do, and the web app delivers later', async () => {
  const on = await start()
  const api = await on.host.conversation('api')
  await on.host.stop()
  const run = (tool, args) => on.rig.headless(call(tool, args))
  expect(await run('conversation_list', {})).toContain(`"sessionId":"${api}","title":"api"`)
  expect(await run('nest_ask_session', { session: 'api', message: 'hi' })).toContain(
    'was not asked. No running dsh can wake it',
  )
  expect(await run('conversation_spawn', {})).toContain('Only the web and desktop apps')
  expect(await run('conversation_send', { target: 'api', message: 'from a job' })).toMatch(
    /"state":"queued".*waits until one starts/,
  )
  expect(on.model.requestsOf(api)).toHaveLength(1)
  await on.host.start()
  expect(await on.arrival(api, 'from a job')).toHaveLength(1)
})

test("inside run_code a wait ends before the program's own limit, and the answer still arrives", async () => {
  const on = await start({ patch: [{ id: 'code-runtime', config: { maxWallMs: 8000 } }] })
  const [lead, api] = await on.team({ title: 'lead', preset: 'code' }, 'api')
  const turn = await on.occupy(api)
  const code =
    "return (await tools.nest_ask_session({ session: 'api', message: 'SAY worth the wait', wait_seconds: 900 })).status"
  expect(await on.tool(lead, 'run_code', { code, description: 'Ask' })).toContain('running')
  turn.finish()
  expect(await on.arrival(lead, 'worth the wait')).toHaveLength(1)
})

test('a bad setting is reported by name, and the good ones apply', async () => {
  const on = await start({
    config: { maxWakes: 'many', titleScan: 60, autoLink: false, briefOnLink: false, messageForm: 'notice' },
  })
  const [lead, api] = await on.team('lead', 'api')
  expect(await on.command(lead, '/huddle doctor')).toMatch(/"maxWakes" is not valid.*"titleScan" is not a setting/s)
  expect(await on.refusal(lead, 'conversation_send', { target: 'api', message: 'hi' })).toContain('conversation_link')
  const question = { message: 'hi', session: 'api' }
  expect(await on.refusal(lead, 'nest_ask_session', question)).toContain('conversation_link')
  await on.tool(lead, 'conversation_link', { target: 'api', name: 'api' })
  await on.tool(lead, 'conversation_send', { target: 'api', message: 'hi' })
  expect((await on.arrival(api, '')).map(({ source }) => source)).toEqual([
    { kind: 'plugin', plugin: 'dsh-huddle', form: 'notice', summary: `lead (${on.handleOf(lead)}) → hi` },
  ])
})

test('with enabled: false there are no tools', async () => {
  const on = await start({ config: { enabled: false } })
  const [lead] = await on.team('lead')
  expect(on.model.requestsOf(lead)[0].toolNames.filter((name) => /^(conversation|nest|sidecar)_/.test(name))).toEqual(
    [],
  )
})

// After every feature has been used, removing the plugin leaves a host whose conversations all work.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runDsh, searchPath } from '../rig/dsh.ts'
import { launch } from '../rig/index.ts'
import { using } from './support.ts'
import { tour } from './tour.ts'

test('every conversation opens and takes a prompt without the plugin, and installing again picks up the mail', async () => {
  const rig = await launch()
  onTestFinished(() => rig.close())
  const { api, received, sidecars } = await tour(rig)
  const env = { ...process.env, PATH: searchPath, DSH_HOME: rig.home, DSH_TELEMETRY_DISABLED: '1' }
  await runDsh(['plugin', '--profile', 'web', 'remove', 'dsh-huddle'], { cwd: rig.home, env })
  expect(existsSync(join(rig.home, 'profiles/web/node_modules/dsh-huddle'))).toBe(false)

  const on = using(rig, await rig.host.start())
  expect((await on.host.list()).map(({ sessionId }) => sessionId).sort()).toEqual([...received.keys()].sort())
  for (const [id, messages] of received) {
    expect(await on.received(id)).toEqual(messages)
    if (sidecars.includes(id)) continue
    expect((await on.host.prompt(id, 'SAY still here')).text).toBe('still here')
    expect(rig.model.requestsOf(id).at(-1).toolNames).not.toContain('conversation_send')
  }

  await on.host.stop()
  await rig.install(rig.tarball)
  await on.host.start()
  expect(await on.arrival(api, 'left waiting')).toHaveLength(1)
})

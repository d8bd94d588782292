import { expect, test } from 'vitest'
import { sharedHost, using } from './support.ts'

const on = sharedHost({ config: { briefOnLink: false } })

async function watching(lead, target, args) {
  await on.tool(lead, 'conversation_link', { target, name: `peer ${target}` })
  await on.tool(lead, 'conversation_watch', { action: 'add', target, ...args })
}

test('events cross processes, and the death of a running target is one', async () => {
  const other = using(on.rig, await on.rig.addHost())
  const [[lead, asker], [api]] = [await on.team('lead', 'asker'), await other.team('api')]
  await watching(lead, api, { wake: true })
  await other.host.prompt(api, 'SAY from afar')
  expect(await on.arrival(lead, 'It is done: "from afar"')).toHaveLength(1)

  await watching(asker, api, { wake: true })
  const sent = await on.tool(asker, 'conversation_send', { target: api, message: 'STALL working', report: true })
  await on.reaches(sent.messageId, 'delivered')
  await other.host.kill9()
  expect(await on.arrival(lead, 'Its dsh process ended in mid-turn')).toHaveLength(1)
  await on.arrival(asker, '[no answer to')
  expect(on.rows("SELECT 1 FROM messages WHERE target = ? AND id GLOB '*-watch'", asker)).toEqual([])
})

test('watches survive a restart; a closed watcher stays closed for quiet notices and is opened for waking ones', async () => {
  const [quiet, woken, api] = await on.team('quiet', 'woken', 'api')
  await watching(quiet, api, {})
  await watching(woken, api, { wake: true })
  await on.occupy(api)
  await on.host.restart()
  expect(await on.arrival(woken, 'It did not finish')).toHaveLength(1)
  await on.host.prompt(api, 'SAY back again')
  await on.arrival(woken, 'It is done: "back again"')
  expect(await on.received(woken, 'It did not finish')).toHaveLength(1)
  expect(on.rows('SELECT 1 FROM holds WHERE session = ?', quiet)).toEqual([])
  await on.host.prompt(quiet, 'News?')
  const notices = await on.received(quiet)
  expect(notices.map(({ text }) => text.split('\n').slice(2))).toEqual([
    [expect.stringContaining('It did not finish'), 'It is done: "back again"'],
  ])
})

// Mail for a conversation whose turns another plugin refuses.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { scratchFolder } from '../rig/cleanup.ts'
import { until } from '../rig/index.ts'
import { sharedHost } from './support.ts'

const folder = scratchFolder('refuser')
const refuser = join(folder.path, 'refuser.mjs')
writeFileSync(
  refuser,
  `export const apply = (ctx) => void ctx.on('agent/pre-step', ({ messages }, next) =>
    messages.some(({ content }) => content[0].text?.endsWith('\\nunwelcome')) ? { kind: 'reject' } : next())`,
)
const on = sharedHost({ patch: [{ insert: [{ id: 'refuser', name: pathToFileURL(refuser).href }] }] })
afterAll(folder.remove)

test('a message that is refused three times is given up, and its sender hears', async () => {
  const [lead] = await on.team('lead', 'api')
  const { messageId } = await on.tool(lead, 'conversation_send', { target: 'api', message: 'unwelcome' })
  expect(await on.arrival(lead, 'was not delivered. Its turn ended 3 times')).toHaveLength(1)
  expect(on.stateOf(messageId)).toBe('undeliverable')
})

test('an answer that is refused three times wakes nobody again, and joins the next prompt', async () => {
  const [lead, api] = await on.team('lead', 'api')
  const turn = await on.occupy(api)
  await on.tool(lead, 'conversation_send', { target: 'api', message: 'SAY unwelcome', report: true })
  const turns = await on.turnsOf(lead)
  turn.finish()
  await until(() => on.rows("SELECT 1 FROM messages WHERE kind = 'answer' AND (mode = 'quiet' OR NOT open)").length)
  await on.host.waitIdle()
  expect(await on.turnsOf(lead)).toBe(turns + 3)
  await on.host.prompt(lead, 'Any news?')
  expect(await on.received(lead, 'unwelcome')).toHaveLength(1)
})

import { expect, onTestFinished, test } from 'vitest'
import { openPage, startBrowser } from '../../rig/browser.ts'
import { startNats } from '../../rig/nats.ts'
import { runCli } from '../cli-support.ts'
import { machine } from '../remote-support.ts'
import { textsOf } from './support.ts'

test('the card of a message from a shell or another machine says where it is from, and opens nothing', async () => {
  const server = await startNats()
  const [desk, lab, browser] = await Promise.all([machine(server, 'desk'), machine(server, 'lab'), startBrowser()])
  onTestFinished(async () => {
    await Promise.all([browser.close(), desk.close(), lab.close()])
    await server.close()
  })
  const [lead, runner] = await Promise.all([desk.member('lead', [lab]), lab.member('runner', [desk])])
  const { page, errors, visit } = await openPage(browser, desk.host)
  await visit(lead.handle)

  await runCli(desk.rig, ['send', lead.handle, 'CI is green'])
  await desk.arrival(lead.id, 'CI is green')
  await lab.tool(runner.id, 'conversation_link', { target: lead.address, name: 'lead' })
  await lab.tool(runner.id, 'conversation_send', { target: 'lead', message: 'Trained' })

  const cards = page.getByRole('article')
  await textsOf(cards.locator('.hd-body')).toEqual(['CI is green', 'Trained'])
  await textsOf(cards.first().locator('.hd-peer > *')).toEqual(['outside:shell', 'Outside dsh'])
  await textsOf(cards.last().locator('.hd-peer > *')).toEqual(['runner', runner.address, 'Another machine'])
  expect(await cards.getByRole('button').count()).toBe(0)
  expect(errors).toEqual([])
})

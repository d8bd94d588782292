import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import react19 from 'react'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hostDir } from '../../rig/index.ts'
import { sidecarsOn, writes } from '../sidecars-support.ts'
import { using } from '../support.ts'
import { CLIENT_VERSIONS, installFakeClientServices } from './fake-client-services.ts'
import { sharedPage, textsOf } from './support.ts'

const on = sharedPage({ config: { messageForm: 'notice' } })

test("with messageForm: notice, a message keeps the host's own row", async () => {
  const [lead, api] = await on.team('plain lead', 'plain api')
  await on.tool(api, 'conversation_send', { target: 'plain lead', message: 'Plainly said' })
  await on.enter(lead)
  await on.page.getByRole('button', { name: /^Context injection.*plain api.*Plainly said/ }).waitFor()
  expect(await on.page.getByRole('article').count()).toBe(0)
})

describe('on fakes of later client services', () => {
  let lead
  let api

  beforeAll(async () => {
    const sidecars = sidecarsOn(on)
    const { parent, repo } = await sidecars.inRepository()
    lead = parent
    api = await on.host.conversation('later api', { cwd: repo })
    const auditor = await on.host.conversation('auditor', { cwd: repo, permission: 'read-only' })
    const target = on.handleOf(lead)
    await on.command(lead, '/huddle nest later api')
    await on.command(lead, '/huddle rule add --command "git push"')
    await on.tool(lead, 'conversation_watch', { action: 'add', target: 'later api', command: 'git commit' })
    await on.tool(lead, 'nest_ask_session', { session: 'later api', message: 'SAY Port 8080' })
    await sidecars.run(lead, '--name draft --worktree', 'Write', writes('new.txt', 'added line\n'))
    const turn = await on.occupy(lead)
    await on.tool(api, 'conversation_send', {
      target,
      message: 'Steered in:\n```action-card\ncode\n```',
      mode: 'steer',
    })
    turn.finish()
    await on.arrival(lead, 'Steered in')
    await on.tool(auditor, 'conversation_send', { target, message: 'Held finding' })
  })

  const getStyle = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property)

  /** Playwright's `isVisible` is also true for an element that an ancestor clips. */
  const isUnobscured = (locator) =>
    locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect()
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    })

  async function expectChat(page, { supportsGroupTree, showsContextRows }) {
    const node = page.locator('[data-chat-flow-kind="huddle-message"]', { hasText: 'Steered in' })
    const paragraph = node.getByText('Steered in:')
    await paragraph.waitFor({ state: 'attached' })
    expect(await paragraph.isVisible()).toBe(supportsGroupTree)
    if (!supportsGroupTree) await node.getByText('Steps').click()
    expect.soft(await node.locator('pre').allInnerTexts()).toEqual(['code'])
    expect.soft(await node.locator('[data-wrap-label="Wrap lines"][data-opens-files=true]').count()).toBe(1)
    expect.soft(await getStyle(paragraph, 'fontSize')).toBe('17px')
    expect.soft(await getStyle(page.locator('.hd-summary').first(), 'fontSize')).toBe('15px')
    const hostRows = page.getByRole('button', { name: /^Context injection/ })
    expect(await hostRows.filter({ hasText: 'Steered in' }).count()).toBe(0)
    expect((await hostRows.count()) > 0).toBe(showsContextRows)

    await page.getByRole('list', { name: 'Answers' }).getByText('Port 8080').waitFor()
    await page.getByRole('button', { name: /^Asked later api/ }).click()
    await page.locator('.hd-unfolded').getByText('SAY Port 8080', { exact: true }).waitFor()
  }

  async function expectConversationControls(page) {
    const header = page.locator('.hd-header')
    const toggle = header.getByRole('button', { name: /in the huddle/ })
    await toggle.click()
    await header.getByRole('region', { name: 'Watches' }).getByText('git commit').waitFor()
    const popover = header.locator('.hd-popover')
    expect.soft(await isUnobscured(popover)).toBe(true)
    expect.soft(await getStyle(popover, 'backgroundColor')).toBe('rgb(255, 255, 255)')
    await toggle.press('Escape')

    await page.getByRole('region', { name: 'Held messages' }).getByText('Held finding').waitFor()
    await page.getByRole('button', { name: '1 message is held' }).click()
    await page.getByRole('dialog', { name: '1 message is held' }).getByRole('button', { name: 'Close' }).click()

    await page.locator('textarea').fill('@later')
    await page.getByRole('option', { name: on.handleOf(api) }).click()
    await expect.poll(() => page.locator('textarea').inputValue()).toContain(on.handleOf(api))
  }

  async function expectSettingsTabs(page, settings) {
    const openTab = (name) => settings.getByRole('tab', { name }).click()
    await settings.getByRole('treeitem', { name: 'later api' }).waitFor()

    await openTab('Activity')
    await settings.getByRole('figure').getByRole('button', { name: 'later api' }).waitFor()
    await settings.locator('.hd-log li').first().waitFor()

    await openTab('Rules')
    await settings.getByRole('listitem').getByText('git push').waitFor()
    await settings.getByRole('button', { name: 'Add rule' }).click()
    const form = page.getByRole('dialog', { name: 'Add rule' })
    await form.getByRole('button', { name: 'Conversation' }).click()
    await page.getByRole('combobox').blur()
    await page.keyboard.press('Shift+Tab')
    expect.soft(await page.locator('dialog :focus').count()).toBe(1)
    await page.getByRole('option', { name: 'later api' }).click()
    await form.getByRole('button', { name: 'Close' }).click()

    await openTab('Sidecars')
    await settings.getByRole('button', { name: 'Review' }).click()
    const review = page.getByRole('dialog', { name: 'draft' })
    await review.getByRole('button', { name: 'Diff' }).click()
    await textsOf(review.locator('[data-tone=added]')).toEqual(['+added line\n'])
  }

  test.for(CLIENT_VERSIONS)('$version renders its views on React $reactMajor', async (clientVersion) => {
    const prepare = (context) => installFakeClientServices(context, on.host, clientVersion)
    const { page, settings, section, visit, errors } = await on.open({ prepare })
    onTestFinished(() => page.context().close())
    await visit(on.handleOf(lead))
    await expectChat(page, clientVersion)
    await expectConversationControls(page)
    await page
      .getByRole('article')
      .getByRole('button', { name: /^later api/ })
      .click()
    await page.locator('.hd-header').getByText(on.handleOf(api)).waitFor()
    // The latest release has every difference that concerns Settings, and section.test.ts covers React 18.
    if (clientVersion === CLIENT_VERSIONS.at(-1)) await section().then(() => expectSettingsTabs(page, settings))

    expect(await page.evaluate(() => window.fakeClientObservations)).toEqual({
      reactVersion: expect.stringMatching(`^${clientVersion.reactMajor}\\.3\\.`),
      openedSessionIds: [lead, api],
    })
    expect(errors).toEqual([])
  })
})

test('the client bundle contains no copy of React, and uses no export that React 18 lacks', () => {
  const bundle = readFileSync(join(on.rig.home, 'profiles/web/node_modules/dsh-huddle/lib/client.cjs'), 'utf8')
  // Every build of React, of its JSX runtime and of its renderer contains this symbol name.
  expect(bundle).not.toMatch(/react\.(transitional\.)?element\b/)

  const [, variable] = /([\w$]+)=require\("react"\)/.exec(bundle)
  const memberNames = new Set(bundle.match(new RegExp(`(?<=(?<![\\w$.])${RegExp.escape(variable)}\\.)\\w+`, 'g')))
  const react18 = createRequire(join(hostDir, 'node_modules/.pnpm/node_modules/'))('react')
  const usedExports = Object.keys(react19).filter((name) => memberNames.has(name))
  expect([react18.version, usedExports]).toEqual([expect.stringMatching(/^18\./), expect.arrayContaining(['useState'])])
  expect(usedExports.filter((name) => !(name in react18))).toEqual([])
})

test('a change made in another process is pushed to the page, which can open a conversation made there', async () => {
  await on.section()
  const other = await on.rig.addHost()
  const [born] = await using(on.rig, other).team('born elsewhere')
  await on.settings.getByRole('treeitem', { name: 'born elsewhere' }).waitFor()
  await other.stop()
  await on.enter(born)
})

test('a damaged store is explained in the page', async () => {
  const stateDir = join(on.rig.root, 'damaged')
  mkdirSync(stateDir)
  writeFileSync(join(stateDir, 'huddle.db'), 'not a database, but long enough to be taken for one')
  const { page, settings, section } = await on.open({}, await on.rig.addHost({ config: { stateDir } }))
  await section()
  await textsOf(settings.getByRole('alert')).toEqual([expect.stringMatching(/huddle\.db.*Try again/s)])
  await page.context().close()
})

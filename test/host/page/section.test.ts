import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { gate } from '../../rig/index.ts'
import { commit } from '../../unit/worktrees/scratch.ts'
import { bash, sidecarsOn, writes } from '../sidecars-support.ts'
import { call } from '../support.ts'
import { callOn, gone, MARKUP, sharedPage, textsOf } from './support.ts'

const on = sharedPage({ config: { maxWakes: 3 } }, { expected: /are being held/ })
const sidecars = sidecarsOn(on)
const button = (name, within = on.settings) => within.getByRole('button', { name, exact: typeof name === 'string' })
const dialog = (name) => on.page.getByRole('dialog', { name })
const nest = (parent, child) => callOn(on.host, 'addParent', { parent, child })

/** The tree's rows, indented by level. */
const outline = (settings = on.settings) =>
  expect.poll(
    () =>
      settings
        .getByRole('treeitem')
        .evaluateAll((rows) => rows.map((row) => '  '.repeat(row.ariaLevel - 1) + row.ariaLabel)),
    { timeout: 30_000, interval: 25 },
  )

test('with nothing to show, each tab says what to do next', async () => {
  await on.section()
  for (const next of ['Start two', 'Type @ in a conversation', 'Add one here', 'Type /sidecar']) {
    await on.settings.locator('.hd-empty').getByText(next).waitFor()
    await on.settings.getByRole('tab', { selected: true }).press('ArrowRight')
  }
})

describe('Nest', () => {
  let ids

  test('parents are picked and removed, and the picker leaves out cycles', async () => {
    ids = await on.team('delta', 'gamma', 'beta', `alpha ${MARKUP}`)
    const [delta, gamma, beta, alpha] = ids
    await nest(alpha, beta)
    await nest(beta, gamma)
    await on.section()
    await outline().toEqual([`alpha ${MARKUP}`, '  beta', '    gamma', 'delta'])

    await button('Add a parent to beta').click()
    await textsOf(dialog('Add a parent to beta').locator('[role=option] bdi')).toEqual(['delta'])
    await on.page.keyboard.press('Escape')
    await gone(dialog('Add a parent to beta'))

    await on.host.rename(alpha, 'alpha')
    await button('Add a parent to gamma').click()
    await textsOf(on.page.locator('[role=option] bdi')).toEqual(['alpha', 'delta'])
    await on.page.keyboard.type('ＤＥＬＴＡ')
    await on.page.keyboard.press('Enter')
    await outline().toEqual(['alpha', '  beta', '    gamma', 'delta', '  gamma'])
    expect(on.rows('SELECT parent FROM nest WHERE child = ? ORDER BY rowid', gamma)).toEqual([
      { parent: beta },
      { parent: delta },
    ])

    // An archived parent stays in view until its last relation goes.
    await on.host.archive(delta)
    await on.settings.getByRole('treeitem', { name: 'delta' }).getByText('Archived').waitFor()
    await button('Take gamma out from under delta').first().click()
    await outline().toEqual(['alpha', '  beta', '    gamma'])

    const isRescan = (response) => response.request().postData()?.includes('"rescan"')
    const [rescan] = await Promise.all([on.page.waitForResponse(isRescan), button('Refresh the list from dsh').click()])
    expect((await rescan.json()).result.value).toEqual({ value: null })
  })

  test('rows collapse and hide by keyboard, search looks inside, and the browser remembers', async () => {
    const row = (name) => on.settings.getByRole('treeitem', { name })
    await row('alpha').focus()
    for (const key of ['ArrowDown', 'ArrowLeft']) await on.page.keyboard.press(key)
    await outline().toEqual(['alpha', '  beta'])
    const search = on.settings.getByRole('textbox')
    await search.fill(on.handleOf(ids[1]))
    await outline().toEqual(['alpha', '  beta', '    gamma'])
    await search.fill('no such thing')
    await on.settings.getByText('Try fewer words').waitFor()
    await search.fill('')

    await row('beta').focus()
    for (let presses = 0; presses < 4; presses++) await on.page.keyboard.press('Tab')
    await on.page.keyboard.press('Enter')
    await outline().toEqual(['alpha'])
    await on.page.reload()
    await on.section()
    await outline().toEqual(['alpha'])
    await button('Show hidden (1)').click()
    await outline().toEqual(['alpha', '  beta'])
    await button('Stop hiding beta').click()
    await button('Collapse all').click()
    await outline().toEqual(['alpha'])
    await button('Expand all').click()
    await outline().toEqual(['alpha', '  beta', '    gamma'])
  })

  test("dsh-nest's choices are taken over, in Chinese and in the dark theme", async () => {
    const [, gamma, beta] = ids
    const inherited = JSON.stringify({ collapsed: [beta], hidden: [gamma, 'long-gone'] })
    const prepare = (context) =>
      context.addInitScript((json) => localStorage.setItem('dsh-nest:panel', json), inherited)
    const { page, settings, section } = await on.open({ locale: 'zh-CN', colorScheme: 'dark', prepare })
    await section()
    await textsOf(settings.getByRole('tab')).toEqual(['从属', '动态', '规则', '后台任务'])
    await button('显示已隐藏（1）', settings).click()
    await outline(settings).toEqual(['alpha', '  beta'])
    const redOf = (within) =>
      within.locator('.hd-section').evaluate((node) => Number(getComputedStyle(node).color.match(/\d+/)))
    expect(await redOf(settings)).toBeGreaterThan(200)
    expect(await redOf(on.settings)).toBeLessThan(50)
    await page.context().close()
  })
})

describe('Activity', () => {
  const node = (title) => on.settings.getByRole('figure').getByRole('button', { name: title })
  const chainFrom = (title) => on.settings.getByRole('region', { name: `From ${title}` })

  test('the picture shows who runs, waits and needs approval, and a chain can be stopped and resumed', async () => {
    const [lead, api, db] = await on.team('chief', 'server', { title: 'storage', permission: 'read-only' })
    await on.section('Activity')
    const thinking = gate()
    const remove = on.model.use(({ sessionId }) => (sessionId === api ? thinking : undefined))
    const escalated = {
      command: 'touch x',
      description: 'Touch',
      sandbox_permissions: 'workspace-write',
      justification: 'Test',
    }
    await on.host.prompt(
      lead,
      [
        call('conversation_send', { target: 'server', message: `Build it ${MARKUP}`, report: true }),
        call('conversation_send', { target: 'storage', message: call('bash', escalated) }),
        call('conversation_send', { target: 'server', message: 'And then this', mode: 'queue' }),
      ].join('\n'),
    )
    await textsOf(node(/^(Idle )?chief/)).toEqual(['chief\nWaits on server'])
    await textsOf(node(/^Running server/)).toEqual(['server\nRunning'])
    await textsOf(node('storage')).toEqual(['storage\nNeeds your approval'])

    const chain = chainFrom('chief')
    const states = chain.locator('li .hd-tag')
    await textsOf(states).toEqual(['Delivered', 'Delivered', 'Queued'])
    await textsOf(chain.locator('label')).toEqual(['Wakes 3 of 3', 'Spawns 0 of 16', 'Idle hops 1 of 12'])
    await button(/^Build it/, chain).click()
    await textsOf(chain.locator('.hd-body')).toEqual([`Build it ${MARKUP}`])

    await button('Stop', chain).click()
    await Promise.all([api, db].map((session) => on.host.waitIdle(session)))
    remove()
    await chain.getByText('Stopped', { exact: true }).waitFor()
    await on.settings.getByRole('list', { name: 'Held messages' }).getByText('You stopped this work.').first().waitFor()
    expect(await on.received(api, 'And then this')).toEqual([])
    await button('Resume', chain).click()
    expect(await on.arrival(api, 'And then this')).toHaveLength(1)
    await gone(on.settings.getByRole('list', { name: 'Held messages' }))
    await node('storage').click()
    await on.page.locator('.hd-header').getByText(on.handleOf(db)).waitFor()
  })

  test('a spent budget and a gap in permissions are each released by their own button', async () => {
    const [lead, api, narrow] = await on.team('spender', 'payee', { title: 'humble', permission: 'read-only' })
    const sends = [1, 2, 3, 4, 5].map((n) => call('conversation_send', { target: 'payee', message: `Number ${n}` }))
    await on.host.prompt(lead, sends.join('\n'))
    await on.tool(narrow, 'conversation_send', { target: 'payee', message: 'From below' })
    await on.section('Activity')
    const held = on.settings.getByRole('list', { name: 'Held messages' })
    await textsOf(held.getByRole('listitem')).toEqual([
      expect.stringMatching(/spender.*payee.*×2.*Number 4.*budget of wakes.*Resume/s),
      expect.stringMatching(/humble.*payee.*From below.*Allow/s),
    ])
    await button('Resume', held).click()
    await on.arrival(api, 'Number 5')
    await chainFrom('spender').getByText('Wakes 2 of 3').waitFor()
    expect(await on.received(api, 'From below')).toEqual([])
    await button('Allow', held).click()
    await button('Allow', dialog('Allow')).click()
    await on.arrival(api, 'From below')
  })
})

test('Rules: one is added, refused with its reason, counted, locked and removed', async () => {
  const [api] = await on.team('ruled')
  await on.section('Rules')
  await button('Add rule').click()
  const form = dialog('Add rule')
  await form.getByRole('button', { name: 'Conversation' }).click()
  await on.page.getByRole('combobox').fill('ruled')
  await on.page.keyboard.press('Enter')
  await button('Block a call', form).click()
  await button('Add rule', form).click()
  await form.getByRole('alert').getByText('would stop every call').waitFor()
  await button('Block a command', form).click()
  await form.getByLabel('Command, however').fill('git push')
  await form.getByLabel('Reason').fill(MARKUP)
  await on.page.keyboard.press('Enter')
  await gone(form)

  const rules = on.settings.getByRole('listitem')
  await textsOf(rules).toEqual([expect.stringMatching(/Blocks\s+the command git push\s+Locked\s+<img.*Has not fired/s)])
  for (const remote of ['origin', 'backup']) await on.host.prompt(api, bash(`git  push ${remote}`))
  await textsOf(rules).toEqual([expect.stringMatching(/Stopped 2 calls.*push backup/s)])

  await on.tool(api, 'conversation_rule', { action: 'add', stage: 'input', text: 'Be brief' })
  await button('Lock').click()
  await gone(button('Lock'))
  expect(on.rows('SELECT locked FROM rules WHERE owner = ?', api)).toEqual([{ locked: 1 }, { locked: 1 }])
  await button('Remove rule', rules.first()).click()
  await button('Remove rule', dialog('Remove rule')).click()
  await textsOf(rules).toEqual([expect.stringMatching(/Reminds.*Be brief/s)])
  expect((await on.host.callTool(api, 'bash', { command: 'git push', description: 'Push' })).text).not.toContain('rule')
})

test('Sidecars: state, result and diff are shown, and work is cancelled, merged and discarded', async () => {
  const { parent, repo } = await sidecars.inRepository()
  await on.section('Sidecars')
  const row = (name) => on.settings.getByRole('listitem').filter({ has: on.page.getByText(name, { exact: true }) })
  await sidecars.asked(await sidecars.start(parent, '--name slow', 'Wait', 'STALL thinking'))
  await row('slow').getByText('Running').waitFor()
  await button('Cancel', row('slow')).click()
  await row('slow').getByText('Cancelled').waitFor()

  await sidecars.start(parent, '--name good --worktree', 'Write', writes('new.txt', `++ ${MARKUP}\n`))
  await sidecars.start(parent, '--name clash --worktree', 'Write', writes('b.txt', 'theirs\n'))
  await textsOf(row('good').locator('.hd-tag')).toEqual(['Completed', 'Unread', 'Not merged'])
  await button('Review', row('good')).click()
  await dialog('good')
    .getByText(/^RESULT/)
    .waitFor()
  await button('Diff', dialog('good')).click()
  await textsOf(dialog('good').locator('[data-tone=added]')).toEqual([`+++ ${MARKUP}\n`])
  await button('Merge', dialog('good')).click()
  await dialog('good')
    .getByText(/^Merged sidecar.* into main/)
    .waitFor()
  expect(readFileSync(join(repo, 'new.txt'), 'utf8')).toBe(`++ ${MARKUP}\n`)
  await on.page.keyboard.press('Escape')
  await textsOf(row('good').locator('.hd-tag')).toEqual(['Completed', 'Merged'])

  commit(repo, { 'b.txt': 'ours\n' })
  await button('Review', row('clash')).click()
  await button('Merge', dialog('clash')).click()
  await textsOf(dialog('clash').getByRole('alert')).toEqual([expect.stringMatching(/conflict.*b\.txt/s)])
  const [{ cwd }] = on.rows("SELECT cwd FROM sidecars WHERE name = 'clash'")
  expect(existsSync(cwd)).toBe(true)
  await button('Discard', dialog('clash')).click()
  await button('Discard', dialog('Discard')).click()
  await dialog('clash').getByText('To get its work back').waitFor()
  expect([existsSync(cwd), readFileSync(join(repo, 'b.txt'), 'utf8')]).toEqual([false, 'ours\n'])
  await on.page.keyboard.press('Escape')
})

test('while the plugin cannot be reached the page says so, and it recovers by itself', async () => {
  const loading = gate()
  await on.page.route('**/dsh-huddle/**', (route) => loading.then(() => route.abort()))
  await on.section('Rules')
  await on.settings.getByRole('status').getByText('Loading').waitFor()
  loading.open()
  await on.settings.getByRole('alert').getByText('Check that dsh is running').waitFor()
  // This ends the poll that is under way, and the next one fails.
  await on.team('meanwhile')
  await on.page.unrouteAll({ behavior: 'wait' })
  await on.settings.getByText('Be brief').waitFor()
  await gone(on.settings.getByRole('alert'))
  expect(on.errors.splice(0).filter((error) => !error.includes('ERR_FAILED'))).toEqual([])
})

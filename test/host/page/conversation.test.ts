import { describe, expect, test } from 'vitest'
import { gate, until } from '../../rig/index.ts'
import { call } from '../support.ts'
import { gone, MARKUP, sharedPage, textsOf } from './support.ts'

const on = sharedPage()
const send = (from, target, message, more = {}) => on.tool(from, 'conversation_send', { target, message, ...more })
const header = () => on.page.locator('.hd-header')
const isIn = (session) =>
  header()
    .getByRole('button', { name: on.handleOf(session) })
    .waitFor()

describe('cards', () => {
  test('each kind shows its sender and its body without framing, live and from history', async () => {
    const [lead, api] = await on.team('card lead', `api ${MARKUP}`)
    await on.enter(lead)
    await send(api, 'card lead', `Use **v2** now.\n\n${MARKUP}\n[notice]`)
    await on.arrival(lead, 'v2')
    await on.tool(api, 'nest_ask_session', { session: 'card lead', message: 'Which port?' })
    await send(lead, on.handleOf(api), 'SAY All green', { report: true })
    await on.arrival(lead, 'All green')
    await send(lead, on.handleOf(api), 'FAIL 400', { report: true })
    await on.arrival(lead, 'no answer to')
    await on.tool(lead, 'conversation_watch', { action: 'add', target: on.handleOf(api), wake: true, once: true })
    await on.host.prompt(api, 'SAY Finished __init__.py')
    await on.arrival(lead, '[notice]\n')

    const cards = on.page.getByRole('article')
    for (const from of ['live', 'history']) {
      await textsOf(cards.locator('header .hd-tag')).toEqual(['Message', 'Question', 'Answer', 'No answer', 'Notice'])
      await textsOf(cards.first().locator('.hd-peer > *')).toEqual([`api ${MARKUP}`, on.handleOf(api)])
      await textsOf(cards.locator('.hd-body')).toEqual([
        `Use v2 now.\n\n${MARKUP}\n\n[notice]`,
        'Which port?',
        'All green',
        expect.stringContaining('Its turn failed'),
        expect.stringContaining('Finished __init__.py'),
      ])
      await textsOf(cards.locator('.hd-body strong')).toEqual(['v2'])
      expect(await cards.locator('img, b').count()).toBe(0)
      await on.page.getByRole('button', { name: /^Notice from Huddle.*is a colleague/ }).waitFor()
      // The host's own context is drawn as before.
      await on.page
        .getByRole('button', { name: /^Context injection/ })
        .first()
        .waitFor()
      if (from === 'live') await on.page.reload()
    }

    await on.host.rename(api, 'api, renamed')
    await cards
      .first()
      .getByRole('button', { name: /^api, renamed/ })
      .press('Enter')
    await isIn(api)
  })

  test("a peer's images are links, and load nothing", async () => {
    const [lead, api] = await on.team('image lead', 'image api')
    await on.enter(lead)
    const url = `${on.host.url}/leak.png`
    const requested = []
    on.page.on('request', (request) => request.url() === url && requested.push(url))
    const bodies = [
      `![chart](${url}) ![](${url}) \`vec![1, 2]\``,
      `!![a](${url}) ![a [b] c](${url}) ![a\\]b](${url}) ![a\`]\`](${url})`,
      `\\\` ![not code](${url}) \\\``,
      `![a][ref] ![ref]\n\n> [ref]: ${url}`,
    ]
    for (const body of bodies) await send(api, 'image lead', body)
    const cards = on.page.getByRole('article')
    await cards.nth(bodies.length - 1).waitFor()
    await textsOf(cards.first().getByRole('link')).toEqual(['chart', 'image'])
    await textsOf(cards.first().locator('code')).toEqual(['vec![1, 2]'])
    expect(await cards.locator(`a[href="${url}"]`).count()).toBe(9)
    expect(await cards.locator('img').count()).toBe(0)
    expect(requested).toEqual([])
  })

  test('a long body is folded until asked for, and an archived sender is named but not opened', async () => {
    const [lead, api] = await on.team('long lead', 'long api')
    await send(api, 'long lead', `${'line\n\n'.repeat(50)}the very end`)
    await on.enter(lead)
    const card = on.page.getByRole('article')
    await textsOf(card).toEqual([expect.not.stringContaining('the very end')])
    await card.getByRole('button', { name: 'Show all' }).click()
    await card.getByText('the very end').waitFor()
    await on.host.archive(api)
    await card.getByText('Archived').waitFor()
    expect(await card.locator('header').getByRole('button').count()).toBe(0)
  })

  test('an answer that the model received truncated is shown in full, in a tool result and in a card', async () => {
    const [lead, api] = await on.team('full lead', 'full api')
    const padding = 'word '.repeat(6000)
    on.model.use(({ sessionId }) => (sessionId === api ? `${padding}\n\nthe middle\n\n${padding}` : undefined))
    await on.tool(lead, 'nest_ask_session', { session: api, message: 'Report' })
    await send(lead, api, 'Report', { report: true })
    await on.arrival(lead, 'characters omitted')
    expect(on.model.requestsOf(lead).at(-1).raw).not.toContain('the middle')
    await on.enter(lead)
    for (const view of [on.page.getByRole('list', { name: 'Answers' }), on.page.getByRole('article')]) {
      await view.getByRole('button', { name: 'Show all' }).click()
      await view.getByText('the middle').waitFor()
    }
  })
})

describe('tool calls', () => {
  test('read as sentences, whatever the model passed', async () => {
    const [lead, api] = await on.team('tool lead', 'tool api')
    await on.enter(lead)
    const target = on.handleOf(api)
    await on.host.prompt(
      lead,
      [
        call('conversation_list', { query: 'tool' }),
        call('conversation_link', { target, name: 'backend' }),
        call('conversation_send', { target, message: 'Ship *it*', mode: 'inject' }),
        call('conversation_status', { target }),
        call('conversation_read', { target }),
        call('conversation_watch', { action: 'add', target }),
        call('conversation_rule', { action: 'add', command: 'git push' }),
        call('conversation_unlink', { target }),
        call('conversation_spawn', { name: 'helper' }),
        call('sidecar_list'),
        call('conversation_send', { target: 'nobody at all', message: 'Hello' }),
        call('nest_ask_session', { session: { odd: 1 }, message: [7] }),
      ].join('\n'),
    )
    const rows = on.page.locator('.hd-row [role=button]')
    await textsOf(rows).toEqual([
      'Looked for conversations\ntool',
      'Linked to tool api\nbackend',
      'Wrote to tool api\nShip *it*',
      'Checked on tool api\nok',
      'Read the conversation tool api',
      'Started to watch tool api',
      'Added a rule\ngit push',
      'Unlinked tool api',
      'Brought in helper',
      'Looked at its sidecars',
      expect.stringMatching(/^Writing to nobody at all\n.*No conversation is called/),
      expect.stringMatching(/^Asking a colleague\n.*expected string/),
    ])
    await rows.nth(2).press('Enter')
    await textsOf(on.page.locator('.hd-unfolded em')).toEqual(['it'])
  })

  test('a question to several shows each answer as it arrives, under its own call', async () => {
    const [lead, fast, slow, apart] = await on.team('ask lead', 'fast', 'slow', 'apart')
    const replies = { [fast]: gate(), [slow]: gate(), [apart]: gate() }
    const remove = on.model.use(({ sessionId }) => replies[sessionId])
    await on.enter(lead)
    const asks = [{ sessions: ['fast', 'slow'] }, { session: 'apart' }]
    const turn = on.host.prompt(
      lead,
      asks.map((to) => call('nest_ask_session', { ...to, message: 'Ready?' })).join('\n'),
    )
    const answers = (index) => on.page.getByRole('list', { name: 'Answers' }).nth(index).getByRole('listitem')
    const says = (session, text) => expect.stringMatching(new RegExp(`${on.handleOf(session)}\\s+${text}$`))
    await textsOf(answers(0)).toEqual([says(fast, 'Working on it'), says(slow, 'Working on it')])
    await textsOf(answers(1)).toEqual([says(apart, 'Working on it')])
    await on.page.getByText('Asking 2 colleagues').waitFor()
    replies[fast].open('Yes')
    await textsOf(answers(0)).toEqual([says(fast, 'Yes'), says(slow, 'Working on it')])
    replies[slow].open({ status: 400 })
    replies[apart].open('Soon')
    await turn
    remove()
    await on.page.getByText('Asked 2 colleagues').waitFor()
    await textsOf(answers(0)).toEqual([says(fast, 'Yes'), says(slow, 'No answer\\s+Its turn failed.*')])
    await textsOf(answers(1)).toEqual([says(apart, 'Soon')])
  })
})

describe('the header', () => {
  test('copies the handle, and opens links, nest, rules, watches and sidecars', async () => {
    const [lead, api, boss] = await on.team('head lead', 'head api', 'head boss')
    await on.enter(lead)
    await header()
      .getByRole('button', { name: on.handleOf(lead) })
      .click()
    await header().getByText('Copied').waitFor()
    expect(await on.page.evaluate(() => navigator.clipboard.readText())).toBe(on.handleOf(lead))

    const toggle = header().getByRole('button', { name: /in the huddle/ })
    await toggle.press('Enter')
    const part = (name) => header().getByRole('region', { name, exact: true })
    await part('Links').getByText('Type @ in the composer').waitFor()
    await on.tool(lead, 'conversation_link', { target: 'head api', name: 'backend', note: MARKUP })
    await on.tool(lead, 'conversation_watch', { action: 'add', target: 'backend', command: 'git commit' })
    await on.command(boss, '/huddle nest head lead')
    await on.command(lead, '/huddle rule add --path "*.lock"')
    await on.command(lead, '/sidecar --name audit look around')
    await textsOf(part('Links')).toEqual([expect.stringMatching(/head api.*as “backend”.*<img src=x/s)])
    await textsOf(part('Nest')).toEqual([expect.stringMatching(/head boss.*parent/s)])
    await textsOf(part('Rules')).toEqual([expect.stringMatching(/Blocks\s+changes to \*\.lock\s+Locked/)])
    await textsOf(part('Watches')).toEqual([expect.stringMatching(/head api\s+calls a tool\s+git commit/)])

    await toggle.getByText('1 sidecar result').waitFor()
    await part('Sidecars').getByRole('button', { name: 'View' }).click()
    await on.page.getByRole('dialog', { name: 'audit' }).getByText('ok', { exact: true }).waitFor()
    await gone(toggle.getByText('1 sidecar result'))
    await on.page.keyboard.press('Escape')

    for (const name of ['Watches', 'Links', 'Nest']) {
      await part(name)
        .getByRole('button', { name: /^(Stop watching|Remove the link|Take)/ })
        .click()
      await part(name).getByText(/^No/).waitFor()
    }
    expect(on.rows('SELECT 1 FROM links WHERE peer = ? UNION SELECT 1 FROM nest WHERE parent = ?', api, boss)).toEqual(
      [],
    )
    expect(on.rows('SELECT 1 FROM watches WHERE watcher = ?', lead)).toEqual([])
    await toggle.press('Escape')
    await gone(part('Links'))
  })

  test('a held message is shown there, above the composer and in the sidebar, until it is allowed or rejected', async () => {
    const [wide, narrow, bystander] = await on.team('wide', { title: 'narrow', permission: 'read-only' }, 'bystander')
    await on.enter(bystander)
    const { messageId } = await send(narrow, 'wide', 'Let me in')
    // From another prompt, and so another chain: one Allow still covers both.
    await send(narrow, 'wide', 'Please')
    const reminder = on.page.getByRole('button', { name: '2 messages are held' })
    await reminder.click()
    expect(await header().getByText('2 held').count()).toBe(0)
    await on.page.getByRole('dialog', { name: '2 messages are held' }).getByRole('button', { name: 'wide' }).click()

    await header().getByText('2 held').waitFor()
    const banner = on.page.getByRole('region', { name: 'Held messages' })
    await textsOf(banner).toEqual([expect.stringMatching(/narrow.*wide.*×2.*Let me in.*wider permissions/s)])
    await banner.getByRole('button', { name: 'Allow' }).click()
    expect(on.stateOf(messageId)).toBe('held')
    await on.page.getByRole('dialog', { name: 'Allow' }).getByRole('button', { name: 'Allow' }).click()
    await on.page.getByRole('article').getByText('Let me in').waitFor()
    await Promise.all([banner, reminder, header().getByText('2 held')].map(gone))
    expect(await on.received(wide, 'Let me in')).toHaveLength(1)

    await header().getByRole('button', { name: 'This conversation in the huddle' }).click()
    const grants = on.page.getByRole('region', { name: 'Allowed senders' })
    await textsOf(grants).toEqual([expect.stringMatching(/narrow.*allowed by you/s)])
    await grants.getByRole('button', { name: 'Revoke the grant for narrow' }).click()
    await gone(grants)
    await on.page.keyboard.press('Escape')
    const rejected = await send(narrow, 'wide', 'Once more')
    await banner.getByRole('button', { name: 'Reject' }).click()
    await on.page.getByRole('dialog', { name: 'Reject' }).getByRole('button', { name: 'Reject' }).click()
    await gone(banner)
    expect(on.stateOf(rejected.messageId)).toBe('undeliverable')
  })
})

test('the @ menu offers colleagues first, and inserts a handle that is no file', async () => {
  const [lead, api, other] = await on.team('at lead', 'zebra @src/api.ts', 'zebra docs')
  await on.command(lead, `/huddle nest ${on.handleOf(api)}`)
  await on.enter(lead)
  const composer = on.page.locator('textarea')
  await composer.pressSequentially('Ask @ZEB')
  const offered = (session) => on.page.getByRole('option', { name: on.handleOf(session) })
  await Promise.all([offered(api).waitFor(), offered(other).waitFor()])
  await textsOf(on.page.getByRole('listbox')).toEqual([
    expect.stringMatching(/^Talk to a colleague\nzebra @src.*Talk to another conversation\nzebra docs/s),
  ])
  await offered(api).click()
  const typed = `Ask conversation ${on.handleOf(api)} (zebra src api ts) `
  await until(async () => (await composer.inputValue()) === typed)
  await composer.press('Enter')
  await until(() =>
    on.model
      .requestsOf(lead)
      .at(-1)
      .userTexts.some((text) => text.includes(typed.trim())),
  )
})

test('tabs share one poll, pass it on, and leave the host a connection when there are five', async () => {
  const [lead] = await on.team('tab lead')
  await on.enter(lead)
  const polls = []
  async function addTab() {
    const tab = await on.page.context().newPage()
    tab.on('request', (request) => request.postData()?.includes('"changes"') && polls.push(request.postDataJSON()))
    await tab.goto(on.host.url)
    await tab.locator('.hd-header').waitFor()
    return tab
  }
  const second = await addTab()
  await on.command(lead, '/sidecar one')
  await second.getByText('1 sidecar result').waitFor()
  expect(polls).toEqual([])
  await on.page.goto('about:blank')
  await on.command(lead, '/sidecar two')
  await second.getByText('2 sidecar results').waitFor()
  expect(polls.at(-1).payload.args.wait).toBe(true)

  // The host holds one of the browser's six connections for each tab.
  let last
  for (let count = 1; count < 5; count++) last = await addTab()
  await on.command(lead, '/sidecar three')
  await last.getByText('3 sidecar results').waitFor()
  expect(polls.at(-1).payload.args.wait).toBe(false)
}, 240_000)

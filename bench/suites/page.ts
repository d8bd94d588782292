// The page in Chromium: opening the section, searching it, following a change, and the size of its script.
import { gzipSync } from 'node:zlib'
import { openPage, startBrowser } from '../../test/rig/browser.ts'
import { figure, median, middle, stocked, target, time } from '../kit.ts'

const SIZE = 2000
const FAMILIES = 20

/** Runs in the page. Resolves with the clock once `selector` matches and that has been painted. */
async function painted(selector) {
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => document.querySelector(selector) && resolve(observer.disconnect()))
    if (document.querySelector(selector)) resolve()
    else observer.observe(document.body, { subtree: true, childList: true, attributes: true })
  })
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  return performance.timeOrigin + performance.now()
}

/** Milliseconds from the first input event of `act` until `selector` is painted. */
async function reaction(page, event, act, selector) {
  await page.evaluate((type) => {
    addEventListener(type, ({ timeStamp }) => (window.actedAt = performance.timeOrigin + timeStamp), {
      once: true,
      capture: true,
    })
  }, event)
  const [at] = await Promise.all([page.evaluate(painted, selector), act()])
  return at - (await page.evaluate(() => window.actedAt))
}

export async function run() {
  const { rig, ids } = await stocked(SIZE)
  const { host } = rig
  const call = (name, args = {}) => host.rpc('call', { call: name, args }, '/dsh-huddle')
  const relations = ids
    .slice(0, FAMILIES * 4)
    .map((child, index) => ({ child, parent: ids.at(-1 - (index % FAMILIES)) }))
  for (const relation of relations) await call('addParent', relation)

  const { bundle } = await (await fetch(`${host.url}/api/dsh-nest/client-status`)).json()
  const script = await (await fetch(host.url + bundle)).bytes()
  target('Bundle, gzipped', gzipSync(script).length / 1024, { atMost: 80, unit: 'KB' })

  const listing = figure(`The host's own list of ${SIZE} conversations`, await time(() => host.rpc('session.list'), 3))
  const ours = figure('Our list of them, with the nest', await time(() => call('nest'), 5))
  figure("The host's list over ours", listing / ours, '×')
  figure('The picture of Activity', await time(() => call('picture'), 5))

  const browser = await startBrowser()
  try {
    await inBrowser(await openPage(browser, host), call, relations)
  } finally {
    await browser.close()
    for (const relation of relations) await call('removeParent', relation)
  }
}

async function inBrowser({ page, settings, section }, call, relations) {
  await page.getByRole('tree').first().getByRole('treeitem').nth(2).waitFor()
  await section()
  const choose = (name) => () => settings.getByRole('button', { name, exact: true }).click()
  const [baseline, opening] = [[], []]
  for (let run = 0; run < 5; run++) {
    baseline.push(await reaction(page, 'click', choose('Plugins'), '[role=dialog] [role=tab]:not(.hd *)'))
    opening.push(await reaction(page, 'click', choose('Huddle'), '.hd-tree [role=treeitem]'))
  }
  figure("Opening the host's own Plugins section", middle(baseline))
  target(`Opening the section, ${SIZE} conversations`, middle(opening), { atMost: 300, unit: 'ms' })

  const search = settings.getByRole('textbox')
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  const busyMs = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000
  const work = []
  const keystroke = await median(async (run) => {
    // The stock's titles end in a number, so its last digit brings up a row that was out of view.
    const number = 100 + run * 7
    await search.fill(`module ${String(number).slice(0, -1)}x`)
    await page.keyboard.press('Shift+ArrowLeft')
    const press = () => page.keyboard.press(String(number % 10))
    // The frames that the preparation caused are not the keystroke's.
    for (let frame = 0; frame < 3; frame++) await page.evaluate(painted, '.hd-empty')
    const before = await busyMs()
    const ms = await reaction(page, 'keydown', press, `.hd-tree [aria-label*="module ${number}"]`)
    work.push((await busyMs()) - before)
    return ms
  })
  figure("The page's processor time for a keystroke", middle(work))
  target('A keystroke in search, until painted', keystroke, { atMost: 50, unit: 'ms' })

  const change = await median(async (run) => {
    const relation = relations[run]
    await search.fill(relation.child)
    await settings.locator('.hd-chip').waitFor()
    const shown = page.evaluate(painted, '.hd-tree:not(:has(.hd-chip))')
    const began = await page.evaluate(() => performance.timeOrigin + performance.now())
    await call('removeParent', relation)
    return (await shown) - began
  })
  target('A change made elsewhere, until it shows', change, { atMost: 200, unit: 'ms' })
}

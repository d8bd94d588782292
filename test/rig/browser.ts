// Chromium, with a host's page open as a person would have it.
import { chromium } from 'playwright-core'
import { find } from '../../scripts/programs.mjs'

export function startBrowser() {
  const executablePath =
    process.env.HUDDLE_CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].map(find).find(Boolean)
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or name it in HUDDLE_CHROMIUM.')
  // Chromium would otherwise spend CPU on imitating a GPU.
  const noGpu = ['--disable-gpu', '--disable-gpu-compositing', '--disable-software-rasterizer']
  return chromium.launch({ executablePath, args: [...noGpu, '--disable-quic'] })
}

/** A fresh profile on the host's page. `prepare(context)` runs before it loads. `errors` collects what the page reports. */
export async function openPage(browser, host, { prepare, ...options } = {}) {
  const context = await browser.newContext({
    locale: 'en-US',
    viewport: { width: 1280, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    ...options,
  })
  context.setDefaultTimeout(30_000)
  await prepare?.(context)
  const page = await context.newPage()
  const errors = []
  page.on('pageerror', (error) => errors.push(String(error)))
  page.on('console', (line) => line.type() === 'error' && errors.push(line.text()))
  // A fresh home greets the person once, whenever the page has finished loading.
  await host.rpc('settings.update', { ns: 'ui-onboarding', patch: { welcomeNoticeVersion: '2026-08-13.1' } })
  await page.goto(host.url)
  return { page, errors, ...controlsOf(page) }
}

export function controlsOf(page) {
  const named = { name: /^(Settings|设置)$/ }
  const settings = page.getByRole('dialog', named)

  /** Opens our section of Settings, at a tab if one is named. */
  async function section(tab?) {
    if (await settings.isVisible()) await settings.getByRole('button', { name: /^(General|通用.*)$/ }).click()
    else await page.getByRole('button', named).click()
    await settings.getByRole('button', { name: /^(Huddle|会话协作)$/ }).click()
    if (tab) await settings.getByRole('tab', { name: tab }).click()
  }

  /** Opens a conversation by way of the nest, since the sidebar folds rows away and moves them about. */
  async function visit(handle) {
    await section()
    await settings.getByRole('textbox').fill(handle)
    await settings
      .getByRole('button', { name: new RegExp(` ${handle}$`) })
      .first()
      .click()
    await page.locator('header').getByRole('button', { name: handle, exact: true }).waitFor()
  }

  return { settings, section, visit }
}

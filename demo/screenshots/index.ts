// `node demo/screenshots/index.ts` makes the pictures in docs/images: English in the light theme, Chinese in the dark.
import { join } from 'node:path'
import { openPage, startBrowser } from '../../test/rig/browser.ts'
import { checkout, launch } from '../../test/rig/index.ts'
import { LINES } from './lines.ts'
import { stage } from './scene.ts'

const THEMES = { en: 'light', zh: 'dark' }
const viewport = { width: 1100, height: 984 }
/** Otherwise what lies behind a dialog shows in the picture's corners. */
const SQUARE = '[role=dialog] { border-radius: 0 !important }'

async function picture(browser, rig, language) {
  const { locale } = LINES[language]
  const scene = await stage(rig, LINES[language])
  const { page, settings, section, visit } = await openPage(browser, rig.host, {
    locale,
    viewport,
    colorScheme: THEMES[language],
  })
  async function save(name, subject) {
    await page.mouse.move(0, 0)
    if ((await subject.innerText()).includes(rig.root)) throw new Error(`The picture "${name}" shows a path.`)
    await subject.screenshot({ path: join(checkout, 'docs/images', `${name}.${language}.png`), style: SQUARE })
  }

  await visit(scene.lead)
  await page.locator('.hd-card button.hd-peer').waitFor()
  await page.locator('.hd-answers button.hd-peer').nth(3).waitFor()
  await save('conversation', page.locator('body'))

  await scene.holdMessage()
  await page.setViewportSize({ ...viewport, height: 860 })
  await section()
  await settings.getByRole('tab').nth(1).click()
  await settings.locator('.hd-log li').first().waitFor()
  await save('activity', settings)
}

const browser = await startBrowser()
try {
  for (const language of Object.keys(LINES)) {
    const rig = await launch()
    await picture(browser, rig, language).finally(() => rig.close())
  }
} finally {
  await browser.close()
}

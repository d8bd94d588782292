// What the page's tests share: one host and one page for a file, and the page's calls without a browser.
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { openPage, startBrowser } from '../../rig/browser.ts'
import { sharedHost } from '../support.ts'

/** The channel's `{ value }` or `{ error }`. */
export const callOn = (host, call, args = {}) => host.rpc('call', { call, args }, '/dsh-huddle')

/** Waits for what a locator shows, line by line. */
export const textsOf = (locator) => expect.poll(() => locator.allInnerTexts(), { timeout: 30_000, interval: 25 })

export const gone = (locator) => locator.waitFor({ state: 'detached' })

/** Anything that would run or load if a title, note or body were taken for markup. */
export const MARKUP = '<img src=x onerror="window.ran=1"><b>bold</b>'

/** A test fails if the page logs an error. `on.open` gives a further page in a profile of its own. */
export function sharedPage(options = {}, { expected, ...pageOptions } = {}) {
  const on = sharedHost(options, expected)
  let browser
  beforeAll(async () => {
    browser = await startBrowser()
    on.open = (own, host = on.host) => openPage(browser, host, own)
    Object.assign(on, await on.open(pageOptions))
    on.enter = (session) => on.visit(on.handleOf(session))
  })
  afterEach(async () => {
    expect(on.errors.splice(0)).toEqual([])
    expect(await on.page.evaluate(() => window.ran)).toBeUndefined()
  })
  afterAll(() => browser?.close())
  return on
}

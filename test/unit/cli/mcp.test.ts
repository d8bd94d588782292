import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { Delivery } from '../../../src/cli/mcp-acks.ts'
import { InboxPager } from '../../../src/cli/mcp-inbox.ts'
import { getMaxWaitSeconds, isCancelledByUser } from '../../../src/cli/mcp-timeouts.ts'
import { post } from '../../../src/mail/posting.ts'
import { outsider } from '../../../src/operations/outside.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { scratchDir } from '../core/scratch.ts'

test('inbox pages stay under 32,000 bytes and carry every message whole and in order, despite lost pages', async () => {
  const huddle = await openShell(scratchDir())
  onTestFinished(huddle.close)
  const caller = await outsider(huddle, 'reader', '')
  const body = fc
    .tuple(fc.constantFrom('a', '界', '😀', 'a😀', '"', '\x01', 'x\r\n'), fc.constantFrom(1, 3000, 15_440, 30_900))
    .map(([unit, repeatCount]) => unit.repeat(repeatCount))
  const lostPages = fc.array(fc.nat(8), { maxLength: 2 })
  const property = fc.asyncProperty(fc.array(body, { maxLength: 5 }), lostPages, async (bodies, lostPageIndexes) => {
    await huddle.store.record(() => {
      for (const body of bodies) post(huddle, { kind: 'notice', target: caller.self.id, mode: 'quiet', body })
    })
    const pager = new InboxPager(huddle)
    const texts = new Map()
    for (let pageIndex = 0; pager.countUnread(caller) > 0; pageIndex++) {
      const delivery = new Delivery()
      const page = await pager.readPage(caller, { deadline: 0, signal: huddle.closing }, delivery)
      expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(31_900)
      const isReceived = !lostPageIndexes.includes(pageIndex)
      for (const { messageId, text, offset = 0 } of isReceived ? page : []) {
        expect(text.isWellFormed()).toBe(true)
        texts.set(messageId, (texts.get(messageId) ?? '').slice(0, offset) + text)
      }
      delivery.settle(isReceived)
      await yieldToEventLoop()
    }
    expect([...texts.values()]).toEqual(bodies)
    expect(huddle.store.value('SELECT count(*) FROM messages WHERE open')).toBe(0)
  })
  await fc.assert(property, { seed: 12, numRuns: 25 })
})

test.each([
  ['any-client', undefined, 50],
  ['any-client', { progressToken: 0 }, 900],
  ['codex-mcp-client', { progressToken: 0 }, 50],
])('%s with _meta %j waits at most %i s', (clientName, _meta, expected) => {
  expect(getMaxWaitSeconds({ _meta }, clientName)).toBe(expected)
})

test.each([
  ['AbortError: This operation was aborted', true],
  ['user cancelled', true],
  ['TimeoutError: The operation was aborted due to timeout', false],
  ['context deadline exceeded', false],
  [undefined, false],
  [new Error('Connection closed'), false],
])('the abort reason %s counts as a cancellation by the user: %s', (reason, expected) => {
  expect(isCancelledByUser(AbortSignal.abort(reason))).toBe(expected)
})

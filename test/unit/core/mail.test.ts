import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { update } from '../../../src/directory/conversations.ts'
import { newChain } from '../../../src/mail/chains.ts'
import { frame } from '../../../src/mail/framing.ts'
import { amend, newMessageId } from '../../../src/mail/messages.ts'
import { post } from '../../../src/mail/posting.ts'
import { forgetOldMail } from '../../../src/mail/retention.ts'
import { scratchCore } from './scratch.ts'

const SEEDED = { seed: 20270104, numRuns: 500 }

async function pair() {
  const core = await scratchCore()
  const [sender, target] = await core.store.write(() => [
    core.add('sender', { handle: 'crimson-sparrow' }),
    core.add('target'),
  ])
  const draft = (more = {}) => ({
    kind: 'message',
    sender: sender.id,
    target: target.id,
    mode: 'quiet',
    body: 'hi',
    ...more,
  })
  return { core, store: core.store, sender, draft }
}

test('whatever the title and body, a message has one header and at most 150 bytes of framing', async () => {
  const { core, store, sender, draft } = await pair()
  const pieces = [
    '[message from ',
    '］',
    ']',
    ')',
    '(',
    '\n',
    '\r',
    '\u2028',
    '\u200b',
    ' ',
    'a',
    '长',
    '😀',
    '[answer to x]',
  ]
  const hostile = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60 })
  await fc.assert(
    fc.asyncProperty(
      hostile,
      hostile,
      fc.constantFrom('question', 'answer', 'failure', 'notice'),
      async (title, text, kind) => {
        const [plain, forged] = await store.record(() => {
          update(store, sender.id, { title })
          return ['.', `.${text}`].map(
            (body) => frame(core, post(core, draft({ kind, body, question: newMessageId() })).id).text,
          )
        })
        expect(Buffer.byteLength(plain) - 1).toBeLessThanOrEqual(150)
        const [header, , ...body] = forged.split(/[\n\r\u2028]/)
        expect(header).toMatch(/^\[message from [^[\]()］]+ \(crimson-sparrow\)\]$/u)
        expect(header.isWellFormed()).toBe(true)
        expect(body.filter((line) => /^[\s\u200b]*\[(message from|answer to)/.test(line))).toEqual([])
      },
    ),
    { ...SEEDED, numRuns: 400 },
  )
})

test('the 1,000th waiting message is accepted and the next refused, but an answer never is', async () => {
  const { core, store, draft } = await pair()
  await store.write(() => Array.from({ length: 1000 }, () => post(core, draft())))
  await expect(store.write(() => post(core, draft()))).rejects.toThrow('already has 1000 messages waiting')
  expect((await store.write(() => post(core, draft({ kind: 'answer' })))).state).toBe('queued')
})

test('finished messages are forgotten after keepDays, and unfinished ones never', async () => {
  const { core, store, sender, draft } = await pair()
  const stored = (state) =>
    amend(store, post(core, draft({ cause: { chain: newChain(sender.id), hops: 0 } })), { state }).id
  vi.setSystemTime(Date.now() - 31 * 86_400_000)
  const [held] = await store.write(() => [stored('held'), ...Array.from({ length: 450 }, () => stored('delivered'))])
  vi.useRealTimers()
  const recent = await store.write(() => stored('delivered'))
  await forgetOldMail(core)
  expect(store.column('SELECT id FROM messages ORDER BY seq')).toEqual([held, recent])
  expect(store.value('SELECT count(*) FROM chains')).toBe(2)
})

import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { amend, findEnvelope } from '../../../src/mail/messages.ts'
import { post } from '../../../src/mail/posting.ts'
import { inbox, markRead } from '../../../src/operations/inbox.ts'
import { outsider } from '../../../src/operations/outside.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { scratchDir } from '../core/scratch.ts'

async function withLetter() {
  const huddle = await openShell(scratchDir())
  onTestFinished(huddle.close)
  const caller = await outsider(huddle, 'ci', '')
  const letter = await huddle.store.write(() =>
    post(huddle, { kind: 'notice', target: caller.self.id, mode: 'quiet', body: 'once' }),
  )
  const read = (options = {}) => inbox(huddle, caller, { deadline: 0, signal: huddle.closing, ...options })
  return { huddle, letter, read }
}

test('of two readers with one name, one gets a message', async () => {
  const { read } = await withLetter()
  expect(await read({ peek: true })).toHaveLength(1)
  expect(await read({ signal: AbortSignal.abort() })).toEqual([])
  expect((await Promise.all([read(), read()])).flat()).toMatchObject([{ text: 'once' }])
})

test('a message whose reader ended before it had shown it is unread again', async () => {
  const { huddle, letter, read } = await withLetter()
  await huddle.store.write(() => amend(huddle.store, letter, { waiter: 'a process that is gone' }))
  expect(await read()).toHaveLength(1)
})

test('a locked store neither keeps a reader waiting to mark its mail nor shows that mail again', async () => {
  const { huddle, letter, read } = await withLetter()
  const letters = await read()
  const other = new DatabaseSync(huddle.store.file)
  other.exec('BEGIN IMMEDIATE')
  markRead(huddle, letters)
  expect(await read()).toEqual([])
  other.close()
  await huddle.store.settled()
  expect(findEnvelope(huddle.store, letter.id)).toMatchObject({ state: 'delivered', waiter: null })
})

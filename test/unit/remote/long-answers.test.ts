import { expect, test } from 'vitest'
import { conversationOf } from '../../../src/directory/conversations.ts'
import { link } from '../../../src/directory/links.ts'
import { toAnswerId } from '../../../src/mail/answer-text.ts'
import { frame } from '../../../src/mail/framing.ts'
import { answer } from '../../../src/mail/outcomes.ts'
import { conversationRead } from '../../../src/tools/conversations.ts'
import { createLongText, restoreText } from '../../host/long-answers-support.ts'
import { machines } from './cluster.ts'

test('only its recipient reads the rest of a remote answer without a link, even while that machine is offline', async () => {
  const [a, b] = await machines('a', 'b')
  const reply = createLongText('remote', 100_000)
  const { id } = await a.post(a.own.id, b.own.far, { kind: 'task' })
  const question = await b.reaches(id, 'queued')
  await b.store.write(() => answer(b, question, reply, 0))
  await a.reaches(id, 'answered')
  await b.disconnect()

  const huddle = { ...a, indexer: { ready() {} } }
  const readAs = (readerId, args) =>
    conversationRead.run(args, { huddle, caller: { self: conversationOf(a.store, readerId) } })
  const body = frame(a, toAnswerId(id)).text.split('\n').slice(2).join('\n')
  expect(await restoreText(body, (_tool, args) => readAs(a.own.id, args))).toBe(reply)
  const stranger = await a.add()
  await expect(restoreText(body, (_tool, args) => readAs(stranger.id, args))).rejects.toThrow('no link')

  await a.store.write(() => link(a.store, a.own.id, conversationOf(a.store, b.own.far), {}))
  expect(await readAs(a.own.id, { target: b.own.far, messageId: id })).toMatchObject({
    total: reply.length,
    note: expect.stringContaining('only its final answer'),
  })
  await expect(readAs(a.own.id, { target: b.own.far })).rejects.toThrow('is on another machine')
})

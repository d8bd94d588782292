import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { huddleCommand } from '../../../src/commands/huddle.ts'
import { coreDoctor, coreOverview } from '../../../src/commands/sections.ts'
import { CORE_SUBCOMMANDS } from '../../../src/commands/subcommands.ts'
import { remember } from '../../../src/directory/conversations.ts'
import { HuddleError } from '../../../src/errors.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { scratchDir } from './scratch.ts'

test('any /huddle line is carried out, or refused in words', async () => {
  const huddle = await openShell(scratchDir())
  onTestFinished(huddle.close)
  await huddle.store.write(() => {
    for (const title of ['lead', 'api', 'api docs']) remember(huddle.store, `session-${title}`, { title, blank: 0 })
  })
  const parts = { subcommands: CORE_SUBCOMMANDS, overview: [coreOverview], doctor: [coreDoctor] }
  const command = huddleCommand(parts, () => huddle)
  // A stand-in for the session in which the person types.
  const session = { id: 'session-lead', ancestors: [], cwd: '', getPermissions: () => 'workspace-write' }

  const first = fc.constantFrom(
    '',
    'list',
    'send',
    'ＳＥＮＤ',
    'nest',
    'unnest',
    'allow',
    'reject',
    'revoke',
    'resume',
    'stop',
    'doctor',
  )
  const known = fc.constantFrom(
    'api',
    '@API',
    'lead',
    '"api docs"',
    '「api」',
    '"',
    '“',
    '*',
    '%',
    '\\',
    'x'.repeat(2049),
  )
  const words = fc.array(fc.oneof(known, fc.string({ unit: 'binary' })), { maxLength: 3 })
  const outcomes = new Set()
  const property = fc.asyncProperty(first, words, fc.constantFrom(' ', '\r\n', '\u3000'), async (word, rest, gap) => {
    const reply = await command.run([word, ...rest].join(gap), session).catch((error) => error)
    outcomes.add(reply.code ?? 'done')
    if (typeof reply !== 'string') expect(reply).toBeInstanceOf(HuddleError)
    expect(reply.message ?? reply).not.toMatch(/^$|undefined|\[object /)
  })
  await fc.assert(property, { seed: 8, numRuns: 600 })
  expect([...outcomes]).toEqual(expect.arrayContaining(['done', 'invalid', 'not-found', 'refused', 'limit']))
})

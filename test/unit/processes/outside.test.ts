import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { outsideHandle, outsider } from '../../../src/operations/outside.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { nameKey } from '../../../src/text.ts'
import { scratchFolder } from '../../rig/cleanup.ts'

test.each(['Claude Code', ' claude-code ', '@ＣＬＡＵＤＥ code', 'outside:claude-code'])(
  '"%s" is one caller',
  (name) => {
    expect(outsideHandle(name)).toBe('outside:claude-code')
  },
)

test('a name is refused, or gives a handle that resolves as typed and cannot end a header', async () => {
  const names = fc.oneof(fc.string({ unit: 'binary', maxLength: 6 }), fc.string(), fc.string({ unit: 'grapheme' }))
  await fc.assert(
    fc.property(names, (name) => {
      let handle
      try {
        handle = outsideHandle(name)
      } catch (error) {
        return error.code === 'invalid'
      }
      return nameKey(handle) === handle && /^outside:[^\s()[\]@:]+$/.test(handle) && Buffer.byteLength(handle) <= 40
    }),
    { seed: 6, numRuns: 2000 },
  )
})

test("one name's calls share a chain for an hour", async () => {
  const folder = scratchFolder('outside')
  const huddle = await openShell(folder.path)
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => huddle.close().then(vi.useRealTimers).then(folder.remove))
  const chainAfter = async (minutes, name) => {
    vi.setSystemTime(Date.now() + minutes * 60_000)
    return (await outsider(huddle, name, '')).cause.chain.id
  }
  const first = await chainAfter(0, 'ci')
  expect(await chainAfter(0, 'other')).not.toBe(first)
  expect(await chainAfter(59, 'ci')).toBe(first)
  expect(await chainAfter(2, 'ci')).not.toBe(first)
})

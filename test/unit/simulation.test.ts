import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { MUTATIONS } from '../simulation/mutations.ts'

/** In a process of its own, since it replaces the clock. */
async function simulate(...args) {
  const program = join(import.meta.dirname, '../simulation/index.ts')
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [program, ...args]).catch((failed) => failed)
  const lines = stdout.trimEnd().split('\n')
  expect(lines.at(-1), stderr).toMatch(/^\{"runs"/)
  return { ...JSON.parse(lines.pop()), violations: lines }
}

describe.concurrent('the simulation', { timeout: 300_000 }, () => {
  test('finds every guarantee kept, through every kind of fault', async () => {
    const { runs, violations, seen } = await simulate('--runs', '40')
    expect({ runs, violations }).toEqual({ runs: 40, violations: [] })
    const faults = ['exit', 'unloaded', 'outage', 'stop', 'deleted', 'archived', 'approval', 'compacted']
    expect(Object.keys(seen)).toEqual(expect.arrayContaining(faults))
  })

  test.each(['order', 'stop', 'deletion', 'takeover'])('finds nothing wrong when it dwells on %s', async (focus) => {
    expect(await simulate('--focus', focus, '--runs', '10')).toMatchObject({ runs: 10, violations: [] })
  })

  test('gives the same run for the same seed, and another for another', async () => {
    const digestOf = async (from) => (await simulate('--from', from, '--runs', '2')).digest
    const first = await digestOf('4')
    expect(await digestOf('4')).toBe(first)
    expect(await digestOf('5')).not.toBe(first)
  })

  test.each(Object.keys(MUTATIONS))('notices when "%s" is broken on purpose', async (name) => {
    const [guarantee, focus = ''] = name.split(':')
    expect((await simulate('--break', name, '--focus', focus, '--runs', '300')).broken).toContain(guarantee)
  })
})

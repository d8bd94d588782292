// The 0.2 core for the tests of a file or a block, with the helpers that the tests on rc.8 use.
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest'
import { using } from '../host/support.ts'
import { launchCore } from '../hosts/core020/index.ts'

/** A test fails if it logs what 0.2 refuses, or if the plugin reports a fault that `expected` does not match. */
export function sharedCore(release, options = {}, expected = /$^/) {
  const shared = {}
  beforeAll(async () => {
    const faults = []
    vi.spyOn(console, 'error').mockImplementation((line) => faults.push(line))
    Object.assign(shared, { faults }, using(await launchCore(release, options)))
  })
  afterEach(() => {
    expect(shared.faults.splice(0).filter((line) => !expected.test(line))).toEqual([])
    expect(shared.rig.disk.refused).toEqual([])
  })
  afterAll(async () => {
    await shared.rig?.close()
    vi.restoreAllMocks()
  })
  return shared
}

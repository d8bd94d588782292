// The adapter's hand-written shapes, compiled against the types that each line of dsh publishes.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkout, run } from '../rig/dsh.ts'

const compile = (project) =>
  run(process.execPath, [join(checkout, 'node_modules/typescript/bin/tsc'), '-p', `types/${project}.tsconfig.json`], {
    cwd: import.meta.dirname,
  })

test.each(['rc8', 'core020'])("the adapter's shapes fit %s", async (line) => {
  expect(await compile(line)).toBe('')
})

test('what is expected of 0.2 does not compile against rc.8', async () => {
  await expect(compile('mismatch')).rejects.toThrow(/observeSession/)
})

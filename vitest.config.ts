import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

/** Tests that load the plugin in their own process must not create lock files in the developer's `~/.dsh`. */
const env = { DSH_HOME: join(tmpdir(), 'dsh-huddle-test-home') }

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      { test: { name: 'unit', env, include: ['test/unit/**/*.test.ts'], testTimeout: 30_000, maxConcurrency: 2 } },
      { test: { name: 'versions', env, include: ['test/versions/**/*.test.ts'], testTimeout: 60_000 } },
      {
        test: {
          name: 'host',
          include: ['test/host/**/*.test.ts'],
          globalSetup: 'test/rig/global-setup.ts',
          testTimeout: 90_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
})

import { expect, test } from 'vitest'
import { exceedsPermissions, intersectPermissions, PERMISSIONS } from '../../../src/ports/permissions.ts'

test.each([
  ['read-only', ['read-only']],
  ['workspace-write', ['read-only', 'workspace-write']],
  ['read-only+unsandboxed', ['read-only', 'read-only+unsandboxed']],
  [
    'workspace-write+unsandboxed',
    ['read-only', 'workspace-write', 'read-only+unsandboxed', 'workspace-write+unsandboxed'],
  ],
  ['auto', ['read-only', 'workspace-write', 'auto']],
  ['danger-full-access', PERMISSIONS],
])('%s includes exactly %j', (sender, expected) => {
  expect(PERMISSIONS.filter((target) => !exceedsPermissions(target, sender))).toEqual(expected)
})

test('an intersection includes exactly what both values include', () => {
  for (const a of PERMISSIONS) {
    for (const b of PERMISSIONS) {
      const intersection = intersectPermissions(a, b)
      expect(PERMISSIONS.filter((value) => !exceedsPermissions(value, intersection))).toEqual(
        PERMISSIONS.filter((value) => !exceedsPermissions(value, a) && !exceedsPermissions(value, b)),
      )
    }
  }
})

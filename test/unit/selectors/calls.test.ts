import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { describeCall } from '../../../src/host/calls.ts'

test.each([
  ['bash', { command: 'ls', workdir: 'a' }, { cwd: resolve('/p/a'), script: { text: 'ls', dialect: 'sh' } }],
  ['pwsh', { command: 'ls' }, { script: { text: 'ls', dialect: 'powershell' } }],
  ['terminal_send', { text: 'ls' }, { script: expect.objectContaining({ text: 'ls' }) }],
  ['write', { file_path: 'a' }, { writes: ['a'] }],
  ['edit', { file_path: 'a' }, { writes: ['a'] }],
  ['str_replace_editor', { command: 'insert', path: '/a' }, { writes: ['/a'] }],
  ['str_replace_editor', { command: 'view', path: '/a' }, {}],
  ['read', { file_path: 'a' }, {}],
  ['bash', null, {}],
  ['write', { file_path: 7 }, {}],
])('describes %s %j', (tool, args, expected) =>
  expect(describeCall(tool, args, '/p')).toEqual({ tool, args, cwd: '/p', ...expected }),
)

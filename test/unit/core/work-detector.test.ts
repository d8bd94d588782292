import { expect, test } from 'vitest'
import { entryOf } from '../../../src/host/entries.ts'
import { WorkDetector } from '../../../src/mail/work-detector.ts'

/** Whether each call is work. Results pass through the adapter, as events of dsh. */
function classifyCalls(...calls) {
  const detector = new WorkDetector()
  return calls.map(({ tool, args = {}, output = 'ok', isError = false, chainId = 'chain' }, index) => {
    const callId = `call-${index}`
    const message = { role: 'tool', source: { callId }, isError, content: [{ type: 'text', text: output }] }
    const call = entryOf({ type: 'tool/call', data: { callId, name: tool, arguments: JSON.stringify(args) } })
    expect(detector.recordEntry(call, chainId)).toBe(false)
    return detector.recordEntry(entryOf({ type: 'tool/result', data: { message } }), chainId)
  })
}

const createShellCall = (command, output?, more = {}) => ({ tool: 'bash', args: { command, ...more }, output })

test.each([
  ['a failed call', { tool: 'no_such_tool', isError: true }],
  [
    'a command that the sandbox denied',
    createShellCall('touch /x', '[sandbox: file access denied under read-only mode]'),
  ],
  ['a missing command', createShellCall('nosuch', 'bash: nosuch: command not found\n[exit code: 127]')],
  ['a tool of this plugin', { tool: 'conversation_status' }],
  ["this plugin's CLI", createShellCall('dsh-huddle send api "thanks again"')],
  ['a wait', createShellCall('sleep 31')],
  ['a constant output', createShellCall('echo "waiting for api"')],
  ['a plan', { tool: 'todo_write', args: { todos: ['wait'] } }],
  ['a program without calls', { tool: 'run_code', args: { code: 'return 1' } }],
])('%s is not work', (_, call) => {
  expect(classifyCalls(call)).toEqual([false])
})

test.each([
  createShellCall('npm test', 'FAIL login\n[exit code: 1]'),
  createShellCall('echo port=1 > config'),
  createShellCall('sleep 1 && make'),
  createShellCall('cd dsh-huddle && make'),
])('$args.command is work', (call) => {
  expect(classifyCalls(call)).toEqual([true])
})

test('a repeat is not work, whatever its caption, key order, timing or distance', () => {
  expect(
    classifyCalls(
      createShellCall('npm test', 'passed in 12 ms', { description: 'Run tests' }),
      { tool: 'grep', args: { pattern: 'a', path: 'src' } },
      createShellCall('npm test', 'passed in 9 ms', { description: 'Run the tests again' }),
      { tool: 'grep', args: { path: 'src', pattern: 'a' } },
    ),
  ).toEqual([true, true, false, false])
})

test('new arguments, a new result and a new chain are each work', () => {
  expect(
    classifyCalls(
      { tool: 'edit', args: { new_string: 'retries = 1' } },
      createShellCall('npm test', 'FAIL login'),
      { tool: 'edit', args: { new_string: 'retries = 2' } },
      createShellCall('npm test', 'FAIL logout'),
      { ...createShellCall('npm test', 'FAIL logout'), chainId: 'other' },
    ),
  ).toEqual([true, true, true, true, true])
})

// What the tests of rules on the real host share.
import { textOf } from '../rig/index.ts'
import { call } from './support.ts'

export const BLOCKED = 'Blocked by a standing rule of this conversation: '

export const bash = (command) => call('bash', { command, description: 'Try it' })

export const resultsOf = ({ events }) =>
  events.filter(({ type }) => type === 'tool/result').map(({ data }) => textOf(data.message.content[0].content))

export function rulesOn(on) {
  /** The result of each of these calls, made in one step. */
  const step = async (session, calls) => resultsOf(await on.host.prompt(session, calls.join('\n')))
  return {
    step,
    run: async (session, command) => (await step(session, [bash(command)]))[0],
    add: (session, rule) => on.tool(session, 'conversation_rule', { action: 'add', ...rule }),
    delegate: (session, calls) =>
      on.host.callTool(session, 'subagent', { description: 'x', prompt: calls.join('\n'), run_in_background: false }),
    cwdOf: (session) => on.rows('SELECT cwd FROM conversations WHERE id = ?', session)[0].cwd,
    stored: (owner) => on.rows('SELECT * FROM rules WHERE owner = ? ORDER BY rowid', owner),
  }
}

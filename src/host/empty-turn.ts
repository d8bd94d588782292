// A turn without a model request. The host treats a session as blank, and reuses it, until it logs a `turn/start`.
import { randomUUID } from 'node:crypto'
import { MESSAGE_ID_PREFIX } from '../ports/host.ts'
import type { ChildAgent } from './children-dsh.ts'
import type { Agent, DshMessage } from './dsh.ts'
import { toDsh } from './entries.ts'

/** The host ends a turn at once if its first step has no messages, so the message that starts it is never logged. */
export async function runEmptyTurn(agent: Agent): Promise<void> {
  const id = MESSAGE_ID_PREFIX + randomUUID()
  const removeHook = agent.ctx.on(
    'agent/pre-step',
    ({ messages }: { messages: DshMessage[] }, next: () => unknown) =>
      messages.length === 1 && messages[0]?.id === id ? Promise.resolve({ kind: 'enter', messages: [] }) : next(),
    { prepend: true },
  )
  try {
    agent.followup(toDsh({ id, text: 'This conversation was created.', summary: 'Created' }, agent.session.header))
    await (agent as ChildAgent).whenIdle()
  } finally {
    removeHook()
  }
}

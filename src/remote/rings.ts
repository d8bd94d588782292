// A question carries the waits that lead to its asker, so the machine where a ring would close can see all of it.
import { conversationOf, findConversation } from '../directory/conversations.ts'
import { machineOf, sharing } from '../directory/machines.ts'
import { amend, type Envelope, isAwaited, isWaiting } from '../mail/messages.ts'
import { giveUp } from '../mail/outcomes.ts'
import { awaitedBy, explainRing, ringOf } from '../mail/waits.ts'
import type { Store } from '../store/store.ts'
import { MAX_WAITS, type Wait } from './frames.ts'
import { findShared, idThere, type Side } from './side.ts'

/** A wait that passes through conversations which are not shared is told as a direct one. */
export function waitOf({ store, machine }: Side, question: Envelope): Wait {
  if (!isAwaited(question) || !question.sender) return null
  const askers = store.column<string>(
    `SELECT sender FROM messages INDEXED BY messages_awaited WHERE waiter IS NOT NULL AND kind = 'question'
     UNION SELECT asker FROM remote_waits`,
  )
  const waits = askers.flatMap((asker) => awaitedBy(store, asker).map((target) => ({ asker, target })))
  const waitsFor = Map.groupBy(waits, ({ target }) => target)
  const isShared = sharing(store)
  const addressOf = (id: string) => {
    const conversation = conversationOf(store, id)
    if (conversation.kind === 'remote') return id
    return isShared(conversation) ? `${id}@${machine}` : undefined
  }
  const told: [string, string][] = []
  // Each that waits, and the nearest on the way to the asker that may be named.
  const reached = new Map([[question.sender, `${question.sender}@${machine}`]])
  for (const [target, nearest] of reached) {
    for (const { asker } of waitsFor.get(target) ?? []) {
      if (reached.has(asker)) continue
      const address = addressOf(asker)
      if (address) told.push([address, nearest])
      reached.set(asker, address ?? nearest)
    }
  }
  return told.slice(0, MAX_WAITS)
}

/** Inside a transaction: mirrors an asker's wait, and fails the question if two machines closed a ring at once. */
export function takeWait(side: Side, question: Envelope, wait: Wait): void {
  const { store } = side
  if (question.kind !== 'question' || !question.sender) return
  store.run('DELETE FROM remote_waits WHERE question = ?', question.id)
  const now = amend(store, question, { waiter: wait ? side.processes.self : null })
  for (const [from, to] of wait ?? []) {
    const [asker, target] = [from, to].map((address) =>
      machineOf(address) === side.machine ? findShared(store, idThere(address)) : findConversation(store, address),
    )
    // What our own conversations wait for, we know better.
    if (asker?.kind !== 'remote' || !target || (target.kind !== 'remote' && machineOf(to) !== side.machine)) continue
    store.run('INSERT OR IGNORE INTO remote_waits VALUES (?, ?, ?)', question.id, asker.id, target.id)
  }
  const ring = isAwaited(now) && ringOf(store, question.sender, question.target)
  if (!ring) return
  const cause = explainRing(ring.map((id) => handleElsewhere(store, side.machine, id)))
  giveUp(side, now, isWaiting(now) ? 'undeliverable' : 'failed', cause)
}

/** How a conversation may be named to another machine. */
export function handleElsewhere(store: Store, machine: string, id: string): string {
  const conversation = conversationOf(store, id)
  if (conversation.kind === 'remote') return conversation.handle
  return `${sharing(store)(conversation) ? conversation.handle : '(not shared)'}@${machine}`
}

// A sender that waits to hear what becomes of its message, and the rings that such waits could form.
import { conversationOf } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Store } from '../store/store.ts'
import { type Patience, startWait } from '../store/waiting.ts'
import type { Core } from './core.ts'
import { amend, type Envelope, envelopes, findEnvelope, type State } from './messages.ts'
import { tellSender } from './outcomes.ts'

/** The conversations whose answers this one is waiting for. */
export const awaitedBy = (store: Store, asker: string): string[] =>
  store.column(
    `SELECT target FROM messages INDEXED BY messages_awaited
     WHERE waiter IS NOT NULL AND sender = ?1 AND kind = 'question' AND state IN ('queued', 'delivered')
     UNION SELECT w.target FROM remote_waits w CROSS JOIN messages m ON m.id = w.question
     WHERE w.asker = ?1 AND m.waiter IS NOT NULL AND m.state IN ('queued', 'delivered')`,
    asker,
  )

/** The ring that a wait of `asker` for `target` closes, from the asker round to the asker. */
export function ringOf(store: Store, asker: string, target: string): string[] | undefined {
  const paths = new Map([[target, [asker, target]]])
  for (const [waiting, path] of paths) {
    for (const next of awaitedBy(store, waiting)) {
      if (!paths.has(next)) paths.set(next, [...path, next])
    }
  }
  return paths.get(asker)
}

export const explainRing = (handles: string[]): string =>
  `That question would close a ring of waits: ${handles.join(' → ')}. Answer with what you have, or say what you need in your answer.`

/** In the transaction that records the wait, so that two racing questions cannot both pass. */
export function refuseRing(store: Store, asker: string, target: string): void {
  const ring = ringOf(store, asker, target)
  if (ring) throw new HuddleError('deadlock', explainRing(ring.map((id) => conversationOf(store, id).handle)))
}

/** Resolves when `isOver` holds for the message, at the deadline, or on abort. */
export function waitUntil(
  { store }: Core,
  { id, sender }: Envelope,
  isOver: (message: Envelope) => boolean,
  patience: Patience,
): Promise<void> {
  const look = () => {
    const message = findEnvelope(store, id)
    return !message || isOver(message)
  }
  return waitFor(store, look, patience, sender)
}

/** Looks only when a process, another machine or the mail of `sender` changed. */
export function waitFor(
  store: Store,
  isOver: () => boolean,
  patience: Patience,
  sender?: string | null,
): Promise<void> {
  const look = () => {
    if (isOver()) end()
  }
  const { ended, end } = startWait(patience, () => [
    store.on('outbox', (key) => key === sender && look()),
    store.on('processes', look),
    store.on('machines', look),
  ])
  if (patience.signal.aborted) end()
  else contain('look at a message', look)
  return ended
}

/**
 * `heard` is the state that the sender was told of. If the message is in another by now, word of that goes to the
 * sender as a message, so nobody needs to wait for this write. With `withdraw`, one that is still queued is taken back.
 */
export function endWait(core: Core, id: string, heard: State | undefined, { withdraw = false } = {}): void {
  const { store } = core
  contain('end a wait', () =>
    store.record(() => {
      const message = findEnvelope(store, id)
      if (!message?.waiter) return
      const unattended = amend(store, message, { waiter: null })
      if (withdraw && message.state === 'queued')
        amend(store, message, { state: 'withdrawn', reason: 'Its asker was stopped.' })
      else if (message.state !== heard) tellSender(core, unattended)
    }),
  )
}

/** Ends the waits of processes that are gone, and those that this one left behind before a reload. */
export async function endOrphanedWaits(core: Core, { includingOwn }: { includingOwn: boolean }): Promise<void> {
  const orphans = () =>
    envelopes(
      core.store,
      'waiter IS NOT NULL AND (waiter = ? OR waiter NOT IN (SELECT id FROM processes))',
      includingOwn ? core.processes.self : '',
    )
  if (orphans().length === 0) return
  await core.store.record(() => {
    for (const message of orphans()) tellSender(core, amend(core.store, message, { waiter: null }), 'result')
  })
}

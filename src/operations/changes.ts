// Following the store's announcements from outside the process: what changed after a cursor, or a wait for it.

import { setImmediate as yieldTurn } from 'node:timers/promises'
import { getChangeSeq } from '../mail/event-order.ts'
import type { Store } from '../store/store.ts'
import type { Topic } from '../store/topics.ts'
import { startWait } from '../store/waiting.ts'
import type { Huddle } from './huddle.ts'

const FOLLOWED: Topic[] = [
  'inbox',
  'outbox',
  'conversation',
  'relations',
  'chain',
  'work',
  'rules',
  'watches',
  'sidecars',
]
/** Past this it is cheaper to look at everything again. */
const MAX_CHANGES = 200
/** Well within the minute after which proxies drop a silent request. */
const PATIENCE_MS = 25_000

/** Undefined when anything may have changed: too much has, or the cursor is not from this store. */
export function changesAfter(store: Store, cursor: number | undefined): { topic: Topic; key: string }[] | undefined {
  if (cursor === undefined || cursor > getChangeSeq(store)) return undefined
  const changes = store.all<{ topic: Topic; key: string }>(
    `SELECT topic, key FROM changes WHERE seq > ? LIMIT ${MAX_CHANGES + 1}`,
    cursor,
  )
  return changes.length > MAX_CHANGES ? undefined : changes
}

/** Resolves once something has changed after the cursor, when patience runs out, or on abort. */
export async function nextChange(
  { store, closing }: Huddle,
  cursor: number | undefined,
  left: AbortSignal,
): Promise<void> {
  const signal = AbortSignal.any([closing, left])
  if (cursor !== getChangeSeq(store) || signal.aborted) return
  const patience = { deadline: Date.now() + PATIENCE_MS, signal }
  await startWait(patience, (end) => FOLLOWED.map((topic) => store.on(topic, end))).ended
  // What one event sets off in several transactions is then reported together.
  await yieldTurn()
}

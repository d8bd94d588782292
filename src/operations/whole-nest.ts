// The whole nest with every conversation that could join it, and changing it by id.

import { setImmediate as yieldTurn } from 'node:timers/promises'
import { type Conversation, findConversation, labelOf, SELECT_CONVERSATIONS } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import { getChangeSeq } from '../mail/event-order.ts'
import { readMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text.ts'
import { changesAfter } from './changes.ts'
import type { Huddle } from './huddle.ts'

/** Small enough that a batch never holds the event loop for long. */
const BATCH = 500

/** Each child's parents, in the order in which they were added. */
export function parentsByChild(store: Store): Record<string, string[]> {
  const rows = store.all<{ child: string; parents: string }>(
    'SELECT child, json_group_array(parent ORDER BY rowid) AS parents FROM nest GROUP BY child',
  )
  return Object.fromEntries(rows.map(({ child, parents }) => [child, JSON.parse(parents)]))
}

export const nestUpdatedAt = (store: Store): number | null => Number(readMeta(store, 'nestUpdatedAt')) || null

/** Those that can be addressed, and any archived or deleted one that still has a relation. */
export async function everyConversation({ store, indexer }: Huddle): Promise<Conversation[]> {
  await indexer.ready()
  const all: Conversation[] = []
  const last = store.value<number>('SELECT max(rowid) FROM conversations') ?? 0
  for (let from = 0; from < last; from += BATCH) {
    if (from > 0) await yieldTurn()
    all.push(
      ...store.all<Conversation>(
        `${SELECT_CONVERSATIONS} WHERE c.rowid > ?1 AND c.rowid <= ?1 + ${BATCH}
         AND (c.visible OR c.id IN (SELECT child FROM nest) OR c.id IN (SELECT parent FROM nest))`,
        from,
      ),
    )
  }
  return all
}

/** Only the conversations that changed after the cursor, where that can be told. */
export async function nestAfter(huddle: Huddle, after: number | undefined) {
  const { store } = huddle
  const cursor = getChangeSeq(store)
  const changes = changesAfter(store, after)?.filter(({ topic }) => topic === 'conversation' || topic === 'relations')
  const isRedrawn = changes?.some(({ topic }) => topic === 'relations') ?? true
  return {
    cursor,
    whole: !changes,
    parents: isRedrawn ? parentsByChild(store) : undefined,
    conversations:
      changes?.flatMap(({ key }) => findConversation(store, key) ?? []) ?? (await everyConversation(huddle)),
  }
}

/** An id that matches nothing may be newer than the index. */
export async function byId({ store, indexer }: Huddle, id: string): Promise<Conversation> {
  if (!findConversation(store, id)) await indexer.reconcile()
  const found = findConversation(store, id)
  if (!found) throw new HuddleError('not-found', `No conversation has the id "${clip(id, 80)}". List them to see ids.`)
  if (found.gone) throw new HuddleError('refused', `${labelOf(found)} no longer exists. Choose another conversation.`)
  return found
}

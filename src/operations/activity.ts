// Who is talking to whom: the related conversations, the chains of work, and their messages.
import {
  type Conversation,
  conversationOf,
  findConversation,
  SELECT_CONVERSATIONS,
} from '../directory/conversations.ts'
import { type ChainRecord, findChain, listChainsWithDescendants } from '../mail/chains.ts'
import { type Envelope, envelopes } from '../mail/messages.ts'
import { RUNNING_WORK } from '../mail/running-work.ts'
import type { Store } from '../store/store.ts'

/** More than this is no longer a picture. */
const MAX_PICTURED = 24

export type Tie = { from: string; to: string; kind: 'waits' | 'held' | 'task' | 'nest' | 'spawned' | 'link' }

/** Left alone, SQLite would read the month's finished messages too. */
const OPEN_MAIL = 'messages INDEXED BY messages_open_by_target WHERE open'

/** Every kind of tie, those that matter most first. */
const TIES = `
  SELECT sender AS "from", target AS "to", iif(state = 'held', 'held', iif(kind = 'question', 'waits', 'task')) AS kind,
    0 AS rank FROM ${OPEN_MAIL} AND sender IS NOT NULL AND (state = 'held' OR kind IN ('question', 'task'))
  UNION SELECT parent, child, 'nest', 1 FROM nest
  UNION SELECT spawnedBy, id, 'spawned', 2 FROM conversations WHERE spawnedBy IS NOT NULL
  UNION SELECT owner, peer, 'link', 3 FROM links`

/** The related conversations with most going on, and the ties among them. */
export function picture(store: Store): { conversations: Conversation[]; ties: Tie[]; more: number } {
  const pictured = store.all<{ id: string; total: number }>(
    `WITH ties AS MATERIALIZED (
       SELECT ties.* FROM (${TIES}) ties
       JOIN conversations a ON a.id = "from" AND a.visible JOIN conversations b ON b.id = "to" AND b.visible),
     ends AS (SELECT "from" AS id, rank FROM ties UNION ALL SELECT "to", rank FROM ties)
     SELECT id, count(*) OVER () AS total FROM ends JOIN conversations c USING (id) LEFT JOIN holds h ON h.session = id
     GROUP BY id ORDER BY h.approvalSince IS NULL, min(rank) > 0, h.running IS NOT 1, c.activeAt DESC
     LIMIT ${MAX_PICTURED}`,
  )
  const ids = JSON.stringify(pictured.map(({ id }) => id))
  const among = 'IN (SELECT value FROM json_each(?1))'
  return {
    conversations: store.all(`${SELECT_CONVERSATIONS} WHERE c.id ${among} ORDER BY c.rowid`, ids),
    ties: store.all(
      `SELECT "from", "to", kind FROM (${TIES}) WHERE "from" ${among} AND "to" ${among} ORDER BY rank, kind`,
      ids,
    ),
    more: (pictured[0]?.total ?? 0) - pictured.length,
  }
}

export interface ChainSummary extends ChainRecord {
  began: Conversation | undefined
  /** The idle hops behind its latest message. */
  hops: number
  messages: number
  held: number
  /** The held messages that resuming would release: the others need their pair allowed. */
  resumable: number
  /** A turn or a background job runs for it, or it has waking mail on the way. */
  active: boolean
}

/** The chains that hold messages, then those with the latest messages. */
export function latestChains(store: Store, limit: number): { chains: ChainSummary[]; more: boolean } {
  const ids = new Set([
    ...store.column<string>(`SELECT DISTINCT chain FROM ${OPEN_MAIL} AND state = 'held' AND chain NOT NULL`),
    ...store.column<string>(
      'SELECT DISTINCT chain FROM messages NOT INDEXED WHERE chain NOT NULL ORDER BY seq DESC LIMIT ?',
      limit + 1,
    ),
  ])
  const chains = [...ids].slice(0, limit).flatMap((id) => findChain(store, id) ?? [])
  return { chains: chains.map((chain) => summarise(store, chain)), more: ids.size > limit }
}

function summarise(store: Store, chain: ChainRecord): ChainSummary {
  const { busy, ...counts } = store.get(
    `SELECT count(*) AS messages, count(*) FILTER (WHERE state = 'held') AS held,
       count(*) FILTER (WHERE state = 'held' AND reason != 'permissions') AS resumable,
       count(*) FILTER (WHERE open AND state != 'held' AND mode != 'quiet') OR EXISTS (
         SELECT 1 FROM ${RUNNING_WORK} WHERE chain IN (SELECT value FROM json_each(?2))) AS busy,
       (SELECT hops FROM messages WHERE chain = ?1 ORDER BY seq DESC LIMIT 1) AS hops
     FROM messages WHERE chain = ?1`,
    chain.id,
    JSON.stringify(listChainsWithDescendants(store, [chain.id])),
  ) as Pick<ChainSummary, 'messages' | 'held' | 'resumable' | 'hops'> & { busy: number }
  const began = findConversation(store, chain.origin)
  return { ...chain, ...counts, began, active: busy > 0 }
}

/** A chain's latest messages, oldest first. Briefings and the like belong to no chain. */
export const messagesOf = (store: Store, chain: string | null, limit: number): Envelope[] =>
  envelopes(store, "chain IS nullif(?, '') ORDER BY seq DESC LIMIT ?", chain ?? '', limit).reverse()

/** Held messages of one kind that one action releases: a pair's in one chain, or in any if it needs allowing. */
export interface HeldGroup {
  sender: Conversation | undefined
  target: Conversation
  reason: string
  chain: string | null
  count: number
  /** The id of the first. */
  first: string
}

/** Everything that is held, or what concerns one conversation: from it, to it, or in work that began in it. */
export function heldGroups(store: Store, concerning?: string): HeldGroup[] {
  return store
    .all<Omit<HeldGroup, 'sender' | 'target'> & { sender: string | null; target: string }>(
      `SELECT sender, target, reason, chain, count(*) AS count, id AS first, min(seq) AS seq
       FROM ${OPEN_MAIL} AND state = 'held'
         AND (?1 IS NULL OR ?1 IN (sender, target, (SELECT origin FROM chains WHERE chains.id = chain)))
       GROUP BY sender, target, reason, iif(reason = 'permissions', NULL, chain) ORDER BY seq`,
      concerning ?? null,
    )
    .map((group) => ({
      ...group,
      sender: group.sender ? conversationOf(store, group.sender) : undefined,
      target: conversationOf(store, group.target),
    }))
}

// A conversation's colleagues as the page needs them: whom it could talk to, and whom it is asking right now.
import {
  type Conversation,
  conversationOf,
  findConversation,
  SELECT_CONVERSATIONS,
} from '../directory/conversations.ts'
import { relativesOf } from '../directory/relations.ts'
import { identify } from '../directory/resolver.ts'
import { HuddleError } from '../errors.ts'
import { envelopes, type Message, messageOf } from '../mail/messages.ts'
import type { Store } from '../store/store.ts'
import { nameKey } from '../text.ts'
import type { Huddle } from './huddle.ts'
import { find } from './list.ts'

const OFFERED = 8

export const withHandle = (store: Store, handle: string): Conversation | undefined =>
  store.get(`${SELECT_CONVERSATIONS} WHERE c.handle = ?`, handle)

/** Those whose title or handle fits the query: its relatives, and the rest with its own workspace first. */
export async function colleaguesOf(huddle: Huddle, id: string, query: string) {
  const { store } = huddle
  const relatives = relativesOf(store, id)
  const fits = ({ title, handle }: Conversation) => nameKey(`${title} ${handle}`).includes(nameKey(query))
  const related = [...relatives]
    .map((other) => conversationOf(store, other))
    .filter((other) => other.visible && fits(other))
    .sort((one, other) => other.activeAt - one.activeAt)
  const others = new Map<string, Conversation>()
  for (const cwd of [findConversation(store, id)?.cwd, undefined]) {
    const { found } = await find(huddle, { query, cwd, order: 'open-first', limit: OFFERED + related.length + 1 })
    for (const other of found) if (other.id !== id && !relatives.has(other.id)) others.set(other.id, other)
  }
  return { related: related.slice(0, OFFERED), others: [...others.values()].slice(0, OFFERED) }
}

/**
 * The questions of one running call. The store does not know calls, so they are told apart by when the call began,
 * how its question opens and whom it names.
 */
export function askedSince(
  store: Store,
  asker: string,
  { since, opening, names }: { since: number; opening: string; names: string[] },
): Message[] {
  const self = findConversation(store, asker)
  if (!self) return []
  const named = new Set(names.map((name) => idOf(store, self, name)))
  const isWholeTeam = names.length === 0 || names.some((name) => name.trim() === '*')
  // An answered question keeps its waiter until the call has returned.
  const unfinished = `SELECT seq FROM messages INDEXED BY messages_awaited WHERE waiter IS NOT NULL AND sender = ?1
    UNION SELECT seq FROM messages INDEXED BY messages_open_by_sender WHERE open AND sender = ?1`
  return envelopes(store, `seq IN (${unfinished}) AND kind = 'question' AND createdAt >= ?2 ORDER BY seq`, asker, since)
    .filter(({ target }) => isWholeTeam || named.has(target))
    .map(({ id }) => messageOf(store, id))
    .filter(({ body }) => body.startsWith(opening))
}

function idOf(store: Store, self: Conversation, name: string): string | undefined {
  try {
    return identify(store, self, name).id
  } catch (error) {
    if (error instanceof HuddleError && error.code !== 'store') return undefined
    throw error
  }
}

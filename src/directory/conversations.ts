// The index of conversations: who exists, and what each is doing.
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { freshHandle } from './handles.ts'

type Status = 'running' | 'idle' | 'inactive'

export interface Conversation {
  id: string
  /** `local` is a session of this machine, `outside` a shell or MCP client, `remote` on another machine. */
  kind: 'local' | 'outside' | 'remote'
  handle: string
  title: string
  cwd: string
  blank: 0 | 1
  archived: 0 | 1
  /** The host no longer stores it. */
  gone: 0 | 1
  /** Whether it can be listed and addressed. */
  visible: 0 | 1
  spawnedBy: string | null
  /** As JSON: the model that a spawned conversation starts with. */
  spawnModel: string | null
  createdAt: number
  activeAt: number
  /** The chain and hop count of its latest turn. */
  chain: string | null
  hops: number
  /** The time and the change sequence of the user's latest Stop. */
  stoppedAt: number | null
  stopSeq: number
  /** It has been compacted, and not yet reminded of its colleagues. */
  compacted: 0 | 1
  status: Status
  approvalSince: number | null
}

export type Facts = Partial<Omit<Conversation, 'id' | 'visible' | 'status' | 'approvalSince'>>

/** Conversations as `c`, ready for a WHERE clause. */
export const SELECT_CONVERSATIONS = `
  SELECT c.*, h.approvalSince, CASE h.running WHEN 1 THEN 'running' WHEN 0 THEN 'idle' ELSE 'inactive' END AS status
  FROM conversations c LEFT JOIN holds h ON h.session = c.id`

export const findConversation = (store: Store, id: string): Conversation | undefined =>
  store.get(`${SELECT_CONVERSATIONS} WHERE c.id = ?`, id)

/** For an id that came from the store: a conversation's row is never removed. */
export function conversationOf(store: Store, id: string): Conversation {
  const found = findConversation(store, id)
  if (!found) throw new HuddleError('not-found', `No conversation has the id ${id}.`)
  return found
}

export const isRemote = (store: Store, id: string): boolean => findConversation(store, id)?.kind === 'remote'

/** How a conversation is named to people and in errors. */
export const labelOf = ({ handle, title }: Conversation): string => (title ? `${handle} "${clip(title, 60)}"` : handle)

/** Why it cannot be addressed, as the end of a sentence. */
export function whyHidden(conversation: Conversation): string {
  if (conversation.archived) return 'is archived'
  return conversation.gone ? 'no longer exists' : 'has not started yet'
}

/** Inside a transaction: adds a conversation that is new to us, with a handle, and records the facts given. */
export function remember(store: Store, id: string, facts: Facts): void {
  const added =
    !store.get('SELECT 1 FROM conversations WHERE id = ?', id) &&
    store.run(
      "INSERT INTO conversations (id, kind, handle, createdAt, activeAt) VALUES (?1, 'local', ?2, ?3, ?3)",
      id,
      facts.handle ?? freshHandle(store),
      facts.createdAt ?? Date.now(),
    )
  if (added) store.announce('conversation', id)
  update(store, id, facts)
}

/** Inside a transaction. Does nothing for an unknown id, such as a subagent's. */
export function update(store: Store, id: string, facts: Facts): void {
  const all = { ...facts, titleKey: facts.title === undefined ? undefined : nameKey(facts.title) }
  const given = Object.entries(all).filter((fact): fact is [string, string | number | null] => fact[1] !== undefined)
  if (given.length === 0) return
  const columns = `(${given.map(([column]) => column).join()})`
  const slots = `(${given.map((_, index) => `?${index + 2}`).join()})`
  const sql = `UPDATE conversations SET ${columns} = ${slots} WHERE id = ?1 AND ${columns} IS NOT ${slots}`
  if (store.run(sql, id, ...given.map(([, value]) => value)) === 0) return
  store.announce('conversation', id)
  // Mail that waits for it can no longer be delivered.
  if (facts.archived || facts.gone) store.announce('inbox', id)
}

// Links: the nickname and note that one conversation gives another. Recorded one way, usable both ways.
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { type Conversation, conversationOf } from './conversations.ts'
import { bearerOf } from './handles.ts'

export interface Link {
  owner: string
  peer: string
  name: string
  note: string
  createdAt: number
}

export const MAX_NAME = 200
const MAX_NOTE = 2000

export const linkOf = (store: Store, owner: string, peer: string): Link | undefined =>
  store.get('SELECT * FROM links WHERE owner = ? AND peer = ?', owner, peer)

export const linksFrom = (store: Store, owner: string): Link[] =>
  store.all('SELECT * FROM links WHERE owner = ? ORDER BY rowid', owner)

export const linksTo = (store: Store, peer: string): Link[] =>
  store.all('SELECT * FROM links WHERE peer = ? ORDER BY rowid', peer)

export const areLinked = (store: Store, one: string, other: string): boolean =>
  Boolean(linkOf(store, one, other) ?? linkOf(store, other, one))

/** Refuses a nickname that `owner` could not use for `peer`, who may not exist yet. */
export function checkNickname(store: Store, owner: string, name: string, peer?: Conversation): void {
  if (name.length > MAX_NAME) throw new HuddleError('limit', `A nickname has at most ${MAX_NAME} characters.`)
  const key = nameKey(name)
  if (!key) throw new HuddleError('invalid', 'A nickname needs a visible character other than a leading @.')
  if ((bearerOf(store, key) ?? peer?.id) !== peer?.id) {
    throw new HuddleError('invalid', `"${key}" is another conversation's handle. Choose another nickname.`)
  }
  const named = store.value<string>('SELECT peer FROM links WHERE nameKey = ? AND owner = ?', key, owner)
  if (named && named !== peer?.id) {
    const { handle } = conversationOf(store, named)
    throw new HuddleError(
      'invalid',
      `You already call ${handle} "${clip(name, 60)}". Choose another nickname, or unlink it first.`,
    )
  }
}

/** Inside a transaction. Linking again renames, and keeps the note unless one is given. */
export function link(store: Store, owner: string, peer: Conversation, given: { name?: string; note?: string }): Link {
  const name = given.name?.trim() || peer.handle
  checkNickname(store, owner, name, peer)
  if ((given.note?.length ?? 0) > MAX_NOTE) throw new HuddleError('limit', `A note has at most ${MAX_NOTE} characters.`)
  const known = linkOf(store, owner, peer.id)
  const made = {
    owner,
    peer: peer.id,
    name,
    note: given.note ?? known?.note ?? '',
    createdAt: known?.createdAt ?? Date.now(),
  }
  store.run(
    `INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6)
     ON CONFLICT (owner, peer) DO UPDATE SET name = ?3, nameKey = ?4, note = ?5`,
    ...[owner, peer.id, name, nameKey(name), made.note, made.createdAt],
  )
  for (const id of [owner, peer.id]) store.announce('relations', id)
  return made
}

/** Inside a transaction. */
export function unlink(store: Store, owner: string, peer: string): void {
  store.run('DELETE FROM links WHERE owner = ? AND peer = ?', owner, peer)
  for (const id of [owner, peer]) store.announce('relations', id)
}

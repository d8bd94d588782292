// Giving a conversation its old handle back. Everything here runs inside a transaction.
import { conversationOf, type Facts, findConversation, remember, update } from '../directory/conversations.ts'
import { bearerOf, freshHandle } from '../directory/handles.ts'
import { MACHINE_NAME, machineOf } from '../directory/machines.ts'
import { relativesOf } from '../directory/relations.ts'
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { nameKey } from '../text.ts'
import type { Holdings } from './holdings.ts'
import { wasImported } from './ledger.ts'

/** A handle goes into the header of every message, so it has no room for brackets or spaces. */
const USABLE = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u

export const handleItem = (id: string, handle: string): string => `${id} ${nameKey(handle)}`

/** The host's listing fills in the rest, or finds that it no longer exists. */
export function introduce(store: Store, id: string, facts: Facts = {}): void {
  if (!findConversation(store, id)) remember(store, id, { ...facts, createdAt: 0 })
}

/** Returns whether anything changed. Whatever the conversation was called meanwhile still finds it. */
export function adoptHandle(store: Store, given: Holdings['handles'][number]): boolean {
  const { id, title, kind } = given
  const handle = nameKey(given.handle)
  const isNew = bearerOf(store, handle) !== id
  if (isNew) {
    if (!USABLE.test(kind === 'remote' ? handle.replace('@', '') : handle))
      throw new HuddleError('invalid', 'A handle has only letters, digits, ".", "_" and "-".')
    // It becomes part of a subject, and one that the server cannot take would end every connection.
    if (kind === 'remote' && !(id.includes('@') && MACHINE_NAME.test(machineOf(id))))
      throw new HuddleError('invalid', 'The id of a conversation elsewhere ends with @ and the name of its machine.')
    vacate(store, handle)
    introduce(store, id, { handle, title, kind })
    const { handle: current } = conversationOf(store, id)
    if (current !== handle) rename(store, id, current, handle)
  }
  for (const alias of (given.aliases ?? []).map(nameKey)) if (!bearerOf(store, alias)) addAlias(store, id, alias)
  return isNew
}

const addAlias = (store: Store, id: string, alias: string) => store.run('INSERT INTO aliases VALUES (?, ?)', alias, id)

function rename(store: Store, id: string, current: string, handle: string): void {
  // Of two imported handles, the first stays in front.
  if (wasImported(store, 'handle', handleItem(id, current))) return void addAlias(store, id, handle)
  update(store, id, { handle })
  addAlias(store, id, current)
  store.run('UPDATE OR IGNORE links SET name = ?1, nameKey = ?1 WHERE peer = ?2 AND nameKey = ?3', handle, id, current)
}

/** A handle that we gave to another conversation is taken back only if nobody has had a use for it. */
function vacate(store: Store, handle: string): void {
  const bearer = bearerOf(store, handle)
  if (!bearer) return
  const isUsed =
    conversationOf(store, bearer).handle !== handle ||
    wasImported(store, 'handle', handleItem(bearer, handle)) ||
    relativesOf(store, bearer).size > 0 ||
    store.get('SELECT 1 FROM messages WHERE ?1 IN (sender, target) LIMIT 1', bearer)
  if (isUsed) throw new HuddleError('refused', `It is in use for ${bearer}.`)
  update(store, bearer, { handle: freshHandle(store) })
}

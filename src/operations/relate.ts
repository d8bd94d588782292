// What only the person may do: nest conversations, and allow a narrower one to write to a wider one.
import { type Conversation, labelOf } from '../directory/conversations.ts'
import { addChild, parentsOf, removeChild } from '../directory/nest.ts'
import { HuddleError } from '../errors.ts'
import { allow, revoke } from '../mail/consent.ts'
import { releasePair } from '../mail/release.ts'
import type { PermissionMode } from '../ports/log.ts'
import { intersectPermissions, type Permissions, toPermissionMode } from '../ports/permissions.ts'
import type { Store } from '../store/store.ts'
import type { Huddle } from './huddle.ts'

/** Its true permissions, from its log. Null where this process cannot read one. */
export async function sandboxOf({ host }: Huddle, { id, kind, gone }: Conversation): Promise<PermissionMode | null> {
  if (kind !== 'local' || gone || host.role === 'shell') return null
  const session = host.session(id)
  return session ? toPermissionMode(session.getPermissions()) : (await host.log(id)).sandbox
}

/** Returns whether the relation is new. Nesting again allows the gap in permissions as it now stands. */
export async function nest(huddle: Huddle, parent: Conversation, child: Conversation): Promise<boolean> {
  return huddle.store.write(await nesting(huddle, parent, child))
}

/** Returns whether there was such a relation. Takes ids, since either conversation may be gone. */
export const unnest = (store: Store, parent: string, child: string): Promise<boolean> =>
  store.write(() => separate(store, parent, child))

/** Replaces a child's parents, all or nothing. A parent that stays keeps the gap that was allowed. */
export async function setParents(huddle: Huddle, child: Conversation, parents: Conversation[]): Promise<void> {
  const { store } = huddle
  const isAmong = (others: Conversation[], { id }: Conversation) => others.some((other) => other.id === id)
  const before = parentsOf(store, child.id)
  const added = parents.filter((parent) => !isAmong(before, parent))
  const additions = await Promise.all(added.map((parent) => nesting(huddle, parent, child)))
  await store.write(() => {
    for (const parent of parentsOf(store, child.id)) if (!isAmong(parents, parent)) separate(store, parent.id, child.id)
    for (const add of additions) add()
  })
}

/** Reads the permissions of both, and returns the work that nests them inside a transaction. */
async function nesting(huddle: Huddle, parent: Conversation, child: Conversation): Promise<() => boolean> {
  const { store } = huddle
  if (child.kind === 'outside')
    throw new HuddleError('refused', `${labelOf(child)} is outside dsh and cannot be nested.`)
  const [parentMode, childMode] = await Promise.all([sandboxOf(huddle, parent), sandboxOf(huddle, child)])
  return () => {
    const added = addChild(store, parent, child)
    allow(store, { sender: parent.id, target: child.id, basis: 'nest', senderMode: parentMode, targetMode: childMode })
    allow(store, { sender: child.id, target: parent.id, basis: 'nest', senderMode: childMode, targetMode: parentMode })
    releasePair(store, parent.id, child.id)
    releasePair(store, child.id, parent.id)
    return added
  }
}

function separate(store: Store, parent: string, child: string): boolean {
  const removed = removeChild(store, parent, child)
  if (removed) revoke(store, parent, child, 'nest')
  return removed
}

/** Returns how many held messages that released. */
export async function allowPair(huddle: Huddle, sender: Conversation, target: Conversation): Promise<number> {
  const { store } = huddle
  const [senderMode, targetMode] = await Promise.all([sandboxOf(huddle, sender), sandboxOf(huddle, target)])
  return store.write(() => {
    // A waiting message may have been written with less than its sender has now.
    const written = store.column<Permissions>(
      `SELECT DISTINCT sandbox FROM messages
       WHERE open AND sender = ? AND target = ? AND state != 'delivered' AND sandbox IS NOT NULL`,
      sender.id,
      target.id,
    )
    const known = senderMode ? [senderMode, ...written] : written
    const narrowest = known.length > 0 ? toPermissionMode(intersectPermissions(...known.map(toPermissionMode))) : null
    allow(store, { sender: sender.id, target: target.id, basis: 'person', senderMode: narrowest, targetMode })
    return releasePair(store, sender.id, target.id)
  })
}

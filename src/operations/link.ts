// Linking and unlinking, by request or on first contact.
import { type Conversation, labelOf } from '../directory/conversations.ts'
import { areLinked, link, linkOf, unlink } from '../directory/links.ts'
import { areRelated } from '../directory/relations.ts'
import { identify } from '../directory/resolver.ts'
import { HuddleError } from '../errors.ts'
import { revoke } from '../mail/consent.ts'
import { brief } from '../mail/notices.ts'
import type { Store } from '../store/store.ts'
import { type Caller, lookUp } from './caller.ts'
import type { Huddle } from './huddle.ts'

export async function linkTo(huddle: Huddle, caller: Caller, request: { target: string; name: string; note?: string }) {
  const peer = await lookUp(huddle, caller, request.target)
  const { name, note } = await huddle.store.write(() => {
    brief(huddle, peer, caller.self)
    return link(huddle.store, caller.self.id, peer, request)
  })
  return { ok: true, name, handle: peer.handle, sessionId: peer.id, note, live: peer.status !== 'inactive' }
}

export async function unlinkFrom(huddle: Huddle, caller: Caller, request: { target: string }) {
  const { store } = huddle
  const peer = await lookUp(huddle, caller, request.target, identify)
  return store.write(() => {
    const own = linkOf(store, caller.self.id, peer.id)
    if (!own)
      throw new HuddleError('not-found', `You have no link to ${labelOf(peer)}. conversation_list shows your links.`)
    removeLink(store, caller.self.id, peer.id)
    return { ok: true, removed: own.name }
  })
}

/** Inside a transaction. The imported grant ends even if the peer links back, or the peer could keep it by doing so. */
export function removeLink(store: Store, ownerId: string, peerId: string): void {
  unlink(store, ownerId, peerId)
  revoke(store, ownerId, peerId, 'import')
}

function assertContactAllowed({ store, settings }: Huddle, { self, isPerson }: Caller, peer: Conversation): void {
  if (settings.autoLink || isPerson || areRelated(store, self.id, peer.id)) return
  const remedy =
    self.kind === 'outside'
      ? `autoLink is off, so ask it to call conversation_link with target "${self.handle}"`
      : `Call conversation_link with target "${peer.handle}" first`
  throw new HuddleError('refused', `You have no link to ${labelOf(peer)}. ${remedy}.`)
}

/**
 * Inside a transaction, before any message, question or task: applies `autoLink`, then links and briefs a pair that has
 * not met. A reply makes no link. Returns whether it linked.
 */
export function makeContact(huddle: Huddle, caller: Caller, peer: Conversation, name?: string): boolean {
  const { self } = caller
  assertContactAllowed(huddle, caller, peer)
  if (areLinked(huddle.store, self.id, peer.id)) return false
  brief(huddle, peer, self)
  if (!huddle.settings.autoLink) return false
  link(huddle.store, self.id, peer, { name })
  return true
}

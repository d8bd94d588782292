// One conversation's place in the huddle, for the person.
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import { linksFrom, linksTo } from '../directory/links.ts'
import { childrenOf, parentsOf } from '../directory/nest.ts'
import { explainHold } from '../mail/holding.ts'
import { envelopes, messageOf } from '../mail/messages.ts'
import { clip } from '../text.ts'
import type { Huddle } from './huddle.ts'

const HELD_SHOWN = 20

export function overview(huddle: Huddle, self: Conversation) {
  const { store } = huddle
  const held = envelopes(
    store,
    "open AND state = 'held' AND (?1 IN (sender, target) OR (SELECT origin FROM chains WHERE id = chain) = ?1) ORDER BY +seq",
    self.id,
  )
  return {
    self,
    links: linksFrom(store, self.id).map(({ peer, name, note }) => ({ name, note, peer: conversationOf(store, peer) })),
    linkedBy: linksTo(store, self.id).map(({ owner }) => conversationOf(store, owner)),
    parents: parentsOf(store, self.id),
    children: childrenOf(store, self.id),
    heldCount: held.length,
    held: held.slice(0, HELD_SHOWN).map((message) => ({
      message,
      sender: message.sender ? conversationOf(store, message.sender) : undefined,
      target: conversationOf(store, message.target),
      excerpt: clip(messageOf(store, message.id).body.slice(0, 1000), 80),
      why: explainHold(huddle, message),
    })),
  }
}

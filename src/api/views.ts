// The store's rows, as the page shows them.
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import type { Envelope } from '../mail/messages.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text.ts'
import type { Logged, Peer } from './protocol.ts'

const EXCERPT = 160

function stateOf({ gone, archived, visible, approvalSince, status }: Conversation): Peer['state'] {
  if (gone) return 'deleted'
  if (archived) return 'archived'
  if (!visible) return 'blank'
  return approvalSince === null ? status : 'approval'
}

export function peerOf(conversation: Conversation): Peer {
  const { id, kind, handle, title, cwd, createdAt } = conversation
  // All outside callers have one title, so their handles name them.
  return { id, kind, handle, title: kind === 'outside' ? '' : title, cwd, createdAt, state: stateOf(conversation) }
}

export const peerOrNull = (conversation?: Conversation): Peer | null => (conversation ? peerOf(conversation) : null)

export const peerWithId = (store: Store, id: string): Peer => peerOf(conversationOf(store, id))

export const excerptOf = (store: Store, id: string): string =>
  clip(store.value(`SELECT substr(body, 1, ${EXCERPT * 4}) FROM messages WHERE id = ?`, id) ?? '', EXCERPT)

export function loggedOf(store: Store, { id, kind, state, reason, sender, target, createdAt }: Envelope): Logged {
  return {
    ...{ id, kind, state, reason, createdAt },
    sender: sender ? peerWithId(store, sender) : null,
    target: peerWithId(store, target),
    excerpt: excerptOf(store, id),
  }
}

// Grants as the user sees them: listing and revoking them, and rejecting the messages that wait for one.
import { type Conversation, conversationOf, labelOf } from '../directory/conversations.ts'
import { linkOf } from '../directory/links.ts'
import { HuddleError } from '../errors.ts'
import type { Allowance } from '../mail/consent.ts'
import { envelopes, isSent } from '../mail/messages.ts'
import { giveUp } from '../mail/outcomes.ts'
import { exceedsPermissions } from '../ports/permissions.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import type { Huddle } from './huddle.ts'

export interface SenderGrants {
  sender: Conversation
  grants: Allowance[]
}

/** By sender. Nesting and importing also store a grant between equals, which permits nothing and is omitted. */
export function listGrants({ store, host }: Huddle, target: Conversation): SenderGrants[] {
  const targetPermissions = host.session(target.id)?.getPermissions()
  const permitsEscalation = ({ basis, senderMode, targetMode }: Allowance) =>
    basis === 'person' ||
    !senderMode ||
    !targetMode ||
    exceedsPermissions(targetMode, senderMode) ||
    (targetPermissions?.endsWith('+unsandboxed') ?? false)
  const grants = store.all<Allowance>('SELECT * FROM allowances WHERE target = ?', target.id).filter(permitsEscalation)
  return [...Map.groupBy(grants, ({ sender }) => sender)]
    .map(([senderId, grants]) => ({ sender: conversationOf(store, senderId), grants }))
    .filter(({ sender }) => !sender.gone)
}

/** A grant must not go to a conversation that `name` matches by accident, as "all" matches "Install". */
export function assertIntendedSender(store: Store, name: string, sender: Conversation, target: Conversation): void {
  const [key, titleKey] = [nameKey(name), nameKey(sender.title)]
  const exactKeys = [titleKey, sender.handle, nameKey(linkOf(store, target.id, sender.id)?.name ?? '')]
  if (exactKeys.includes(key) || !titleKey.includes(key) || listHeldMessages(store, sender, target).length > 0) return
  throw new HuddleError(
    'invalid',
    `"${clip(name, 80)}" is only part of the title of ${labelOf(sender)}, which has no held message here. ` +
      'Name one sender by its handle or whole title. /huddle lists the held messages.',
  )
}

const listHeldMessages = (store: Store, sender: Conversation, target: Conversation) =>
  envelopes(store, "open AND sender = ? AND target = ? AND state = 'held' ORDER BY seq", sender.id, target.id)

/** Deletes every grant from `sender` to `target`, whatever its basis. Messages that are still queued are then held. */
export function revokeGrants({ store }: Huddle, sender: Conversation, target: Conversation): Promise<void> {
  return store.write(() => {
    if (store.run('DELETE FROM allowances WHERE sender = ? AND target = ?', sender.id, target.id) === 0) {
      throw new HuddleError('not-found', `${labelOf(sender)} has no grant to write to ${labelOf(target)}.`)
    }
    store.announce('relations', target.id)
    store.announce('inbox', target.id)
  })
}

/** Ends the held messages from `sender` to `target` as undeliverable, and returns their count. */
export function rejectHeldMessages(huddle: Huddle, sender: Conversation, target: Conversation): Promise<number> {
  const { store } = huddle
  return store.write(() => {
    // A held answer is the result of the target's own request, so it stays.
    const held = listHeldMessages(store, sender, target).filter(
      (message) => isSent(message) || message.reason === 'permissions',
    )
    if (held.length === 0) {
      throw new HuddleError('not-found', `No message from ${labelOf(sender)} to ${labelOf(target)} is held.`)
    }
    for (const message of held) giveUp(huddle, message, 'undeliverable', 'The user rejected it. Do not resend it.')
    return held.length
  })
}

// Decides, each time mail is looked at, which queued messages may no longer go in.
import { conversationOf, whyHidden } from '../directory/conversations.ts'
import type { Permissions } from '../ports/permissions.ts'
import { hasConsent } from './consent.ts'
import type { Core } from './core.ts'
import { stoppedOrStale } from './holding.ts'
import { type Envelope, isWaiting } from './messages.ts'
import { giveUp, hold } from './outcomes.ts'

/** A change to the store, worked out by reading alone, so that nothing is written when nothing is to do. */
export type Change = () => void

/** `sandbox` is the target's true permissions, which only its holder knows. */
export function screen(core: Core, id: string, mail: Envelope[], sandbox?: Permissions): Change[] {
  if (mail.length === 0) return []
  const target = conversationOf(core.store, id)
  return mail.filter(isWaiting).flatMap((message): Change[] => {
    if (target.archived || target.gone) {
      return [() => giveUp(core, message, 'undeliverable', `${target.handle} ${whyHidden(target)}.`)]
    }
    if (message.state === 'held') return []
    const unwanted = sandbox && !hasConsent(core.store, message, sandbox)
    const reason = stoppedOrStale(core, message, target) ?? (unwanted ? 'permissions' : undefined)
    return reason ? [() => hold(core, message, reason)] : []
  })
}

/** Plans once to see whether a transaction is needed, and again inside it, where nothing can change underfoot. */
export async function apply({ store }: Core, plan: () => Change[]): Promise<void> {
  if (plan().length === 0) return
  await store.record(() => {
    for (const change of plan()) change()
  })
}

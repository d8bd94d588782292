// Keeps held messages and grants consistent with permissions as they change.
import { conversationOf } from '../directory/conversations.ts'
import { contain } from '../faults.ts'
import { hasConsent, pinMode } from '../mail/consent.ts'
import { amend, envelopes } from '../mail/messages.ts'
import { Rounds } from '../mail/rounds.ts'
import { apply } from '../mail/screening.ts'
import type { Session } from '../ports/host.ts'
import { exceedsPermissions, type Permissions } from '../ports/permissions.ts'
import { rivalFor } from '../processes/holds.ts'
import type { Huddle } from './huddle.ts'
import { sandboxOf } from './relate.ts'

export function monitorPermissions(huddle: Huddle): void {
  const { store, host, closing } = huddle
  const lastPermissions = new WeakMap<Session, Permissions>()
  const unreadableIds = new Set<string>()
  const releases = new Rounds('release messages held for permissions', (id) => releasePermitted(huddle, id))
  const pins = new Rounds('read the permissions of imported links', () => pinGrants(huddle, unreadableIds))

  function handleChange(session: Session): Promise<void> | undefined {
    if (closing.aborted || session.ancestors.length > 0) return
    const [previous, current] = [lastPermissions.get(session), session.getPermissions()]
    lastPermissions.set(session, current)
    releases.request(session.id)
    if (unreadableIds.delete(session.id)) pins.request('')
    return previous && raiseSentMessages(huddle, session.id, previous, current)
  }
  // Deferred, since the host logs one change of permissions as several events.
  const scheduleChange = (session: Session) =>
    queueMicrotask(() => contain('apply a change of permissions', () => handleChange(session)))

  host.on((event) => {
    if (event.type === 'opened' || (event.type === 'entry' && event.entry.type === 'permissions')) {
      scheduleChange(event.session)
    }
  })
  store.on('relations', (id) => {
    releases.request(id)
    pins.request('')
  })
  closing.addEventListener('abort', () => {
    releases.close()
    pins.close()
  })
  for (const session of host.sessions()) scheduleChange(session)
  if (host.role !== 'job') pins.request('')
}

/** Queues the messages to `targetId` that no longer escalate. Delivery checks them again, also for Stop and age. */
async function releasePermitted(huddle: Huddle, targetId: string): Promise<undefined> {
  const { store, processes } = huddle
  const listHeld = () => envelopes(store, "open AND target = ? AND state = 'held' AND reason = 'permissions'", targetId)
  if (listHeld().length === 0 || rivalFor(store, processes, targetId)) return
  // An unreadable log leaves the messages held until the conversation opens.
  const permissions = await sandboxOf(huddle, conversationOf(store, targetId)).catch(() => null)
  if (!permissions || huddle.closing.aborted) return
  await apply(huddle, () =>
    listHeld()
      .filter((message) => hasConsent(store, message, permissions))
      .map((message) => () => amend(store, message, { state: 'queued', reason: null })),
  )
}

/**
 * Gives the waiting messages of a sender the permissions that the user has just given it. A message written with less
 * than `previous` can be from a confined subagent, and keeps its value.
 */
function raiseSentMessages(huddle: Huddle, senderId: string, previous: Permissions, current: Permissions) {
  const { store } = huddle
  return apply(huddle, () =>
    envelopes(store, "open AND sender = ? AND state != 'delivered'", senderId)
      .filter(
        ({ sandbox }) => sandbox && exceedsPermissions(current, sandbox) && !exceedsPermissions(previous, sandbox),
      )
      .map((message) => () => {
        amend(store, message, { sandbox: current })
        store.announce('relations', message.target)
      }),
  )
}

/** An import stores grants without modes. This records the current ones, so that a grant ends when its gap widens. */
async function pinGrants(huddle: Huddle, unreadableIds: Set<string>): Promise<undefined> {
  const { store, closing } = huddle
  const unpinnedIds = store.column<string>(
    `SELECT id FROM conversations WHERE kind = 'local' AND NOT gone AND id IN (
       SELECT sender FROM allowances WHERE senderMode IS NULL UNION SELECT target FROM allowances WHERE targetMode IS NULL)`,
  )
  for (const id of unpinnedIds.filter((id) => !unreadableIds.has(id))) {
    const mode = await sandboxOf(huddle, conversationOf(store, id)).catch(() => null)
    if (closing.aborted) return
    if (!mode) unreadableIds.add(id)
    else await store.record(() => pinMode(store, id, mode))
  }
}

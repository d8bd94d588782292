// Posting a watcher's notices, and merging those that it has yet to read. Every change runs inside a transaction.
import { conversationOf, findConversation, isRemote } from '../directory/conversations.ts'
import { type Cause, refundWake } from '../mail/chains.ts'
import type { Core } from '../mail/core.ts'
import { nameFor } from '../mail/framing.ts'
import { amend, type Envelope, envelopes, messageOf, newMessageId } from '../mail/messages.ts'
import { post } from '../mail/posting.ts'
import type { Change } from '../mail/screening.ts'
import type { Host } from '../ports/host.ts'
import type { Permissions } from '../ports/permissions.ts'
import { isChosenByWatcher, isPermittedByNest } from './consent.ts'
import { attribute, mergeBodies } from './lines.ts'
import { deleteWatch, type Watch, watchesOn } from './watches.ts'

/** How long a waking notice waits for others. */
const GATHER_MS = 1500
/** Marks the id of a watch's notice, wherever it was posted. */
export const WATCH_MARK = '-watch'

export interface Happening {
  origin: string
  cause: Cause
  /** Those of the session whose text the lines quote. Missing when they quote none. */
  permissions?: Permissions
  /** The line that a watch gets. None if it does not care, and an empty one if its watcher hears by other means. */
  lineFor(watch: Watch): string | undefined
}

/** Each watcher gets one notice, however many of its watches fit. */
export function announce(core: Core, happening: Happening): Change[] {
  const { origin, lineFor } = happening
  const fitting = watchesOn(core.store, origin).filter(
    (watch) => lineFor(watch) !== undefined && isThere(core, watch.watcher),
  )
  return [...Map.groupBy(fitting, ({ watcher }) => watcher).values()].map((watches) => () => {
    for (const watch of watches) if (watch.once) deleteWatch(core.store, watch)
    notify(core, watches, happening)
  })
}

/** The watches all have one watcher. */
export function notify(core: Core, watches: Watch[], { origin, cause, permissions, lineFor }: Happening): void {
  const told = watches.filter((watch) => lineFor(watch))
  if (!told[0]) return
  const { store } = core
  // A notice that nobody asked for needs a grant, like a message. A remote watcher's own machine decides that.
  const isExempt = !isRemote(store, told[0].watcher) && told.some((watch) => isChosenByWatcher(store, watch, origin))
  post(core, {
    id: newMessageId() + WATCH_MARK,
    kind: 'notice',
    sender: origin,
    target: told[0].watcher,
    mode: told.some(({ wake }) => wake) ? 'gather' : 'quiet',
    delayMs: GATHER_MS,
    cause,
    sandbox: isExempt ? undefined : permissions,
    body: [...new Set(told.map(lineFor))].join('\n'),
  })
}

export function isThere({ store }: Core, id: string): boolean {
  const conversation = findConversation(store, id)
  return conversation !== undefined && !conversation.archived && !conversation.gone
}

/** Only notices that `isFree` vouches for are touched: the host may have the text of any other already. */
export function merge(core: Core & { host: Host }, watcher: string, isFree: (message: Envelope) => boolean): Change[] {
  const { store } = core
  const waiting = envelopes(
    store,
    `open AND target = ? AND id GLOB '*${WATCH_MARK}' AND edited IS NULL ORDER BY seq`,
    watcher,
  )
  if (waiting.length < 2 || findConversation(store, watcher)?.kind !== 'local') return []
  // A notice that may still need a grant keeps its sender and permissions, so it merges only with its like.
  const toMergeKey = (notice: Envelope) => {
    const isExempt = !notice.sandbox || isPermittedByNest(store, notice, core.host.session(watcher))
    return [notice.mode, notice.reason, isExempt || [notice.sender, notice.sandbox]].join()
  }
  return [...Map.groupBy(waiting.filter(isFree), toMergeKey).values()]
    .filter((notices) => notices.length > 1)
    .map((notices) => () => fold(core, notices))
}

/** The newest stays, since an older one may be in a log that a crash left unread. It is due when the first was. */
function fold({ store }: Core, notices: Envelope[]): void {
  const newest = notices.at(-1) as Envelope
  const hasOneOrigin = notices.every(({ sender }) => sender === newest.sender)
  const bodies = notices.map(({ id, sender, target }) => {
    const { body } = messageOf(store, id)
    return sender && !hasOneOrigin ? attribute(body, nameFor(store, target, conversationOf(store, sender))) : body
  })
  for (const older of notices.slice(0, -1)) {
    if (older.state === 'queued' && older.mode === 'gather') refundWake(store, older.chain)
    amend(store, older, { state: 'withdrawn', reason: 'It was merged into a later notice.', body: '' })
  }
  amend(store, newest, {
    sender: hasOneOrigin ? newest.sender : null,
    sandbox: hasOneOrigin ? newest.sandbox : null,
    body: mergeBodies(bodies),
    dueAt: Math.min(...notices.map(({ dueAt }) => dueAt)),
  })
}

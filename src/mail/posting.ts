// Accepting a message: limits, budgets and the row. Everything here runs inside a transaction.
import { conversationOf, findConversation, labelOf, whyHidden } from '../directory/conversations.ts'
import { doubt, machineOf, refuseUnshared } from '../directory/machines.ts'
import { HuddleError } from '../errors.ts'
import { report } from '../faults.ts'
import { MESSAGE_ID_PREFIX } from '../ports/host.ts'
import type { Permissions } from '../ports/permissions.ts'
import { type Cause, type Chain, keepChain, spendWake } from './chains.ts'
import type { Core } from './core.ts'
import { explainHold, stoppedOrStale } from './holding.ts'
import {
  type Envelope,
  findEnvelope,
  type Hold,
  insertMessage,
  isSent,
  type Kind,
  type Mode,
  newMessageId,
} from './messages.ts'
import { saveNoticeSubject, toBudgetSubject } from './notice-subjects.ts'

export const MAX_MESSAGE_BYTES = 256 * 1024
export const MAX_WAITING = 1000

export interface Draft {
  /** Posting an id again changes nothing, so a fixed id makes a message happen once. */
  id?: string
  kind: Kind
  sender?: string
  target: string
  mode: Mode
  body: string
  /** Every waking message needs one. */
  cause?: Cause
  sandbox?: Permissions
  question?: string
  waiter?: string
  route?: Envelope['route']
  /** How long it may wait for company before it wakes its target. */
  delayMs?: number
}

export function checkBody(body: string): void {
  if (!body.trim()) throw new HuddleError('invalid', 'The message is empty. Write what you want to say.')
  const bytes = Buffer.byteLength(body)
  if (bytes <= MAX_MESSAGE_BYTES) return
  throw new HuddleError(
    'limit',
    `The message has ${bytes} bytes and the limit is 256 KB. Put it in a file and send the path.`,
  )
}

export function post(core: Core, draft: Draft): Envelope {
  const { store } = core
  const known = draft.id && findEnvelope(store, draft.id)
  if (known) return known
  // What we write ourselves is never refused: somebody is owed it.
  if (isSent(draft)) checkRoom(core, draft)
  const now = Date.now()
  const chain = draft.cause ? keepChain(store, draft.cause.chain) : undefined
  const hold = holdFor(core, draft, now)
  const message = insertMessage(store, {
    id: draft.id ?? newMessageId(),
    kind: draft.kind,
    sender: draft.sender ?? null,
    target: draft.target,
    mode: draft.mode,
    state: hold ? 'held' : 'queued',
    reason: hold ?? null,
    chain: chain?.id ?? null,
    hops: draft.cause?.hops ?? 0,
    sandbox: draft.sandbox ?? null,
    question: draft.question ?? null,
    waiter: draft.waiter ?? null,
    route: draft.route ?? null,
    createdAt: now,
    queuedAt: now,
    dueAt: now + (draft.delayMs ?? 0),
    body: draft.body,
  })
  if (chain && (hold === 'hops' || hold === 'wakes')) tellThePerson(core, chain, message)
  return message
}

function checkRoom({ store }: Core, draft: Draft): void {
  checkBody(draft.body)
  const target = conversationOf(store, draft.target)
  if (!target.visible)
    throw new HuddleError('refused', `${labelOf(target)} ${whyHidden(target)}, so it cannot be addressed.`)
  if (target.kind === 'remote') {
    refuseUnshared(store, conversationOf(store, draft.sender ?? ''))
    doubt(store, machineOf(target.id))
  }
  const waiting = store.value<number>(
    "SELECT count(*) FROM messages WHERE open AND target = ? AND state != 'delivered' AND kind != 'notice'",
    target.id,
  )
  if ((waiting ?? 0) < MAX_WAITING) return
  throw new HuddleError(
    'limit',
    `${labelOf(target)} already has ${MAX_WAITING} messages waiting. Let it catch up first.`,
  )
}

function holdFor(core: Core, { mode, cause, target }: Draft, now: number): Hold | undefined {
  if (mode === 'quiet' || !cause) return undefined
  const stopped = stoppedOrStale(
    core,
    { mode, chain: cause.chain.id, queuedAt: now },
    conversationOf(core.store, target),
  )
  if (stopped) return stopped
  if (cause.hops > core.settings.maxIdleHops) return 'hops'
  return spendWake(core, cause.chain.id) ? undefined : 'wakes'
}

/** Once for each budget that runs out, in the conversation where the person began the work. */
function tellThePerson(core: Core, chain: Chain, held: Envelope): void {
  const id = `${MESSAGE_ID_PREFIX}held-${chain.id}-${chain.startedAt}`
  const origin = findConversation(core.store, chain.origin)
  if (!origin || findEnvelope(core.store, id)) return
  const body = `Messages between conversations are being held. ${explainHold(core, held)}`
  const notice = post(core, { id, kind: 'notice', target: origin.id, mode: 'quiet', body: `${body} Tell the user.` })
  saveNoticeSubject(core.store, toBudgetSubject(chain.id), notice)
  report(`${body} The work began in ${labelOf(origin)}.`)
}

// The sender's side of a message that crosses: carrying it, and mirroring what becomes of it. All inside a transaction.
import { conversationOf, whyHidden } from '../directory/conversations.ts'
import { machineOf } from '../directory/machines.ts'
import { causeFrom, findChain } from '../mail/chains.ts'
import { allow } from '../mail/consent.ts'
import { amend, type Envelope, expectsAnswer, findEnvelope, messageOf, newMessageId } from '../mail/messages.ts'
import { answer, giveUp, hold, SENT_WITH_ANSWER } from '../mail/outcomes.ts'
import { MAX_MESSAGE_BYTES } from '../mail/posting.ts'
import { SANDBOXES } from '../ports/log.ts'
import { exceedsPermissions, toPermissionMode } from '../ports/permissions.ts'
import { WATCH_MARK } from '../watches/notices.ts'
import { cross } from './chains.ts'
import { agree, finish, isCrossing } from './crossings.ts'
import { entryOf } from './entries.ts'
import { ENTRY, type FrameOf, HOLD } from './frames.ts'
import { enqueue } from './packets.ts'
import { waitOf } from './rings.ts'
import { findShared, idThere, type Side, toServerTime } from './side.ts'

export function carry(side: Side, envelope: Envelope): void {
  const { store } = side
  const message = messageOf(store, envelope.id)
  const { id, kind, mode, hops, sandbox } = message
  const target = conversationOf(store, message.target)
  const sender = message.sender && findShared(store, message.sender)
  const entry = sender && entryOf(side, sender)
  if (
    !target.visible ||
    !sender ||
    !entry ||
    kind === 'answer' ||
    kind === 'failure' ||
    !ENTRY.safeParse(entry).success
  ) {
    const unfit = entry
      ? "Other machines do not accept its sender's id or handle."
      : 'Its sender is not shared with other machines.'
    giveUp(side, message, 'undeliverable', target.visible ? unfit : `${target.handle} ${whyHidden(target)}.`)
    return
  }
  const machine = machineOf(target.id)
  const wait = waitOf(side, message)
  enqueue(store, machine, {
    type: 'mail',
    id: kind === 'notice' ? newMessageId() : id,
    kind,
    sender: entry,
    target: idThere(target.id),
    mode,
    body: message.body.slice(0, MAX_MESSAGE_BYTES),
    chain: cross(side, causeFrom(store, sender.id, message).chain, machine),
    hops,
    sandbox: sandbox && (SANDBOXES.findLast((mode) => !exceedsPermissions(mode, sandbox)) ?? 'read-only'),
    permissions: sandbox ?? undefined,
    held: message.state === 'held' ? HOLD.parse(message.reason) : null,
    question: kind === 'message' ? message.question : null,
    watched: id.endsWith(WATCH_MARK),
    queuedAt: toServerTime(side, message.queuedAt),
    delayMs: Math.min(Math.max(message.dueAt - Date.now(), 0), 60_000),
    wait,
  })
  // Nobody is told what becomes of a notice.
  if (kind === 'notice') {
    amend(store, message, { state: 'delivered', reason: null })
    return
  }
  // An aside is now for the asker's machine to put with the answer.
  if (message.question) amend(store, message, { route: 'queue' })
  agree(store, id)
  store.run('UPDATE crossings SET wait = ? WHERE message = ?', wait && JSON.stringify(wait), id)
}

/** The row was withdrawn, held or released here. */
export function tellWish({ store }: Side, { id, target, state }: Envelope): void {
  enqueue(store, machineOf(target), { type: 'wish', id, withdrawn: state === 'withdrawn' })
  agree(store, id)
}

/** The changes that tell other machines of waits that have ended, or that others have joined. */
export function untoldWaits(side: Side): (() => void)[] {
  const { store } = side
  return store
    .all<{ message: string; wait: string }>('SELECT message, wait FROM crossings WHERE wait IS NOT NULL')
    .flatMap(({ message: id, wait: told }) => {
      const question = findEnvelope(store, id) as Envelope
      const wait = waitOf(side, question)
      if (JSON.stringify(wait) === told) return []
      return () => {
        enqueue(store, machineOf(question.target), { type: 'wait', id, wait })
        store.run('UPDATE crossings SET wait = ? WHERE message = ?', wait && JSON.stringify(wait), id)
      }
    })
}

export function takeReport(side: Side, machine: string, report: FrameOf<'report'>): void {
  const { store } = side
  const { id, state, reason = 'Its machine gave no cause.' } = report
  const message = findEnvelope(store, id)
  if (!message?.target.endsWith(`@${machine}`) || !isCrossing(store, id)) return
  // A report that left before word of a withdrawal or a stop arrived is out of date, and another follows.
  if (message.state === 'withdrawn' && (state === 'queued' || state === 'held')) return
  if (state === 'queued' && message.state === 'held' && findChain(store, message.chain)?.stopped) return

  if (state === 'queued' || state === 'delivered') {
    const warnedAt = report.warned ? (message.warnedAt ?? Date.now()) : null
    amend(store, message, { state, reason: null, route: report.route ?? message.route, warnedAt })
  } else if (state === 'held') {
    const why = HOLD.catch('stop').parse(reason)
    if (message.state === 'held') amend(store, message, { reason: why })
    else hold(side, message, why)
  } else if (state === 'answered') {
    if (expectsAnswer(message)) answer(side, message, report.reply ?? '', report.hops ?? message.hops)
    else amend(store, message, { state: 'delivered', reason: null })
  } else if (message.state === 'withdrawn' || reason === SENT_WITH_ANSWER) {
    amend(store, message, { state: 'withdrawn', reason })
  } else giveUp(side, message, state, reason)

  if (state === 'delivered' || state === 'answered') noteWrote(side, message)
  if (store.value('SELECT open FROM messages WHERE id = ?', id)) agree(store, id)
  else finish(store, id)
}

/** As on one machine, a conversation with wider permissions that writes first may be replied to. The reply fixes the gap. */
function noteWrote({ store }: Side, { sender, target, sandbox }: Envelope): void {
  if (sender && sandbox)
    allow(store, {
      sender: target,
      target: sender,
      basis: 'wrote',
      senderMode: null,
      targetMode: toPermissionMode(sandbox),
    })
}

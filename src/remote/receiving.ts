// The target's side of a message that crosses: posting it, and reporting what becomes of it. All inside a transaction.
import type { Conversation } from '../directory/conversations.ts'
import { areLinked, link } from '../directory/links.ts'
import { machineOf } from '../directory/machines.ts'
import { HuddleError } from '../errors.ts'
import {
  amend,
  type Envelope,
  expectsAnswer,
  findEnvelope,
  isWaiting,
  messageOf,
  openQuestionsFrom,
} from '../mail/messages.ts'
import { brief } from '../mail/notices.ts'
import { asidesOf } from '../mail/outcomes.ts'
import { checkBody, post } from '../mail/posting.ts'
import { intersectPermissions } from '../ports/permissions.ts'
import { isChosenByWatcher } from '../watches/consent.ts'
import { WATCH_MARK } from '../watches/notices.ts'
import { watchesOn } from '../watches/watches.ts'
import { meetChain } from './chains.ts'
import { agree, disagree, finish, isCrossing } from './crossings.ts'
import { type FrameOf, MAX_REASON, MAX_REPLY } from './frames.ts'
import { enqueue } from './packets.ts'
import { takeWait } from './rings.ts'
import { meet } from './roster.ts'
import { findShared, NOT_SHARED, type Side, toOwnTime } from './side.ts'

const CUT = '\n\n[The answer is cut here. The rest is in its conversation.]'

export function takeMail(side: Side, machine: string, mail: FrameOf<'mail'>): void {
  const { store } = side
  if (findEnvelope(store, mail.id)) return
  try {
    // A refusal leaves no trace.
    store.attempt(() => accept(side, machine, mail))
  } catch (error) {
    if (!(error instanceof HuddleError) || error.code === 'store') throw error
    const reason = error.message.slice(0, MAX_REASON)
    if (mail.kind !== 'notice') enqueue(store, machine, { type: 'report', id: mail.id, state: 'undeliverable', reason })
  }
}

function accept(side: Side, machine: string, mail: FrameOf<'mail'>): void {
  const { store } = side
  const { id, kind, body, hops } = mail
  const target = findShared(store, mail.target)
  // An outside caller is known only to those that it has written to.
  const isKnown = target?.kind === 'local' || areLinked(store, mail.target, `${mail.sender.id}@${machine}`)
  if (!target || target.gone || !isKnown) throw new HuddleError('not-found', NOT_SHARED)
  const asks = expectsAnswer(mail)
  if (asks && target.kind === 'outside') throw new HuddleError('refused', 'It is outside dsh and has no turns.')
  const sender = meet(side, machine, mail.sender)
  const asked = openQuestionsFrom(store, target.id).filter((question) => question.target === sender.id)
  let needsConsent = true
  if (kind === 'notice') {
    checkBody(body)
    const watches = watchesOn(store, sender.id).filter(({ watcher }) => watcher === target.id)
    // Only a notice that its target has cause to expect gets in.
    if (asked.length === 0 && watches.length === 0) return
    const isChosen = watches.some((watch) => isChosenByWatcher(store, watch, sender.id))
    needsConsent = !isChosen && (mail.watched || asked.length === 0)
  } else introduce(side, sender, target)

  const posted = post(side, {
    id: kind === 'notice' && mail.watched ? id + WATCH_MARK : id,
    kind,
    sender: sender.id,
    target: target.id,
    mode: asks ? 'queue' : mail.mode,
    body,
    cause: { chain: meetChain(side, machine, mail.chain, sender.id), hops },
    sandbox: needsConsent
      ? intersectPermissions(side.trust, mail.permissions ?? mail.sandbox ?? side.trust)
      : undefined,
    question: asked.find((question) => question.id === mail.question)?.id,
    delayMs: mail.delayMs,
  })
  if (kind !== 'notice') agree(store, id)
  // Its time on the way counts towards `staleHours`.
  const held = mail.held && posted.state === 'queued' ? { state: 'held' as const, reason: mail.held } : {}
  const message = amend(store, posted, { queuedAt: toOwnTime(side, mail.queuedAt), ...held })
  if (message.state === 'held') disagree(store, message)
  takeWait(side, message, mail.wait)
}

function introduce(side: Side, sender: Conversation, target: Conversation): void {
  if (areLinked(side.store, sender.id, target.id)) return
  brief(side, target, sender)
  link(side.store, sender.id, target, {})
}

/** Only the machine that sent a message has a say in it. */
function sentBy({ store }: Side, machine: string, id: string): Envelope | undefined {
  const message = findEnvelope(store, id)
  return message?.sender?.endsWith(`@${machine}`) && isCrossing(store, id) ? message : undefined
}

export function takeWish(side: Side, machine: string, { id, withdrawn }: FrameOf<'wish'>): void {
  const message = sentBy(side, machine, id)
  if (!message) return
  if (withdrawn && isWaiting(message)) {
    amend(side.store, message, { state: 'withdrawn', reason: 'Its asker was stopped.' })
  }
  disagree(side.store, message)
}

export function takeNewWait(side: Side, machine: string, { id, wait }: FrameOf<'wait'>): void {
  const message = sentBy(side, machine, id)
  if (message) takeWait(side, message, wait)
}

export function tellReport(side: Side, { id, sender, target }: Envelope): void {
  const { store } = side
  const message = messageOf(store, id)
  const { state, route, hops } = message
  const machine = machineOf(sender ?? '')
  const isShared = findShared(store, target) !== undefined
  const reply = state === 'answered' ? [...asidesOf(side, message), message.reply].join('\n\n') : undefined
  enqueue(
    store,
    machine,
    isShared
      ? {
          type: 'report',
          id,
          state,
          reason: message.reason?.slice(0, MAX_REASON),
          route: route === 'queue' || route === 'steer' ? route : undefined,
          warned: message.warnedAt !== null,
          reply: reply && reply.length > MAX_REPLY ? reply.slice(0, MAX_REPLY - CUT.length) + CUT : reply,
          hops,
        }
      : { type: 'report', id, state: 'failed', reason: NOT_SHARED },
  )
  if (isShared && store.value('SELECT open FROM messages WHERE id = ?', id)) {
    agree(store, id)
    return
  }
  finish(store, id)
  amend(store, message, { waiter: null })
}

// What happens as a conversation is about to call its model: mail that rides along, and the chain of the turn.
import { findConversation } from '../directory/conversations.ts'
import { contain } from '../faults.ts'
import type { Additions, Role, Step } from '../ports/host.ts'
import { getUtf8Bytes } from '../truncation.ts'
import { causeFrom } from './chains.ts'
import { hasConsent } from './consent.ts'
import type { Core } from './core.ts'
import { frame } from './framing.ts'
import { aheadOf, heldForPrompt } from './front.ts'
import type { Mailbox } from './mailbox.ts'
import { type Envelope, findEnvelope, isAwaited, isWaiting } from './messages.ts'
import { remind } from './notices.ts'
import { fitsRequest, framePiggybacked } from './request-limit.ts'
import { riders } from './routing.ts'
import type { Turns } from './turns.ts'

/** The last check before a message is logged: it may have been withdrawn, held or logged since it was handed over. */
export async function admit(core: Core, mailbox: Mailbox, id: string): Promise<boolean> {
  const { store } = core
  const { custody } = mailbox
  await custody.recover()
  const message = findEnvelope(store, id)
  // One that the store does not know is the host's to deliver, as after the store was moved away.
  if (!message) return true
  // The host can lose an earlier message or take its lanes in another order. This one then goes back in line.
  const overtakes = message.mode !== 'gather' && aheadOf(store, message).some((earlier) => !custody.isPast(earlier))
  const wanted = message.state === 'queued' && !custody.isPast(id) && !overtakes && mailbox.passes(message)
  const bytes = wanted ? getUtf8Bytes(frame(core, id).text) : 0
  // One that does not fit this request is handed over again for the next.
  const isAdmitted = wanted && fitsRequest(custody.getTakenBytes(), bytes)
  if (isAdmitted) custody.take(id, bytes)
  else custody.handed.delete(id)
  return isAdmitted
}

/** Never waits for a write: a locked store must not slow the person down. */
export async function prepareStep(
  core: Core,
  turns: Turns,
  role: Role,
  mailbox: Mailbox,
  step: Step,
): Promise<Additions> {
  const { store } = core
  const { session, custody } = mailbox
  await custody.recover()
  if (findConversation(store, session.id)?.compacted) {
    contain('remind a conversation of its colleagues', () => store.record(() => remind(core, session.id)))
  }
  const prompted = step.inputs.some((input) => input.from === 'person')
  const held = prompted ? heldForPrompt(store, session.id) : []
  const mail = [...mailbox.mail(), ...held].sort((one, other) => one.seq - other.seq)
  const answering = mailbox.answering(mail)
  const waiting = mail.filter(
    (message) =>
      isWaiting(message) &&
      custody.isFree(message.id) &&
      hasConsent(store, message, session.getPermissions()) &&
      mailbox.passes(message),
  )
  const candidates = riders(waiting, {
    prompted,
    reserved: answering.some((question) => step.number === 1 || isAwaited(question)),
    takesNoTurns: role === 'job',
  })
  const framedById = framePiggybacked(core, candidates, {
    usedBytes: custody.getTakenBytes(),
    canStartTurn: ({ mode, state }) => role !== 'job' && mode === 'gather' && state === 'queued',
  })
  const riding = candidates.filter(({ id }) => framedById.has(id))

  const taken = step.inputs.flatMap(({ id }) => findEnvelope(store, id) ?? [])
  // What joins a prompt does not make the prompt's turn work for the earlier chain.
  const waking = [...(prompted ? [] : riding), ...taken].filter(({ mode }) => mode !== 'quiet')
  const latest = waking.toSorted((one, other) => one.seq - other.seq).at(-1)
  const chainIds = waking.flatMap(({ chain }) => chain ?? [])
  if (prompted) turns.takePrompt(step, chainIds)
  else if (latest) turns.takeMessage(step, causeFrom(store, session.id, latest), chainIds)

  // Each rider keeps its place in time, and the person's prompt comes last.
  const isEarlier = (rider: Envelope) => prompted || taken.every((message) => rider.seq < message.seq)
  const framed = (messages: Envelope[]) => messages.flatMap(({ id }) => framedById.get(id) ?? [])
  const additions = {
    before: framed(riding.filter(isEarlier)),
    after: framed(riding.filter((rider) => !isEarlier(rider))),
  }
  for (const [id, { text }] of framedById) custody.take(id, getUtf8Bytes(text))
  return additions
}

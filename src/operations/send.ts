// Sending a message, or handing out work whose result comes back by itself.
import { type Conversation, conversationOf, labelOf } from '../directory/conversations.ts'
import { machineOf, whyOffline } from '../directory/machines.ts'
import { areRelated } from '../directory/relations.ts'
import { isSameWorkspace } from '../directory/workspaces.ts'
import { HuddleError } from '../errors.ts'
import { hasConsent } from '../mail/consent.ts'
import { isFrontFull } from '../mail/front.ts'
import { explainHold } from '../mail/holding.ts'
import { type Envelope, findEnvelope, type Mode } from '../mail/messages.ts'
import { checkBody, type Draft, post } from '../mail/posting.ts'
import { endWait, waitUntil } from '../mail/waits.ts'
import { canBeWoken, holderOf } from '../processes/holds.ts'
import { addLateAnswerNote, type Caller, lookUp } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { makeContact } from './link.ts'
import { OUTSIDE_SANDBOX } from './outside.ts'

export const SEND_MODES = ['auto', 'queue', 'steer', 'inject'] as const

export interface SendRequest {
  target: string
  message: string
  mode?: (typeof SEND_MODES)[number]
  report?: boolean
  /** The nickname to give on first contact. */
  name?: string
}

/** How long a send waits to learn whether the holder took the message or held it. A paused holder never says. */
const VERDICT_MS = 3000
/** How long something sent to one's asker waits to go with the answer, once the asker has stopped waiting. */
const ASIDE_MS = 10_000

export const NOBODY_TO_WAKE = 'No running dsh can wake it: only the web and desktop apps open closed conversations.'

/** The parts of a draft that come from who sends it. */
export const sentBy = ({ self, cause, sandbox, isPerson }: Caller): Pick<Draft, 'sender' | 'cause' | 'sandbox'> => ({
  sender: self.id,
  cause,
  sandbox: isPerson ? undefined : sandbox,
})

export async function send(huddle: Huddle, caller: Caller, request: SendRequest) {
  const { store } = huddle
  const { mode: asked = 'auto', report = false } = request
  checkBody(request.message)
  if (report && (asked === 'steer' || asked === 'inject')) {
    throw new HuddleError(
      'invalid',
      `Work sent with report gets a turn of its own, so mode "${asked}" does not fit. Leave mode out.`,
    )
  }
  const target = await lookUp(huddle, caller, request.target)
  const mode: Mode = report ? 'queue' : asked === 'inject' ? 'quiet' : asked
  const asking =
    report || asked === 'steer' || asked === 'inject' || caller.isPerson
      ? undefined
      : questionFrom(huddle, caller, target)
  const awaitsVerdict = !asking && expectsVerdict(huddle, target, mode)

  const { message, linked } = await store.write(() => {
    assertWorkspaceAllowed(huddle, caller, target)
    const linked = makeContact(huddle, caller, target, request.name)
    const message = post(huddle, {
      ...sentBy(caller),
      kind: report ? 'task' : 'message',
      target: target.id,
      mode,
      body: request.message,
      waiter: awaitsVerdict ? huddle.processes.self : undefined,
      question: asking?.id,
      delayMs: asking && ASIDE_MS,
    })
    if (target.kind === 'outside') checkOutsideTakes(huddle, message)
    return { message, linked }
  })
  const sent = awaitsVerdict ? await verdictOn(huddle, message) : message
  const { status } = conversationOf(store, target.id)
  const note = noteOn(huddle, sent, target)
  return {
    ok: sent.state !== 'undeliverable',
    handle: target.handle,
    sessionId: target.id,
    mode: sent.route ?? (mode === 'quiet' ? 'inject' : mode),
    messageId: sent.id,
    state: sent.state,
    targetStatus: status,
    opened: target.status === 'inactive' && status !== 'inactive',
    linked,
    note: report && sent.state !== 'undeliverable' ? addLateAnswerNote(caller, note) : note,
  }
}

/** The target's question that the caller is answering right now, if any. */
const questionFrom = ({ courier }: Huddle, { self }: Caller, target: Conversation) =>
  courier.answering(self.id).find(({ sender }) => sender === target.id)

function assertWorkspaceAllowed({ store }: Huddle, { self, isPerson }: Caller, target: Conversation): void {
  if (isPerson || isSameWorkspace(self, target) || self.kind === 'outside' || target.kind === 'outside') return
  if (areRelated(store, self.id, target.id)) return
  throw new HuddleError(
    'refused',
    `${labelOf(target)} is in another workspace (${target.cwd}). ` +
      `Call conversation_link with target "${target.handle}" first, if you mean it.`,
  )
}

/** An outside caller has no turns, and no place where the person could allow a held message. */
function checkOutsideTakes({ store }: Huddle, message: Envelope): void {
  const refusal = (why: string) => new HuddleError('refused', `${message.target} is outside dsh and ${why}`)
  if (message.kind === 'task') throw refusal('has no turns, so nothing would report back. Leave report out.')
  if (!hasConsent(store, message, OUTSIDE_SANDBOX)) {
    throw refusal('has wider permissions than you. It must write to you first.')
  }
}

function expectsVerdict({ store }: Huddle, target: Conversation, mode: Mode): boolean {
  if (mode === 'quiet' || target.kind === 'outside') return false
  if (target.kind === 'remote') return true
  if (isFrontFull(store, target.id, mode)) return false
  return holderOf(store, target.id)?.role !== 'job' && canBeWoken(store, target.id)
}

async function verdictOn(huddle: Huddle, message: Envelope): Promise<Envelope> {
  const { store } = huddle
  const target = conversationOf(store, message.target)
  const isDecided = ({ state, route }: Envelope) =>
    state !== 'queued' || route !== null || whyOffline(store, target) !== undefined
  await waitUntil(huddle, message, isDecided, { deadline: Date.now() + VERDICT_MS, signal: huddle.closing })
  const now = findEnvelope(store, message.id) ?? message
  // An answer that is already there still has to reach the sender.
  endWait(huddle, now.id, now.state === 'held' || now.state === 'undeliverable' ? now.state : undefined)
  return now
}

function noteOn(huddle: Huddle, sent: Envelope, target: Conversation): string | undefined {
  if (sent.state === 'held') return `${explainHold(huddle, sent)} Do not send it again.`
  if (sent.state === 'undeliverable') return sent.reason ?? undefined
  if (sent.question) return 'It is waiting for your final text this turn; this goes with that.'
  const offline = whyOffline(huddle.store, target)
  if (offline) return `${offline} The message waits until it is back. Do not send it again.`
  if (sent.mode !== 'quiet' && sent.state === 'queued' && !sent.route && target.kind === 'remote') {
    return `${machineOf(target.id)} has not confirmed it yet and may be offline. It will get it. Do not send it again.`
  }
  if (sent.mode !== 'quiet' && target.kind === 'local' && !canBeWoken(huddle.store, target.id)) {
    return `${NOBODY_TO_WAKE} The message waits until one starts.`
  }
  if (target.kind === 'outside') return 'It is outside dsh, and sees this when it next reads its inbox.'
  if (sent.kind === 'task' && sent.sender && conversationOf(huddle.store, sent.sender).kind === 'outside')
    return 'Its result will come to your inbox.'
  return sent.kind === 'task' ? 'Its result will arrive by itself. Do not poll.' : undefined
}

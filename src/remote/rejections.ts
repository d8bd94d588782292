// Reports a frame that this machine cannot process to its sender, and handles such reports. All inside a transaction.
import { findConversation } from '../directory/conversations.ts'
import { report } from '../faults.ts'
import { causeFrom } from '../mail/chains.ts'
import { findEnvelope } from '../mail/messages.ts'
import { post } from '../mail/posting.ts'
import { FRAME_VERSION, type FrameError, type FrameOf } from './frames.ts'
import { takeProgress } from './inquiries.ts'
import { enqueue, findSentFrame, type ReceivedFrame } from './packets.ts'
import { takeReport } from './sending.ts'
import type { Side } from './side.ts'

interface Endpoint {
  machine: string
  version: number
}

/** `code` may come from a later release, and so be none of ours. */
function formatReason({ code, field }: { code: string; field?: string }, sender: Endpoint, receiver: Endpoint): string {
  const prefix = `Machine ${receiver.machine} rejected a frame from ${sender.machine}`
  if (code === 'version') {
    const { machine } = sender.version < receiver.version ? sender : receiver
    return `${prefix}: the frame has version ${sender.version}, expected ${receiver.version}. Update dsh-huddle on ${machine}.`
  }
  if (code === 'size') return `${prefix}: the frame exceeds the size limit.`
  if (code === 'invalid') {
    return `${prefix}: ${field ? `field "${field}"` : 'the frame'} is invalid. Run the same dsh-huddle release on both.`
  }
  return `${prefix} with error code "${code}". Run /huddle doctor on ${receiver.machine} for the cause.`
}

export function rejectFrame(side: Side, machine: string, { origin, header }: ReceivedFrame, error: FrameError): void {
  const { store } = side
  const { type, id, version } = header ?? {}
  const sender = { machine, version: version ?? 1 }
  const reason = formatReason(error, sender, { machine: side.machine, version: FRAME_VERSION })
  report(reason)
  // Two machines would otherwise reject each other's rejections without end.
  if (type === 'rejection') return

  // A local caller may be waiting for this frame.
  if (id && type === 'progress') takeProgress(store, machine, { type, id, progress: { note: reason } })
  if (id && type === 'report') {
    takeReport(side, machine, { type, id, state: 'failed', reason: `Its outcome is unknown. ${reason}` })
  }

  // A release that writes no `version` cannot read a rejection, but it does read a report.
  if (!header || version) enqueue(store, machine, { type: 'rejection', ...origin, ...error, version: FRAME_VERSION })
  else if (id && type === 'mail') enqueue(store, machine, { type: 'report', id, state: 'undeliverable', reason })
}

export function handleRejection(side: Side, machine: string, rejection: FrameOf<'rejection'>): void {
  const { store } = side
  if (rejection.store !== side.storeId) return
  const frame = findSentFrame(store, machine, rejection.seq)
  const sender = { machine: side.machine, version: frame?.version ?? FRAME_VERSION }
  const reason = formatReason(rejection, sender, { machine, version: rejection.version })
  report(reason)

  if (frame?.type === 'mail') {
    takeReport(side, machine, { type: 'report', id: frame.id, state: 'undeliverable', reason })
  } else if (frame?.type === 'inquiry') {
    takeProgress(store, machine, { type: 'progress', id: frame.id, progress: { note: reason } })
  } else if (frame?.type === 'report' && frame.state === 'answered') {
    // The asker's machine may not have read `id`. If this report is rejected too, nothing follows it.
    enqueue(store, machine, { type: 'report', id: frame.id, state: 'failed', reason })
    const question = findEnvelope(store, frame.id)
    if (question) postNotice(side, question.target, `Your answer to ${frame.id} was not delivered. ${reason}`)
  } else if (frame?.type === 'watches' && frame.watches.length > 0) {
    const ids = frame.watches.map(({ id }) => id).join(', ')
    const shouldWake = frame.watches.some(({ wake }) => wake)
    postNotice(side, frame.watcher.id, `Your watches on ${machine} (${ids}) may not fire. ${reason}`, shouldWake)
  }
}

function postNotice(side: Side, target: string, body: string, shouldWake = false): void {
  const conversation = findConversation(side.store, target)
  if (!conversation) return
  // Its own chain, so that retrying after each notice runs into the chain's budget.
  const cause = causeFrom(side.store, target, { ...conversation, hops: conversation.hops + 1 })
  post(side, { kind: 'notice', target, mode: shouldWake ? 'gather' : 'quiet', body, cause })
}

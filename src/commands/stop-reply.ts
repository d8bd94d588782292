// The reply of /huddle stop: what ended, what has not ended yet, and what is held.
import { conversationOf, labelOf } from '../directory/conversations.ts'
import type { RunningWork } from '../mail/running-work.ts'
import type { StopResult } from '../operations/control.ts'
import type { Store } from '../store/store.ts'
import { plural } from '../text.ts'

export function formatStopReply(store: Store, { stopped, unconfirmed, held }: StopResult): string {
  return [
    stopped.length + unconfirmed.length === 0 && 'Nothing was running.',
    stopped.length > 0 && `Stopped ${formatWork(store, stopped)}.`,
    unconfirmed.length > 0 &&
      `Told to stop, but still running: ${formatWork(store, unconfirmed)}. Its dsh process may be busy, paused or unreachable.`,
    `Holding ${plural(held, 'queued message')} and any that follow; /huddle resume releases them.`,
    held > 0 && 'To discard them instead, run /huddle reject <sender> in their target.',
  ]
    .filter(Boolean)
    .join('\n')
}

function formatWork(store: Store, work: RunningWork[]): string {
  const { conversation = [], subagent = [], job = [] } = Object.groupBy(work, getWorkKind)
  return [
    ...conversation.map(({ session }) => labelOf(conversationOf(store, session))),
    ...(subagent.length > 0 ? [plural(subagent.length, 'subagent')] : []),
    ...(job.length > 0
      ? [`${plural(job.length, 'background job')} (${job.map(({ label }) => label).join('; ')})`]
      : []),
  ].join(', ')
}

function getWorkKind({ job, session, conversation }: RunningWork) {
  if (job) return 'job'
  return session === conversation ? 'conversation' : 'subagent'
}

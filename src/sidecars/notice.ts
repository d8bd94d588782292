// The one quiet notice that a parent gets for each run. It never holds anything that the child wrote.
import type { Core } from '../mail/core.ts'
import { post } from '../mail/posting.ts'
import { MESSAGE_ID_PREFIX } from '../ports/host.ts'
import type { Outcome, Sidecar } from './records.ts'

const VERBS: Record<Outcome, string> = {
  completed: 'finished',
  failed: 'failed',
  cancelled: 'was cancelled',
  interrupted: 'was interrupted',
}

export const getRunNoticeId = (sessionId: string): string => `${MESSAGE_ID_PREFIX}sidecar-${sessionId}`

/** Inside a transaction. */
export function tellParent(core: Core, { id, name, parent }: Sidecar, session: string, outcome: Outcome): void {
  if (!parent) return
  post(core, {
    id: getRunNoticeId(session),
    kind: 'notice',
    target: parent,
    mode: 'quiet',
    body: `[sidecar] sidecar ${name} (${id}) ${VERBS[outcome]}. Read it with sidecar_result when it is needed.`,
  })
}

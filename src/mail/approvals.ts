// Tells askers when their target has long been waiting for an approval that nobody may be there to give.
import type { Conversation } from '../directory/conversations.ts'
import { causeFrom } from './chains.ts'
import type { Core } from './core.ts'
import { amend, type Envelope, expectsAnswer, openMailFor } from './messages.ts'
import { saveNoticeSubject, toApprovalSubject } from './notice-subjects.ts'
import { post } from './posting.ts'
import type { Change } from './screening.ts'

export const approvalOverdueAt = ({ settings }: Core, { approvalSince }: Conversation): number | undefined =>
  approvalSince === null ? undefined : approvalSince + settings.approvalSeconds * 1000

/** Once for each question and approval. An asker that is still waiting sees `warnedAt` and stops. */
export function warnOfApproval(core: Core, target: Conversation): Change[] {
  const overdueAt = approvalOverdueAt(core, target)
  if (overdueAt === undefined || overdueAt > Date.now()) return []
  // A warning dated in the future was given before the clock stepped back, for an earlier approval.
  const isWarned = ({ warnedAt }: Envelope) => warnedAt !== null && warnedAt >= overdueAt && warnedAt <= Date.now()
  return openMailFor(core.store, target.id)
    .filter((message) => expectsAnswer(message) && message.state !== 'held' && !isWarned(message))
    .map((question) => () => {
      amend(core.store, question, { warnedAt: Date.now() })
      if (!question.sender || (question.waiter && question.kind === 'question')) return
      const notice = post(core, {
        kind: 'notice',
        sender: target.id,
        target: question.sender,
        mode: 'gather',
        cause: causeFrom(core.store, question.sender, question),
        body: `It is waiting for the user's approval and cannot answer ${question.id} until then. Tell the user.`,
      })
      saveNoticeSubject(core.store, toApprovalSubject(question.id), notice)
    })
}

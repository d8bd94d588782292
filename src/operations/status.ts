// Looking at a colleague's progress without disturbing it.
import { type Conversation, conversationOf, labelOf } from '../directory/conversations.ts'
import { whyOffline } from '../directory/machines.ts'
import { areRelated } from '../directory/relations.ts'
import { identify } from '../directory/resolver.ts'
import { isSameWorkspace } from '../directory/workspaces.ts'
import { causeOf, HuddleError } from '../errors.ts'
import { explainHold } from '../mail/holding.ts'
import { envelopes } from '../mail/messages.ts'
import { awaitedBy } from '../mail/waits.ts'
import { inquire } from '../remote/inquiries.ts'
import { NOT_SHARED } from '../remote/side.ts'
import { listWithheldQuestions, redactLog, WITHHELD_TEXT, type WithheldQuestion } from '../rules/withheld-answers.ts'
import type { Store } from '../store/store.ts'
import { type Caller, lookUp } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { type Progress, progressIn, type Shows } from './progress.ts'

const [DEFAULT_RECENT, MAX_RECENT] = [6, 40]
const LATEST_MESSAGES = 5

/** `approval`, or the handles of those whose answers it waits for. */
export function waitingOn(store: Store, conversation: Conversation): string | undefined {
  if (conversation.approvalSince !== null) return 'approval'
  return (
    awaitedBy(store, conversation.id)
      .map((id) => conversationOf(store, id).handle)
      .join(', ') || undefined
  )
}

/** What it has yet to read: our queued messages, and whatever else is in the host's queue. */
export function pendingFor({ store, host }: Huddle, id: string): number {
  const ours =
    store.value<number>("SELECT count(*) FROM messages WHERE open AND target = ? AND state = 'queued'", id) ?? 0
  return (
    ours +
    (host
      .session(id)
      ?.inbox()
      .filter((item) => !item.ours).length ?? 0)
  )
}

type Standing = Partial<Progress> & { pending?: number; waitingOn?: string; note?: string }

export async function progressOf(
  huddle: Huddle,
  target: Conversation,
  recent: number,
  { shows, withheldIds = [] }: { shows?: Shows; withheldIds?: string[] } = {},
): Promise<Standing> {
  const { store, host } = huddle
  const hasLog = target.kind === 'local' && !target.gone
  const progress = hasLog
    ? await host.log(target.id).then(
        (log) => progressIn(redactLog(log, withheldIds), recent, target.status === 'running', shows),
        (error) => ({ note: causeOf(error) }),
      )
    : {}
  return { pending: pendingFor(huddle, target.id), waitingOn: waitingOn(store, target), ...progress }
}

/** Only its own machine can read its log. */
async function progressElsewhere(huddle: Huddle, target: Conversation, recent: number): Promise<Standing> {
  if (target.gone) return { note: NOT_SHARED }
  const told = await inquire(huddle, target, recent, huddle.closing)
  const note = whyOffline(huddle.store, target) ?? 'Its machine does not answer.'
  return told ?? { pending: pendingFor(huddle, target.id), note }
}

async function getRedactedProgress(
  huddle: Huddle,
  target: Conversation,
  recent: number,
  withheld: WithheldQuestion[],
): Promise<Standing> {
  if (target.kind !== 'remote') return progressOf(huddle, target, recent, { withheldIds: withheld.map(({ id }) => id) })
  const progress = await progressElsewhere(huddle, target, recent)
  if (!withheld.some((question) => question.target === target.id)) return progress
  // Its machine does not say which turn a text belongs to.
  return {
    ...progress,
    lastError: progress.lastError && WITHHELD_TEXT,
    lastAssistantText: progress.lastAssistantText && WITHHELD_TEXT,
    recentMessages: progress.recentMessages?.filter(({ role }) => role === 'user'),
  }
}

/** Reading takes a link only outside the caller's workspace. An outside caller has no way to link. */
export function assertReadable(store: Store, { self, isPerson }: Caller, target: Conversation): void {
  const isInWorkspace = target.kind === 'local' && isSameWorkspace(self, target)
  if (isPerson || self.kind === 'outside' || isInWorkspace || areRelated(store, self.id, target.id)) return
  throw new HuddleError(
    'refused',
    `You have no link to ${labelOf(target)}, which is not in your workspace. Call conversation_link first.`,
  )
}

export async function status(huddle: Huddle, caller: Caller, request: { target: string; recent?: number }) {
  const { store } = huddle
  const named = await lookUp(huddle, caller, request.target, identify)
  assertReadable(store, caller, named)
  const recent = Math.min(Math.max(Math.trunc(request.recent || DEFAULT_RECENT), 1), MAX_RECENT)
  const withheld = listWithheldQuestions(store, caller.self)
  const progress = await getRedactedProgress(huddle, named, recent, withheld)
  const target = conversationOf(store, named.id)
  const sent = envelopes(
    store,
    `sender = ? AND target = ? AND kind IN ('message', 'question', 'task') ORDER BY seq DESC LIMIT ${LATEST_MESSAGES}`,
    caller.self.id,
    target.id,
  )
  return {
    handle: target.handle,
    sessionId: target.id,
    live: target.status !== 'inactive',
    status: target.status,
    archived: target.archived ? true : undefined,
    cwd: target.cwd,
    ...progress,
    messages: sent.reverse().map((message) => ({
      messageId: message.id,
      state: message.state,
      reason:
        message.state === 'held'
          ? explainHold(huddle, message)
          : withheld.some(({ id }) => id === message.id)
            ? WITHHELD_TEXT
            : (message.reason ?? undefined),
    })),
  }
}

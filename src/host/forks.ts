// Finds the conversation that a fork or a rewind was made from.
import { type Context, type DshEvent, isChildSession } from './dsh.ts'
import { eventsOf, headerOf } from './logs.ts'

export async function findForkSource(
  ctx: Context,
  id: string,
  listCandidates: (cwd: string) => Promise<string[]>,
): Promise<string | undefined> {
  const header = await headerOf(ctx, id)
  if (isChildSession(header)) return undefined
  if (header.parentSession) return findRootSession(ctx, header.parentSession)
  if (!('isSeeded' in header && header.isSeeded)) return undefined

  // From 0.2.1-rc.4 on, the header names no source. The last inherited message keeps its id.
  const events = await eventsOf(ctx, id)
  const messageId = events.slice(0, countInheritedEvents(events)).map(findMessageId).findLast(Boolean)
  if (!messageId) return undefined
  let siblingId: string | undefined
  for (const candidateId of await listCandidates(header.cwd ?? '')) {
    if (candidateId === id) continue
    const candidateEvents = await eventsOf(ctx, candidateId).catch(() => [])
    const index = candidateEvents.findLastIndex((event) => findMessageId(event) === messageId)
    if (index >= countInheritedEvents(candidateEvents)) return findRootSession(ctx, candidateId)
    if (index >= 0) siblingId ??= candidateId
  }
  // The session that first logged the message was deleted, and this fork of it has a copy.
  return siblingId && findRootSession(ctx, siblingId)
}

function findMessageId(event: DshEvent): string | undefined {
  if (event.type === 'user/message') return event.data.id
  return event.type === 'assistant/message' ? event.data.message.id : undefined
}

/** From 0.2 on, this event follows those that a fork copied. */
const isInheritanceMarker = ({ type, data }: { type: string; data: object }): boolean =>
  type === 'session/end-seed' && 'inherited' in data && data.inherited === true

/** A fork of a fork inherits its source's marker too, so the last one counts. */
const countInheritedEvents = (events: readonly DshEvent[]): number => events.findLastIndex(isInheritanceMarker) + 1

/** A subagent or a side chat can be forked too. The id of a deleted session is returned as it is. */
async function findRootSession(ctx: Context, id: string, visited = new Set([id])): Promise<string> {
  const header = await headerOf(ctx, id).catch(() => undefined)
  const parentId = header && isChildSession(header) ? header.parentSession : undefined
  return parentId && !visited.has(parentId) ? findRootSession(ctx, parentId, visited.add(parentId)) : id
}

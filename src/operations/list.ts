// Listing conversations, with the caller's links.
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import { linksFrom, linksTo } from '../directory/links.ts'
import { whyOffline } from '../directory/machines.ts'
import { type Search, search } from '../directory/search.ts'
import { isSameWorkspace } from '../directory/workspaces.ts'
import { checkOn } from '../remote/inquiries.ts'
import { clip } from '../text.ts'
import { dropExcessRows } from '../truncation.ts'
import type { Caller } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { pendingFor } from './status.ts'

/** What a list may cost a model that did not ask for more. */
const DEFAULT_LIST_BYTES = 4000
const MAX_TITLE = 80

export interface ListRequest {
  scope?: 'workspace' | 'all'
  query?: string
  limit?: number
  /** Bounds a list that has a `limit`. */
  maxBytes?: number
}

const hasLimit = (limit: number | undefined): limit is number => limit !== undefined && limit >= 1

export async function find(huddle: Huddle, request: Omit<Search, 'limit'> & { limit?: number }) {
  const { store, indexer, settings } = huddle
  await indexer.ready()
  const limit = hasLimit(request.limit)
    ? Math.trunc(Math.min(request.limit, Number.MAX_SAFE_INTEGER))
    : settings.maxListed
  const result = search(store, { ...request, limit })
  // A machine that has gone off says nothing, and its conversations would still seem open.
  return (await checkOn(store, result.found, huddle.closing)) ? search(store, { ...request, limit }) : result
}

/** Drops rows until all fit `maxBytes`, or without a limit the default size. */
export function fit({ limit, maxBytes = Infinity }: ListRequest, reserved: number, lists: unknown[][]): void {
  dropExcessRows(lists, (hasLimit(limit) ? maxBytes : DEFAULT_LIST_BYTES) - reserved)
}

export async function list(huddle: Huddle, { self }: Caller, request: ListRequest) {
  const { scope, query, limit } = request
  const { store } = huddle
  // A search looks everywhere unless told otherwise.
  const everywhere = scope === 'all' || (!scope && Boolean(query?.trim()))
  const { found, total } = await find(huddle, {
    query,
    limit,
    cwd: everywhere ? undefined : self.cwd,
    order: 'open-first',
  })
  const own = linksFrom(store, self.id)
  const nicknames = new Map(own.map(({ peer, name }) => [peer, name]))
  const identity = ({ handle, id }: Conversation) => ({ handle, sessionId: id })
  const titleOf = ({ title }: Conversation) => clip(title, MAX_TITLE) || undefined

  const conversations = found.map((other) => ({
    ...identity(other),
    title: titleOf(other),
    cwd: isSameWorkspace(self, other) ? undefined : other.cwd,
    status: other.status,
    live: other.status !== 'inactive' || undefined,
    offline: whyOffline(store, other) ? true : undefined,
    pending: pendingFor(huddle, other.id) || undefined,
    linkName: nicknames.get(other.id),
    isSelf: other.id === self.id || undefined,
  }))
  const links = own.map(({ peer, name, note }) => {
    const other = conversationOf(store, peer)
    return { name, ...identity(other), note, status: other.visible ? other.status : 'unknown', title: titleOf(other) }
  })
  const linkedBy = linksTo(store, self.id).map(({ owner, name }) => ({
    ...identity(conversationOf(store, owner)),
    name,
  }))
  const linkCount = links.length + linkedBy.length
  fit(request, 200, [conversations, links, linkedBy])
  return {
    self: self.id,
    selfHandle: self.handle,
    links,
    linkedBy,
    moreLinks: linkCount - links.length - linkedBy.length || undefined,
    conversations,
    more: total - conversations.length || undefined,
  }
}

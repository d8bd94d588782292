// This machine's side of the bridge: what every part of it works with.
import { type Conversation, findConversation } from '../directory/conversations.ts'
import { machineOf, sharing } from '../directory/machines.ts'
import type { Core } from '../mail/core.ts'
import type { Sandbox } from '../ports/log.ts'
import type { Store } from '../store/store.ts'

export interface Side extends Core {
  machine: string
  storeId: string
  /** The most that a sender elsewhere counts as being permitted. */
  trust: Sandbox
  /** How far the server's clock is ahead of ours. Times cross on that clock, so machines need not agree. */
  skewMs: number
}

export const toServerTime = ({ skewMs }: Side, at: number): number => Math.max(at + skewMs, 0)

/** Nothing that we hear of has happened in the future. */
export const toOwnTime = ({ skewMs }: Side, at: number): number => Math.min(at - skewMs, Date.now())

/** The id that a remote conversation has on its own machine. */
export const idThere = (id: string): string => id.slice(0, -machineOf(id).length - 1)

/** One that is not shared cannot be told from one that does not exist. */
export function findShared(store: Store, id: string): Conversation | undefined {
  const found = findConversation(store, id)
  return found && sharing(store)(found) ? found : undefined
}

export const NOT_SHARED = 'Its machine does not share such a conversation.'

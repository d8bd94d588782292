// The person's controls over held and running work. Everything here runs inside a transaction.
import { conversationOf } from '../directory/conversations.ts'
import type { Store } from '../store/store.ts'
import { listChainsWithDescendants, spendWake } from './chains.ts'
import type { Core } from './core.ts'
import { getChangeSeq } from './event-order.ts'
import { FRONT } from './front.ts'
import { amend, type Envelope, envelopes } from './messages.ts'
import { hold } from './outcomes.ts'

/** A resume releases every held message of a chain, except those that need a grant. */
const RESUMABLE_IN_CHAIN = "chain = ? AND state = 'held' AND reason != 'permissions'"

function release(store: Store, message: Envelope): void {
  const releaseSeq = store.value<number>('SELECT max(seq) FROM messages')
  amend(store, message, { state: 'queued', reason: null, hops: 0, queuedAt: Date.now(), releaseSeq })
}

const countResumableMessages = (store: Store, chain: string): number =>
  store.value(`SELECT count(*) FROM messages WHERE ${RESUMABLE_IN_CHAIN}`, chain) ?? 0

/** The chains that the user stopped before another of `chainIds`, which has held messages, began. */
export function listSupersededChains(store: Store, chainIds: string[]): string[] {
  const blockedIds = chainIds.filter((id) => countResumableMessages(store, id) > 0)
  return store.column(
    `SELECT id FROM chains WHERE id IN (SELECT value FROM json_each(?1))
       AND stopSeq <= (SELECT max(startSeq) FROM chains WHERE id IN (SELECT value FROM json_each(?1)))`,
    JSON.stringify(blockedIds),
  )
}

/** Renews the chains' budgets and releases what they held, but for what still needs allowing. Returns how many. */
export const resumeChain = (core: Core, ...chainIds: string[]): number =>
  listChainsWithDescendants(core.store, chainIds).reduce((count, id) => count + resumeSingleChain(core, id), 0)

function resumeSingleChain(core: Core, chain: string): number {
  const { store } = core
  store.run(
    'UPDATE chains SET wakes = 0, spawns = 0, stopped = 0, stopSeq = NULL, startedAt = ?, startSeq = ? WHERE id = ?',
    Date.now(),
    getChangeSeq(store),
    chain,
  )
  store.announce('chain', chain)
  const held = envelopes(store, `${RESUMABLE_IN_CHAIN} ORDER BY seq`, chain)
  for (const message of held) {
    spendWake(core, chain)
    release(store, message)
  }
  return held.length
}

/** Releases what one conversation could not send another for lack of consent. Returns how many. */
export function releasePair(store: Store, sender: string, target: string): number {
  const held = envelopes(
    store,
    "open AND sender = ? AND target = ? AND state = 'held' AND reason = 'permissions'",
    sender,
    target,
  )
  for (const message of held) release(store, message)
  return held.length
}

/** Holds the chains' waking messages, now and from now on, and returns how many. Each process ends its own work. */
export const stopChain = (core: Core, ...chainIds: string[]): number =>
  listChainsWithDescendants(core.store, chainIds).reduce((count, id) => count + stopSingleChain(core, id), 0)

function stopSingleChain(core: Core, chain: string): number {
  const { store } = core
  store.announce('chain', chain)
  store.run('UPDATE chains SET stopped = 1, stopSeq = coalesce(stopSeq, ?) WHERE id = ?', getChangeSeq(store), chain)
  const alreadyHeldCount = countResumableMessages(store, chain)
  const queued = envelopes(store, "chain = ? AND state = 'queued' AND mode != 'quiet'", chain)
  // Holding a long line at once would hold the event loop too. A conversation's holder screens the rest as it comes up.
  const lines = Map.groupBy(queued, ({ target }) => target)
  for (const [target, line] of lines) {
    const isLocal = conversationOf(store, target).kind === 'local'
    for (const message of isLocal ? line.slice(0, FRONT) : line) hold(core, message, 'stop')
  }
  return alreadyHeldCount + queued.length
}

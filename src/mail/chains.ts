// Chains: everything that follows from one prompt typed by the person, and the budget that it may spend.
import { randomUUID } from 'node:crypto'
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import type { Core } from './core.ts'
import { getChangeSeq } from './event-order.ts'

export interface Chain {
  id: string
  /** The conversation in which it began. */
  origin: string
  /** When it began, or when the person last resumed it. */
  startedAt: number
  /** The change sequence at `startedAt`. Defaults to that of storing it. Null if it began on another machine. */
  startSeq?: number | null
  /** The chain of the running turn that the user steered to begin this one. */
  parent?: string | null
}

export interface ChainRecord extends Required<Chain> {
  wakes: number
  spawns: number
  stopped: 0 | 1
}

/** Why a message is sent: its chain, and how many sends in a row on the way here came from turns that did no work. */
export interface Cause {
  chain: Chain
  hops: number
}

export const newChain = (origin: string, startSeq?: number): Chain => ({
  id: randomUUID(),
  origin,
  startedAt: Date.now(),
  startSeq,
})

export const findChain = (store: Store, id: string | null): ChainRecord | undefined =>
  store.get('SELECT * FROM chains WHERE id = ?', id)

/** The chains, and those that the user began by steering their turns, at any depth. */
export const listChainsWithDescendants = (store: Store, chainIds: string[]): string[] =>
  store.column(
    `WITH RECURSIVE tree (id) AS (
       SELECT value FROM json_each(?) UNION SELECT chains.id FROM tree CROSS JOIN chains ON parent = tree.id)
     SELECT id FROM tree`,
    JSON.stringify(chainIds),
  )

/** The cause that a stored message or conversation carries on. */
export const causeFrom = (
  store: Store,
  origin: string,
  { chain, hops }: { chain: string | null; hops: number },
): Cause => ({
  chain: findChain(store, chain) ?? newChain(origin),
  hops,
})

/** Inside a transaction. */
export function keepChain(store: Store, chain: Chain): ChainRecord {
  const { id, origin, startedAt, startSeq = getChangeSeq(store), parent = null } = chain
  store.run(
    'INSERT OR IGNORE INTO chains (id, origin, startedAt, startSeq, parent) VALUES (?, ?, ?, ?, ?)',
    ...[id, origin, startedAt, startSeq, parent],
  )
  return findChain(store, id) as ChainRecord
}

/** Inside a transaction. Returns false when the budget is spent. */
export const spendWake = ({ store, settings }: Core, chain: string | null): boolean =>
  store.run('UPDATE chains SET wakes = wakes + 1 WHERE id = ? AND wakes < ?', chain, settings.maxWakes) > 0

/** Inside a transaction. */
export function refundWake(store: Store, chain: string | null): void {
  store.run('UPDATE chains SET wakes = wakes - 1 WHERE id = ? AND wakes > 0', chain)
}

/** Inside a transaction. */
export function spendSpawn({ store, settings }: Core, chain: Chain): void {
  keepChain(store, chain)
  if (store.run('UPDATE chains SET spawns = spawns + 1 WHERE id = ? AND spawns < ?', chain.id, settings.maxSpawns))
    return
  throw new HuddleError(
    'limit',
    `This work has already spawned ${settings.maxSpawns} conversations (maxSpawns). ` +
      'Use those, or ask the user to run /huddle resume.',
  )
}

/** Inside a transaction. */
export function refundSpawn(store: Store, chain: Chain): void {
  store.run('UPDATE chains SET spawns = spawns - 1 WHERE id = ? AND spawns > 0', chain.id)
}

// Keeps a chain stopped or resumed on every machine that it has reached. All inside a transaction.
import { type Chain, type ChainRecord, findChain, keepChain } from '../mail/chains.ts'
import { resumeChain, stopChain } from '../mail/release.ts'
import type { Store } from '../store/store.ts'
import type { FrameOf } from './frames.ts'
import { enqueue } from './packets.ts'
import { type Side, toOwnTime, toServerTime } from './side.ts'

type Crossing = FrameOf<'chain'>['chain']

const versionOf = (store: Store, chain: string) =>
  store.value<number>('SELECT max(version) FROM crossed_chains WHERE chain = ?', chain) ?? 0

/** The chains that the person has stopped or resumed since other machines were last told. */
export const untoldChains = (store: Store, only?: string): string[] =>
  store.column(
    `SELECT DISTINCT id FROM crossed_chains x JOIN chains c ON id = chain
     WHERE ${only ? 'chain = ?' : 'true'} AND (x.stopped, x.startedAt) != (c.stopped, c.startedAt)`,
    ...(only ? [only] : []),
  )

export function tellOfChain(side: Side, id: string): void {
  if (untoldChains(side.store, id).length > 0) spread(side, id, versionOf(side.store, id) + 1)
}

/** Notes that the chain reaches a machine, and gives it as that machine is to hear of it. */
export function cross(side: Side, chain: Chain, machine: string, version = 0): Crossing {
  const { store } = side
  const { id, stopped, startedAt } = keepChain(store, chain)
  tellOfChain(side, id)
  const latest = Math.max(versionOf(store, id), version)
  store.run('INSERT OR REPLACE INTO crossed_chains VALUES (?, ?, ?, ?, ?)', id, machine, latest, stopped, startedAt)
  return { id, stopped: stopped === 1, startedAt: toServerTime(side, startedAt), version: latest }
}

/** The chain of a message that arrives. One that is new here begins, for us, in its sender. */
export function meetChain(side: Side, machine: string, told: Crossing, sender: string): Chain {
  const known = findChain(side.store, told.id)
  const chain = known ?? { id: told.id, origin: sender, startedAt: toOwnTime(side, told.startedAt), startSeq: null }
  const ours = cross(side, chain, machine, known ? 0 : told.version)
  // It was stopped or resumed before that machine had any part in it.
  if (ours.version > told.version) enqueue(side.store, machine, { type: 'chain', chain: ours })
  takeChain(side, machine, told)
  return chain
}

/** The later version wins, and of two made at once the stop. Only a machine that the chain has reached has a say. */
export function takeChain(side: Side, machine: string, { id, stopped, version }: Crossing): void {
  const { store } = side
  if (!store.get('SELECT 1 FROM crossed_chains WHERE chain = ? AND machine = ?', id, machine)) return
  tellOfChain(side, id)
  const ours = versionOf(store, id)
  if (version < ours || (version === ours && (!stopped || findChain(store, id)?.stopped))) return
  if (stopped) stopChain(side, id)
  else resumeChain(side, id)
  spread(side, id, version, machine)
}

function spread(side: Side, id: string, version: number, heardFrom?: string): void {
  const { store } = side
  const { stopped, startedAt } = findChain(store, id) as ChainRecord
  store.run(
    'UPDATE crossed_chains SET version = ?, stopped = ?, startedAt = ? WHERE chain = ?',
    ...[version, stopped, startedAt, id],
  )
  const chain = { id, version, stopped: stopped === 1, startedAt: toServerTime(side, startedAt) }
  for (const machine of store.column<string>('SELECT machine FROM crossed_chains WHERE chain = ?', id)) {
    if (machine !== heardFrom) enqueue(store, machine, { type: 'chain', chain })
  }
}

// Orders the start of a chain and a Stop without depending on the wall clock, which can step back.
import type { Conversation } from '../directory/conversations.ts'
import type { Store } from '../store/store.ts'
import type { ChainRecord } from './chains.ts'

export type LastStop = Pick<Conversation, 'stoppedAt' | 'stopSeq'>

/** Read when an event occurs. Storing the event advances it, so every later event reads a greater value. */
export const getChangeSeq = (store: Store): number => store.value<number>('SELECT max(seq) FROM changes') ?? 0

/**
 * Timestamps decide only where there is no sequence: for a chain that began on another machine (`startSeq` is null),
 * and for two events with no commit between them, as while the store is locked.
 */
export function isStartedBeforeStop({ startSeq, startedAt }: ChainRecord, { stopSeq, stoppedAt }: LastStop): boolean {
  if (stoppedAt === null) return false
  return startSeq === null || startSeq === stopSeq ? startedAt <= stoppedAt : startSeq < stopSeq
}

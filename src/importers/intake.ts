// Puts items into the store once each. One that is refused is named, and the others still go in.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import type { Source } from './holdings.ts'
import { type Kind, markImported, wasImported } from './ledger.ts'

/** Small enough that a batch never holds the event loop for long. */
const BATCH = 25

export interface Item {
  kind: Kind
  /** The same each time that it is read, from wherever. */
  key: string
  /** The subject of a sentence for the person. */
  name: string
  /** Whatever has to be awaited first. `note` completes a sentence about the item. */
  prepare?(note: (remark: string) => void): Promise<void>
  /** Inside a transaction. Returns whether the store lacked it. */
  adopt(note: (remark: string) => void): boolean
}

export interface Outcome {
  added: Partial<Record<Kind, number>>
  /** How many were in the store already, or had been imported before. */
  known: number
  problems: string[]
}

/** `again` also brings back what was imported before and has been removed since. */
export async function takeIn(store: Store, source: Source, items: Iterable<Item>, again = false): Promise<Outcome> {
  const outcome: Outcome = { added: {}, known: 0, problems: [] }
  const isDue = ({ kind, key }: Item) => again || !wasImported(store, kind, key, source)
  const noteOn = (item: Item) => (remark: string) => void outcome.problems.push(`${item.name} ${remark}`)
  const refuse = (item: Item, error: unknown) => {
    if (!(error instanceof HuddleError) || error.code === 'store') throw error
    noteOn(item)(`was not carried over. ${error.message}`)
  }
  const adopt = (item: Item) => {
    // Asked again under the lock, as another process may be starting too.
    const isNew = isDue(item) && store.attempt(() => item.adopt(noteOn(item)))
    markImported(store, item.kind, item.key, source)
    if (isNew) outcome.added[item.kind] = (outcome.added[item.kind] ?? 0) + 1
    else outcome.known++
  }

  for (const batch of batchesOf(items)) {
    await yieldTurn()
    const ready: Item[] = []
    for (const item of batch) {
      try {
        if (isDue(item)) await item.prepare?.(noteOn(item))
        ready.push(item)
      } catch (error) {
        refuse(item, error)
      }
    }
    await store.write(() => {
      for (const item of ready) {
        try {
          adopt(item)
        } catch (error) {
          refuse(item, error)
        }
      }
    })
  }
  return outcome
}

function* batchesOf(items: Iterable<Item>): Generator<Item[]> {
  const batch: Item[] = []
  for (const item of items) if (batch.push(item) === BATCH) yield batch.splice(0)
  if (batch.length > 0) yield batch
}

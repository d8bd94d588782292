// Between the store and frames: what other machines are yet to be told, and what their frames change here.
import { isRemote } from '../directory/conversations.ts'
import type { Change } from '../mail/screening.ts'
import { takeChain } from './chains.ts'
import { uncarried, untold } from './crossings.ts'
import type { Frame } from './frames.ts'
import { takeProgress } from './inquiries.ts'
import { takeMail, takeNewWait, takeWish, tellReport } from './receiving.ts'
import { handleRejection } from './rejections.ts'
import { carry, takeReport, tellWish, untoldWaits } from './sending.ts'
import type { Side } from './side.ts'
import { spentWatches, takeSpent, takeWatches, untoldWatches } from './watches.ts'

/** So that a backlog never holds the event loop for long. */
const BATCH = 16

/** Where to look: the conversations whose mail may have changed, and whether any watch may have. */
export interface Changed {
  targets: Set<string>
  watches: boolean
}

/**
 * The next frames to enqueue. An answer goes before what its author writes next, or its asker would still seem to be
 * waiting. A watch goes before the mail that may set it off, and word that it is spent after its notice.
 */
export function untoldNews(side: Side, { targets, watches }: Changed): Change[] {
  const { store } = side
  const states = [...targets].flatMap((target) =>
    untold(store, target, BATCH).map(
      (message) => () => (isRemote(store, target) ? tellWish : tellReport)(side, message),
    ),
  )
  const first = [...states, ...untoldWaits(side), ...(watches ? untoldWatches(side) : [])]
  if (first.length > 0) return first
  const mail = [...targets].flatMap((target) => (isRemote(store, target) ? uncarried(store, target, BATCH) : []))
  if (mail.length > 0) return mail.slice(0, BATCH).map((message) => () => carry(side, message))
  return watches ? spentWatches(side) : []
}

/** Inside a transaction. An inquiry changes nothing, and is answered afterwards. */
export function takeFrame(side: Side, machine: string, frame: Frame): void {
  if (frame.type === 'mail') takeMail(side, machine, frame)
  else if (frame.type === 'report') takeReport(side, machine, frame)
  else if (frame.type === 'wish') takeWish(side, machine, frame)
  else if (frame.type === 'wait') takeNewWait(side, machine, frame)
  else if (frame.type === 'chain') takeChain(side, machine, frame.chain)
  else if (frame.type === 'watches') takeWatches(side, machine, frame)
  else if (frame.type === 'spent') takeSpent(side, machine, frame)
  else if (frame.type === 'progress') takeProgress(side.store, machine, frame)
  else if (frame.type === 'rejection') handleRejection(side, machine, frame)
}

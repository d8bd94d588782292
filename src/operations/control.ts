// The person's brake and release for the work around a conversation.
import { listChainsWithDescendants } from '../mail/chains.ts'
import { listSupersededChains, resumeChain, stopChain } from '../mail/release.ts'
import { listRunningWork, RUNNING_WORK, type RunningWork } from '../mail/running-work.ts'
import type { Store } from '../store/store.ts'
import { startWait } from '../store/waiting.ts'
import type { Huddle } from './huddle.ts'

const STOP_TIMEOUT_MS = 5000

export interface StopResult {
  stopped: RunningWork[]
  /** Still running after `STOP_TIMEOUT_MS`. */
  unconfirmed: RunningWork[]
  held: number
}

/**
 * The conversation's latest chain, and any other with unfinished work that began in it or concerns it:
 * by the time the person types a command, a newer prompt has often begun a newer chain.
 * A job in the conversation where its chain began, such as the user's dev server, does not make that chain unfinished.
 */
export const chainsAround = (store: Store, id: string): string[] =>
  store.column(
    `WITH RECURSIVE unfinished (chain, isInvolved) AS (
       SELECT chain, ?1 IN (sender, target) FROM messages INDEXED BY messages_open_by_target WHERE open AND mode != 'quiet'
       UNION SELECT chain, conversation = ?1 FROM ${RUNNING_WORK} CROSS JOIN chains ON id = chain
         WHERE job = '' OR conversation != origin
       UNION SELECT parent, false FROM unfinished CROSS JOIN chains ON id = chain WHERE parent IS NOT NULL)
     SELECT chain FROM conversations WHERE id = ?1 AND chain IS NOT NULL
     UNION SELECT chain FROM unfinished CROSS JOIN chains ON id = chain WHERE isInvolved OR origin = ?1`,
    id,
  )

/** Returns how many held messages were released. */
export const resume = (huddle: Huddle, chains: string[]): Promise<number> =>
  huddle.store.write(() => resumeChain(huddle, ...chains))

/** Resumes the latest work around a conversation. A plan that was stopped and then replaced must not run with it. */
export const resumeLatestChains = (huddle: Huddle, conversationId: string) =>
  huddle.store.write(() => {
    const chainIds = chainsAround(huddle.store, conversationId)
    const supersededIds = listSupersededChains(huddle.store, chainIds)
    const releasedCount = resumeChain(huddle, ...chainIds.filter((id) => !supersededIds.includes(id)))
    return { releasedCount, hasSupersededChains: supersededIds.length > 0 }
  })

/** Resolves once the work has ended, in whichever process it ran, or at the timeout. */
export async function stop(huddle: Huddle, chains: string[]): Promise<StopResult> {
  const { store, closing } = huddle
  const { chainIds, work, held } = await store.write(() => {
    const chainIds = listChainsWithDescendants(store, chains)
    return { chainIds, work: listRunningWork(store, chainIds), held: stopChain(huddle, ...chains) }
  })
  const toKey = ({ session, job }: RunningWork) => `${session} ${job}`
  let unconfirmed = work
  const updateUnconfirmed = () => {
    const runningKeys = new Set(listRunningWork(store, chainIds).map(toKey))
    unconfirmed = unconfirmed.filter((row) => runningKeys.has(toKey(row)))
    return unconfirmed.length
  }
  if (!closing.aborted && updateUnconfirmed() > 0) {
    await startWait({ deadline: Date.now() + STOP_TIMEOUT_MS, signal: closing }, (end) =>
      (['work', 'conversation', 'processes'] as const).map((topic) =>
        store.on(topic, () => updateUnconfirmed() === 0 && end()),
      ),
    ).ended
  }
  return { stopped: work.filter((row) => !unconfirmed.includes(row)), unconfirmed, held }
}

// What a long-running host does at start and once a day: deletes expired data, then compacts the store.
import type { Indexer } from '../directory/indexer.ts'
import { getSessionRoot, recordListing } from '../directory/locations.ts'
import { causeOf } from '../errors.ts'
import { report } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { forgetOldMail } from '../mail/retention.ts'
import type { Host } from '../ports/host.ts'
import { compactIfRequested } from '../store/compaction.ts'
import { purgeDeletedConversations } from './purge.ts'

export async function runMaintenance(core: Core, host: Host, indexer: Indexer): Promise<void> {
  const { store } = core
  /** A step that fails must not prevent the others. */
  async function runStep<Result>(description: string, step: () => Promise<Result>) {
    try {
      return await step()
    } catch (error) {
      if (!store.closed) report(`Could not ${description}: ${causeOf(error)}`)
      return undefined
    }
  }

  const [listedIds] = await Promise.all([
    runStep('list the conversations', () => indexer.reconcile()),
    runStep('delete expired messages', () => forgetOldMail(core)),
  ])
  await runStep('delete the data of deleted conversations', async () => {
    if (!listedIds) return
    const sessionRoot = getSessionRoot(host)
    await recordListing(store, sessionRoot, listedIds)
    await purgeDeletedConversations(core, sessionRoot)
  })
  await runStep('compact the store', () => compactIfRequested(store))
}

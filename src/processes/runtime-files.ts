// Recreates this host's lock files and socket when they are deleted from `run/`, so that other processes can reach it.
import { existsSync, type FSWatcher, watch } from 'node:fs'
import { dirname } from 'node:path'
import { contain } from '../faults.ts'
import { getStoreLockFile } from '../store/files.ts'
import type { Store } from '../store/store.ts'
import type { Presence } from './presence.ts'

/** Lets a recursive delete finish first, which would otherwise fail on the recreated files. */
const REPAIR_DELAY_MS = 250

export function watchRuntimeFiles(store: Store, presence: Presence, signal: AbortSignal): void {
  const storeLockFile = getStoreLockFile(store.connection.stateDir)
  let watcher: FSWatcher | undefined
  let isScheduled = false

  function scheduleRepair(): void {
    if (isScheduled) return
    isScheduled = true
    setTimeout(() => {
      isScheduled = false
      if (!signal.aborted) contain('recreate the files in run/', repairFiles)
    }, REPAIR_DELAY_MS).unref()
  }

  async function repairFiles(): Promise<void> {
    // A state directory that was deleted as a whole must stay deleted.
    store.connection.assertFilesUnchanged()
    if (!(await presence.repair()) && existsSync(storeLockFile)) return
    await store.connection.renewLock()
    startWatcher()
    await store.record(() => store.announce('processes'))
  }

  /** Watches the directory: on macOS, watching a file opens it, and closing it would release the lock. */
  function startWatcher(): void {
    watcher?.close()
    watcher = watch(dirname(storeLockFile), { persistent: false, signal }, scheduleRepair).on('error', scheduleRepair)
  }

  contain('watch run/', startWatcher)
  // The files can have been deleted while the plugin was unloaded.
  scheduleRepair()
}

// On Windows, a rename or delete fails while another program, such as an antivirus scanner, has a file open.

import { setTimeout as sleep } from 'node:timers/promises'

const RETRY_DELAYS_MS = [50, 100, 200, 400, 800, 1600, 3200, 3200]
/** A directory is `ENOTEMPTY` until the last handle of a deleted file in it is closed. */
const FILE_IN_USE_CODES = new Set<unknown>(['EPERM', 'EACCES', 'EBUSY', 'ENOTEMPTY'])

export const isFileInUseError = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && FILE_IN_USE_CODES.has(error.code)

/** Retries on every platform, because WSL and network shares apply Windows' locks too. */
export async function retryWhileInUse(operation: () => Promise<void>): Promise<void> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await operation()
    } catch (error) {
      if (!isFileInUseError(error)) throw error
      await sleep(delayMs)
    }
  }
  return operation()
}

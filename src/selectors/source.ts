// What holds for a selector as it is written: its size limit, and quotes that are no part of it.

import { HuddleError } from '../errors.ts'

const MAX_SELECTOR_BYTES = 2048

export function checkSize(field: string, source: string): void {
  const bytes = Buffer.byteLength(source)
  if (bytes <= MAX_SELECTOR_BYTES) return
  throw new HuddleError('limit', `${field} is ${bytes} bytes; the limit is ${MAX_SELECTOR_BYTES}. Shorten it.`)
}

/** People and models quote a whole command or path, as they would in prose. `"a" "b"` is not one quotation. */
export const unquoted = (source: string): string =>
  source.trim().replace(/^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’|「([^」]*)」)$/, '$1$2$3$4$5$6')

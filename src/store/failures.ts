// SQLite's result codes, and what each means to the person. See sqlite.org/rescode.html.
import { causeOf, HuddleError } from '../errors.ts'

const [BUSY, READONLY, IOERR, CORRUPT, FULL, CANTOPEN, NOTADB] = [5, 8, 10, 11, 13, 14, 26]

const DAMAGED = 'is damaged and was left untouched. Run dsh-huddle restore <backup>, or move it away to start afresh'
const MEANINGS = new Map([
  [BUSY, 'is locked by another process. Try again'],
  [READONLY, 'is read-only. Make it writable'],
  [IOERR, 'could not be read or written (disk I/O error). Check that the disk is not full'],
  [FULL, 'cannot grow: the disk is full. Free some space'],
  [CANTOPEN, 'cannot be opened. Check the folder and its permissions'],
  [CORRUPT, DAMAGED],
  [NOTADB, DAMAGED],
])

/** The low byte of an extended result code is the primary one. */
function codeOf(error: unknown): number {
  const original = error instanceof HuddleError ? error.cause : error
  return ((original as { errcode?: number } | undefined)?.errcode ?? 0) & 0xff
}

export const isBusy = (error: unknown): boolean => codeOf(error) === BUSY

export const isDiskTrouble = (error: unknown): boolean => [FULL, IOERR].includes(codeOf(error))

export const isDamage = (error: unknown): boolean => MEANINGS.get(codeOf(error)) === DAMAGED

/** Words a failure of the store for whoever called. Any other error is returned as it is. */
export function explain(error: unknown, file: string): unknown {
  const meaning = MEANINGS.get(codeOf(error))
  if (!meaning || error instanceof HuddleError) return error
  return new HuddleError('store', `Nothing was stored: the huddle store ${file} ${meaning}.`, { cause: error })
}

export function explainOpening(error: unknown, file: string): HuddleError {
  const known = error instanceof HuddleError ? error.message : MEANINGS.get(codeOf(error))
  const meaning = known ?? `cannot be opened (${causeOf(error)}). Mend that`
  const advice = isBusy(error) ? '' : ', then restart'
  return new HuddleError('store', `Huddle is off: its store ${file} ${meaning}${advice}.`, { cause: error })
}

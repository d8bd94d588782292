// The one error that callers are meant to read: it names the cause and says what to do next.

export type ErrorCode =
  'invalid' | 'not-found' | 'ambiguous' | 'refused' | 'limit' | 'deadlock' | 'unsupported' | 'store'

export class HuddleError extends Error {
  override readonly name = 'HuddleError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

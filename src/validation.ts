// Words a failed check of arguments, configuration or a request.
import type { ZodError } from 'zod'
import { clip } from './text.ts'

const MAX_ISSUES = 5

export const explainIssues = (error: ZodError): string =>
  error.issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => clip(path.length > 0 ? `${path.join('.')}: ${message}` : message, 200))
    .join('; ')

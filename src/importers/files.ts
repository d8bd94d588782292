// Reading the files. They are only ever read, and any fault in one is an error that says what it is.
import { readFile } from 'node:fs/promises'
import * as z from 'zod'
import { causeOf, HuddleError } from '../errors.ts'
import { clip } from '../text.ts'
import { explainIssues } from '../validation.ts'
import { EXPORT_HEADER, HOLDINGS, type Reading } from './holdings.ts'

export async function readJson(file: string): Promise<unknown> {
  const bytes = await readFile(file).catch((cause) => {
    throw new HuddleError('not-found', `it cannot be read (${causeOf(cause)})`, { cause })
  })
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (cause) {
    throw new HuddleError('invalid', `it is not JSON in UTF-8 (${clip(causeOf(cause), 200)})`, { cause })
  }
}

export function shaped<Schema extends z.ZodType>(schema: Schema, json: unknown): z.output<Schema> {
  const parsed = schema.safeParse(json)
  if (parsed.success) return parsed.data
  throw new HuddleError('invalid', `it has the wrong shape (${explainIssues(parsed.error)})`)
}

export function refuseVersion(version: unknown, known: string): never {
  throw new HuddleError(
    'unsupported',
    `its version is ${JSON.stringify(version) ?? 'missing'}, and only ${known} can be read`,
  )
}

export function readExport(json: unknown): Reading {
  const { format: _format, version, ...holdings } = shaped(z.looseObject({ version: z.unknown().optional() }), json)
  if (version !== EXPORT_HEADER.version) refuseVersion(version, String(EXPORT_HEADER.version))
  return { source: 'export', ...shaped(HOLDINGS, holdings) }
}

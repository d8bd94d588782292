// Keeps every tool result under the host's size limit. Above it the host cuts the text, whatever its structure.
import { causeOf, HuddleError } from '../errors.ts'
import {
  dropExcessRows,
  type FormatReadCall,
  getFairShare,
  getJsonBytes,
  getUtf8Bytes,
  type MeasureBytes,
  sumValues,
  truncateMiddle,
} from '../truncation.ts'

/**
 * dsh 0.1 allows 50,000 bytes, and 0.2 allows 12,500 tokens at four characters each. The difference is for what is
 * added afterwards, such as `unread` over MCP.
 */
export const MAX_RESULT_BYTES = 48_000
/** Ids, paths and notes are shorter than this. Rows are dropped rather than texts truncated further. */
const MIN_TEXT_BYTES = 500
const OMITTED_FIELD_BYTES = 200

/** A string in a tool result that the model can also read through another call. */
export class PageableText {
  readonly text: string
  readonly formatReadCall: FormatReadCall | undefined

  constructor(text: string, formatReadCall?: FormatReadCall) {
    this.text = text
    this.formatReadCall = formatReadCall
  }

  toJSON(): string {
    return this.text
  }
}

/** A text result whose sections share the limit. They are concatenated. */
export type TextSections = (string | PageableText)[]

export const isWithinLimit = (result: object | string): boolean =>
  (typeof result === 'string' ? getUtf8Bytes(result) : getJsonBytes(result)) <= MAX_RESULT_BYTES

export const joinSections = (sections: TextSections): string =>
  sections.map((section) => (typeof section === 'string' ? section : section.text)).join('')

/** The longest texts are truncated to equal sizes. If that is not enough, `omitted` counts the rows dropped from each list. */
export function limitResult(result: object | string | TextSections): object | string {
  if (typeof result === 'string') return truncateMiddle(result, MAX_RESULT_BYTES)
  if (Array.isArray(result)) {
    const sections = truncateTexts(result, getUtf8Bytes(joinSections(result)), getUtf8Bytes)
    return limitResult(joinSections(sections))
  }
  const truncated = truncateTexts(result, getJsonBytes(result), getJsonBytes)
  return isWithinLimit(truncated) ? truncated : dropRows(truncated)
}

/** An error can quote an argument of any length. */
export function limitError(error: unknown): unknown {
  const message = causeOf(error)
  if (isWithinLimit(message)) return error
  const code = error instanceof HuddleError ? error.code : 'limit'
  return new HuddleError(code, truncateMiddle(message, MAX_RESULT_BYTES), { cause: error })
}

function truncateTexts<Value>(value: Value, totalBytes: number, measureBytes: MeasureBytes): Value {
  if (totalBytes <= MAX_RESULT_BYTES) return mapTexts(value, ({ text }) => text) as Value
  const sizes: number[] = []
  mapTexts(value, ({ text }) => sizes.push(measureBytes(text)))
  const structureBytes = totalBytes - sumValues(sizes)
  const share = Math.max(getFairShare(sizes, MAX_RESULT_BYTES - structureBytes), MIN_TEXT_BYTES)
  return mapTexts(value, ({ text, formatReadCall }) =>
    truncateMiddle(text, share, { formatReadCall, measureBytes }),
  ) as Value
}

function mapTexts(value: unknown, map: (text: PageableText) => unknown): unknown {
  if (typeof value === 'string') return map(new PageableText(value))
  if (value instanceof PageableText) return map(value)
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapTexts(field, map)]))
}

function dropRows(result: object): object {
  const lists = Object.entries(result).flatMap(([key, field]) =>
    Array.isArray(field) ? [{ key, rows: field, rowCount: field.length }] : [],
  )
  const otherBytes = getJsonBytes({ ...result, ...Object.fromEntries(lists.map(({ key }) => [key, []])) })
  dropExcessRows(
    lists.map(({ rows }) => rows),
    MAX_RESULT_BYTES - OMITTED_FIELD_BYTES - otherBytes,
  )
  const omitted = lists.flatMap(({ key, rows, rowCount }) =>
    rowCount > rows.length ? [[key, rowCount - rows.length]] : [],
  )
  return { ...result, omitted: Object.fromEntries(omitted) }
}

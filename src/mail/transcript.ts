// What was said in a conversation, as pages. An offset counts the UTF-16 code units of all earlier texts, and a log
// only grows, so an offset always refers to the same character.
import type { Entry, Log } from '../ports/log.ts'
import { findLargest, floorToCodePoint, getJsonBytes, sumValues } from '../truncation.ts'
import { isFromNobody } from './framing.ts'

/** Of JSON. */
const PAGE_BYTES = 32_000

export interface TranscriptEntry {
  role: 'user' | 'assistant' | 'peer'
  text: string
}

export interface TranscriptPage {
  offset: number
  total: number
  /** The offset of the next page, if there is one. */
  next?: number
  /** `continued` marks one that starts before the page. */
  messages: (TranscriptEntry & { continued?: true })[]
}

/** Undefined for tool calls and results, thinking, the host's context and this plugin's notices. Offsets depend on this. */
export function toTranscriptEntry(entry: Entry): TranscriptEntry | undefined {
  if ((entry.type !== 'input' && entry.type !== 'output') || !entry.text.trim()) return undefined
  const { text } = entry
  if (entry.type === 'output') return { role: 'assistant', text }
  if (entry.from === 'person') return { role: 'user', text }
  return entry.from === 'huddle' && !isFromNobody(text) ? { role: 'peer', text } : undefined
}

export interface LogPageRequest {
  messageId?: string
  offset: number
}

/** Undefined if the log does not contain `messageId`. */
export function getLogPage(log: Log, { messageId, offset }: LogPageRequest): TranscriptPage | undefined {
  const entries = messageId ? listTurnTranscript(log, messageId) : listTranscript(log)
  return entries && getTranscriptPage(entries, offset)
}

function listTranscript(log: Log): TranscriptEntry[] {
  return Array.from(log.newestFirst(), toTranscriptEntry)
    .filter((entry) => entry !== undefined)
    .reverse()
}

/** What follows a message in the turn that took it. Undefined if the log does not contain the message. */
function listTurnTranscript(log: Log, messageId: string): TranscriptEntry[] | undefined {
  const entries: TranscriptEntry[] = []
  for (const entry of log.newestFirst()) {
    if (entry.type === 'input' && entry.id === messageId) return entries.reverse()
    if (entry.type === 'turn-start') entries.length = 0
    const transcriptEntry = toTranscriptEntry(entry)
    if (transcriptEntry) entries.push(transcriptEntry)
  }
  return undefined
}

/** A negative `requestedOffset` counts from the end. A long entry is split across pages. */
export function getTranscriptPage(entries: TranscriptEntry[], requestedOffset: number): TranscriptPage {
  const total = sumValues(entries.map(({ text }) => text.length))
  const offset = requestedOffset < 0 ? Math.max(total + requestedOffset, 0) : Math.min(requestedOffset, total)
  const page: TranscriptPage = { offset, total, next: undefined, messages: [] }
  let remainingBytes = PAGE_BYTES
  let entryEnd = 0
  for (const { role, text } of entries) {
    const entryStart = entryEnd
    entryEnd += text.length
    if (entryEnd <= offset) continue
    const start = floorToCodePoint(text, Math.max(offset - entryStart, 0))
    if (page.messages.length === 0) page.offset = entryStart + start
    const toMessage = (end: number) => ({ role, continued: start > 0 || undefined, text: text.slice(start, end) })
    const fits = (length: number) =>
      length <= remainingBytes && getJsonBytes(toMessage(floorToCodePoint(text, start + length))) < remainingBytes
    const fullLength = text.length - start
    const length = fits(fullLength) ? fullLength : findLargest(Math.min(fullLength, remainingBytes), fits)
    const end = floorToCodePoint(text, start + length)
    if (end > start) page.messages.push(toMessage(end))
    if (end < text.length) return { ...page, next: entryStart + end }
    remainingBytes -= getJsonBytes(toMessage(end)) + ','.length
  }
  return page
}

// What the end of a log says about a conversation's work.

import { isFromNobody } from '../mail/framing.ts'
import type { Input, Log } from '../ports/log.ts'
import { clip } from '../text.ts'

const MAX_TEXT = 400
const RECENT_TOOLS = 8
/** A conversation that seldom uses tools is not read to its beginning in search of eight. */
const MAX_ENTRIES = 2000

export interface Progress {
  events: number
  turn?: number
  step?: number
  currentTool?: string
  /** Why its latest finished turn did not complete. */
  lastError?: string
  lastUserText?: string
  lastAssistantText?: string
  recentToolNames: string[]
  recentMessages: { role: 'user' | 'assistant'; text: string }[]
}

export type Shows = (input: Input) => boolean

export function progressIn(log: Log, recent: number, running: boolean, shows: Shows = () => true): Progress {
  const progress: Progress = { events: log.eventCount, recentToolNames: [], recentMessages: [] }
  const finished = new Set<string>()
  let [seen, inLatestTurn, sawEnd] = [0, true, false]
  const said = (role: 'user' | 'assistant', whole: string) => {
    const text = clip(whole.slice(0, MAX_TEXT * 10), MAX_TEXT)
    if (!text) return
    progress[role === 'user' ? 'lastUserText' : 'lastAssistantText'] ??= text
    if (progress.recentMessages.length < recent) progress.recentMessages.unshift({ role, text })
  }
  for (const entry of log.newestFirst()) {
    if (entry.type === 'step' || entry.type === 'turn-start') progress.turn ??= entry.turn
    if (entry.type === 'step' && inLatestTurn) progress.step ??= entry.step
    if (entry.type === 'turn-start') inLatestTurn = false
    if (entry.type === 'input' && entry.from !== 'context' && !isFromNobody(entry.text) && shows(entry))
      said('user', entry.text)
    if (entry.type === 'output') said('assistant', entry.text)
    if (entry.type === 'result') finished.add(entry.call)
    if (entry.type === 'call') {
      // A model can call any name.
      const tool = clip(entry.tool, MAX_TEXT)
      if (!finished.delete(entry.id)) progress.currentTool ??= running && inLatestTurn ? tool : undefined
      else if (progress.recentToolNames.length < RECENT_TOOLS) progress.recentToolNames.unshift(tool)
    }
    if (entry.type === 'turn-end' && !sawEnd) {
      sawEnd = true
      if (entry.ending.kind !== 'completed') progress.lastError = clip(entry.ending.cause, MAX_TEXT)
    }
    if (++seen === MAX_ENTRIES) break
  }
  return progress
}

// Reading a question's answer out of the log. A live turn and one from before a crash are read the same way.
import type { Ending, Entry, Log } from '../ports/log.ts'

export interface Reading {
  /** The latest text so far. */
  text: string
  /** `unlogged` when a later turn began without this one's end. Undefined while the log shows no end. */
  ending: Ending | { kind: 'unlogged' } | undefined
}

/** `isFromAsker` tells the asker's own follow-ups, which the answer may take in, from what others say. */
export function readAnswer(log: Log, questionId: string, isFromAsker: (id: string) => boolean): Reading | undefined {
  const since: Entry[] = []
  for (const entry of log.newestFirst()) {
    if (entry.type === 'input' && entry.id === questionId) return read(since.reverse(), isFromAsker)
    // Only the turn that took the question matters.
    if (entry.type === 'turn-start') since.length = 0
    since.push(entry)
  }
  return undefined
}

function read(entries: Entry[], isFromAsker: (id: string) => boolean): Reading {
  const reading: Reading = { text: '', ending: undefined }
  let closed = false
  for (const entry of entries) {
    if (entry.type === 'output') {
      reading.text = entry.text.trim() || reading.text
      closed = entry.closing
    }
    if (entry.type === 'turn-end') return { ...reading, ending: entry.ending }
    if (entry.type === 'turn-start') return { ...reading, ending: { kind: 'unlogged' } }
    // The answer was complete when somebody else cut in: what follows is the reply to them.
    const cutIn =
      entry.type === 'input' && (entry.from === 'person' || (entry.from === 'huddle' && !isFromAsker(entry.id)))
    if (closed && cutIn) return { ...reading, ending: { kind: 'completed' } }
  }
  return reading
}

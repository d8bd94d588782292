// Takes a delivered message apart again: the reverse of mail/framing.ts.

export interface Received {
  id: string
  kind: 'message' | 'question' | 'answer' | 'failure' | 'notice'
  /** Missing for a notice of the plugin's own. `name` is what the reader called it at the time. */
  sender?: { name: string; handle: string }
  body: string
}

const SECOND_LINES = [
  ['question', /^\[question: .*\]$/],
  ['answer', /^\[answer to .*\]$/],
  ['failure', /^\[no answer to .*\]$/],
  ['notice', /^\[notice\]$/],
] as const

/** Undefined for a text without our framing, as when the person has edited it away. */
export function unframe(id: string, text: string): Received | undefined {
  const [first = '', second = ''] = text.split('\n', 2)
  const rest = text.slice(first.length + 1)
  if (first === '[notice from huddle]') return { id, kind: 'notice', body: rest }
  const [, name, handle] = /^\[message from ([^()]*) \((.+)\)\]$/.exec(first) ?? []
  if (!name || !handle) return undefined
  const kind = SECOND_LINES.find(([, pattern]) => pattern.test(second))?.[0]
  return { id, kind: kind ?? 'message', sender: { name, handle }, body: kind ? rest.slice(second.length + 1) : rest }
}

// Small text helpers of the page.
import type { Peer } from '../../api/protocol.ts'

export function clip(text: string, max: number): string {
  const letters = [
    ...text
      .slice(0, max * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ]
  return letters.length > max ? `${letters.slice(0, max - 1).join('')}…` : letters.join('')
}

const folded = (text: string) => text.normalize('NFKC').toLowerCase()
const searchable = new WeakMap<Peer, string>()

/** Every word must be in the title or handle, or be a good part of the id. Undefined for an empty query. */
export function matcherFor(query: string): ((peer: Peer) => boolean) | undefined {
  const words = folded(query).trim().replace(/^@/, '').split(/\s+/).filter(Boolean)
  if (words.length === 0) return undefined
  return (peer) => {
    const text = searchable.get(peer) ?? folded(`${peer.title} ${peer.handle}`)
    searchable.set(peer, text)
    // A short word would be found in most ids by chance.
    return words.every((word) => text.includes(word) || (word.length >= 8 && peer.id.includes(word)))
  }
}

/** The time of day, after the date unless that is today. */
export function timeOf(at: number): string {
  const date = new Date(at)
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const)
  return date.toLocaleString(document.documentElement.lang || undefined, { ...day, hour: 'numeric', minute: '2-digit' })
}

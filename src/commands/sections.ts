// The core's part of what /huddle and /huddle doctor print.
import { type Conversation, labelOf } from '../directory/conversations.ts'
import { diagnose } from '../operations/doctor.ts'
import { overview } from '../operations/overview.ts'
import { clip, plural } from '../text.ts'
import type { Section } from './huddle.ts'

/** A heading and its items, or nothing when there are none. */
export const listOf = (heading: string, items: string[]): string[] =>
  items.length > 0 ? [`${heading}:`, ...items.map((item) => `- ${item}`)] : []

const withState = (other: Conversation) =>
  `${labelOf(other)} (${other.archived ? 'archived' : other.gone ? 'deleted' : other.status})`

export const coreOverview: Section = (huddle, { self }) => {
  const { links, linkedBy, parents, children, held, heldCount } = overview(huddle, self)
  return [
    `This conversation is ${self.handle}.`,
    ...listOf(
      'Links',
      links.map(({ name, note, peer }) => {
        const nickname = [peer.handle, peer.title].includes(name) ? '' : `${clip(name, 60)}: `
        return `${nickname}${withState(peer)} ${clip(note, 200)}`.trim()
      }),
    ),
    ...listOf('Linked by', linkedBy.map(withState)),
    ...listOf('Parents', parents.map(withState)),
    ...listOf('Children', children.map(withState)),
    ...listOf(
      `Held messages (${heldCount})`,
      held.map(
        ({ sender, target, excerpt, why }) => `${sender?.handle ?? 'huddle'} → ${target.handle}: "${excerpt}" ${why}`,
      ),
    ),
  ]
}

export const coreDoctor: Section = (huddle) => {
  const { store, processes, host, faults } = diagnose(huddle)
  const open = Object.entries(store.openMessages).map(([state, count]) => `${count} ${state}`)
  return [
    `Store: ${store.file} (format ${store.format}, ${Math.ceil((store.bytes ?? 0) / 1024)} KB)`,
    `Conversations: ${store.conversations}. Unfinished messages: ${open.join(', ') || 'none'}.`,
    ...listOf(
      'Processes',
      processes.map(
        ({ pid, role, holds, isSelf }) =>
          `pid ${pid}, ${role}, holds ${plural(holds, 'session')}${isSelf ? ' (this one)' : ''}`,
      ),
    ),
    ...listOf(
      'Host',
      Object.entries(host).map(([need, found]) => `${need}: ${found}`),
    ),
    ...listOf(
      'Problems',
      faults.map(({ at, text }) => `${new Date(at).toISOString()} ${text}`),
    ),
    ...(faults.length > 0 ? [] : ['No problems since this process started.']),
  ]
}

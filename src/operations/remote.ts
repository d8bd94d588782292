// What the person can ask about other machines, and what other machines can ask about a conversation here.
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import { ownMachine, sharing } from '../directory/machines.ts'
import { HuddleError } from '../errors.ts'
import { findEnvelope } from '../mail/messages.ts'
import { awaitedBy } from '../mail/waits.ts'
import type { RemoteProgress } from '../remote/frames.ts'
import { handleElsewhere } from '../remote/rings.ts'
import { readMeta, writeMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import type { Huddle } from './huddle.ts'
import type { Shows } from './progress.ts'
import { progressOf } from './status.ts'

/** Its progress, without the names and messages of conversations that are not shared. */
export async function describeElsewhere(huddle: Huddle, shared: Conversation, recent: number): Promise<RemoteProgress> {
  const { store } = huddle
  const isShared = sharing(store)
  const shows: Shows = ({ id, from }) => {
    if (from !== 'huddle') return true
    const senderId = findEnvelope(store, id)?.sender
    const sender = senderId ? conversationOf(store, senderId) : undefined
    return sender !== undefined && (sender.kind === 'remote' || isShared(sender))
  }
  const progress = await progressOf(huddle, shared, recent, { shows })
  if (progress.waitingOn === 'approval') return progress
  const awaited = awaitedBy(store, shared.id).map((id) => handleElsewhere(store, ownMachine(store) ?? '', id))
  return { ...progress, waitingOn: awaited.join(', ') || undefined }
}

export function diagnoseMachines(store: Store) {
  const bridge = store.get<{ pid: number; link: 'connecting' | 'up' | 'down'; problem: string | null }>(
    'SELECT pid, link, problem FROM bridge JOIN processes ON id = process',
  )
  return (
    bridge && {
      ...bridge,
      machine: ownMachine(store),
      share: JSON.parse(readMeta(store, 'share') ?? '[]') as string[],
      machines: store.all<{ name: string; online: 0 | 1; conversations: number; unconfirmed: number }>(
        `SELECT name, online, (SELECT count(*) FROM remote_conversations WHERE machine = name) AS conversations,
           (SELECT count(*) FROM packets_out WHERE machine = name AND NOT more) AS unconfirmed
         FROM machines ORDER BY name`,
      ),
    }
  )
}

/** Lets the next try take this machine's name from an earlier machine that had it, unless that one is online. */
export async function claimName(store: Store): Promise<string> {
  const { machine, link } = diagnoseMachines(store) ?? {}
  if (!machine || link !== 'down') throw new HuddleError('refused', 'Nothing keeps this machine from its name.')
  await store.write(() => writeMeta(store, 'claimedMachine', machine))
  return machine
}

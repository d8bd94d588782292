// Who a shell or an MCP client speaks as: a named peer, or the conversation whose shell it is. Never the person.
import { type Conversation, conversationOf, findConversation } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import { type Chain, causeFrom, keepChain, newChain } from '../mail/chains.ts'
import type { Sandbox } from '../ports/log.ts'
import { holderOf } from '../processes/holds.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import type { Caller } from './caller.ts'
import { askHost } from './enquiries.ts'
import type { Huddle } from './huddle.ts'

export const OUTSIDE_SANDBOX: Sandbox = 'workspace-write'

const HOUR_MS = 3_600_000
const MAX_NAME_BYTES = 32
/** Its name appears only inside its handle, so that it can neither pass for a conversation nor draw that one's mail. */
const TITLE = 'outside caller'

/** Both its id and its handle. */
export function outsideHandle(name: string): string {
  const key = nameKey(name)
    .replace(/^outside:/, '')
    .replaceAll(' ', '-')
  if (/^[\p{L}\p{M}\p{N}._-]+$/u.test(key) && Buffer.byteLength(key) <= MAX_NAME_BYTES) return `outside:${key}`
  throw new HuddleError(
    'invalid',
    `"${clip(name, 40)}" cannot be a caller's name. Use up to ${MAX_NAME_BYTES} bytes of letters, digits, ".", "_" and "-".`,
  )
}

/** A caller that only looks, and so leaves no trace. `cwd` is where it stands now, and is never stored. */
export function onlooker(name: string, cwd: string): Caller {
  const id = outsideHandle(name)
  const self = { id, kind: 'outside', handle: id, title: TITLE, cwd } as Conversation
  return { self, cause: { chain: newChain(id), hops: 1 }, sandbox: OUTSIDE_SANDBOX, isPerson: false }
}

/** A caller that can write and be replied to. */
export async function outsider({ store }: Huddle, name: string, cwd: string): Promise<Caller> {
  const caller = onlooker(name, cwd)
  const { id } = caller.self
  const chain =
    recentChain(store, id) ??
    (await store.write(() => {
      // No titleKey: titles are never matched against it.
      store.run(
        `INSERT INTO conversations (id, kind, handle, title, blank, createdAt, activeAt)
         VALUES (?1, 'outside', ?1, ?2, 0, ?3, ?3) ON CONFLICT (id) DO UPDATE SET activeAt = ?3`,
        ...[id, TITLE, Date.now()],
      )
      store.announce('conversation', id)
      return recentChain(store, id) ?? keepChain(store, caller.cause.chain)
    }))
  return { ...caller, self: { ...conversationOf(store, id), cwd }, cause: { chain, hops: hopsSoFar(store, id) + 1 } }
}

const recentChain = (store: Store, id: string): Chain | undefined =>
  store.get(
    'SELECT * FROM chains WHERE origin = ? AND startedAt > ? ORDER BY startSeq DESC LIMIT 1',
    id,
    Date.now() - HOUR_MS,
  )

/**
 * We cannot see it work, so it carries on the count of the last message that it read. A message of its own with no
 * hops was released by the person or answered with real work, and starts the count again.
 */
const hopsSoFar = (store: Store, id: string): number =>
  store.value(
    `SELECT hops FROM messages WHERE NOT open AND queuedAt > ?2 AND kind != 'notice'
       AND (target = ?1 AND state = 'delivered' OR sender = ?1 AND hops = 0)
     ORDER BY coalesce(releaseSeq, seq) DESC, releaseSeq IS NULL, seq DESC LIMIT 1`,
    id,
    Date.now() - HOUR_MS,
  ) ?? 0

/** A command run by a conversation or its subagent. Its holder says how it stands at this moment. */
export async function insider(huddle: Huddle, session: string): Promise<Caller> {
  const { store, host } = huddle
  const holder = holderOf(store, session)
  const standing = holder && (await askHost(huddle, holder, 'standing', session))
  if (standing) {
    const { speaksAs, cause, sandbox } = standing
    return { self: conversationOf(store, speaksAs), cause, sandbox, isPerson: false }
  }
  // A script that has outlived its conversation's turn, or its host.
  const self = findConversation(store, session)
  if (self?.kind !== 'local') {
    throw new HuddleError(
      'not-found',
      `DSH_SESSION_ID is "${clip(session, 60)}", which is no conversation in ${store.file}. Check DSH_HOME and --state-dir.`,
    )
  }
  const sandbox = await host.log(session).then(
    (log) => log.sandbox,
    (): Sandbox => 'read-only',
  )
  return { self, cause: causeFrom(store, session, { ...self, hops: self.hops + 1 }), sandbox, isPerson: false }
}

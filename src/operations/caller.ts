// Who is asking for an operation, and finding the conversation that they name.
import { type Conversation, conversationOf, findConversation, remember } from '../directory/conversations.ts'
import { resolve } from '../directory/resolver.ts'
import { HuddleError } from '../errors.ts'
import { type Cause, newChain } from '../mail/chains.ts'
import { getChangeSeq } from '../mail/event-order.ts'
import { conversationIdOf, type Session } from '../ports/host.ts'
import type { Permissions } from '../ports/permissions.ts'
import type { Huddle } from './huddle.ts'

export interface Caller {
  /** The conversation that it speaks as. A subagent speaks as the one that it works for. */
  self: Conversation
  cause: Cause
  sandbox: Permissions
  /** The person, who needs nobody's consent. */
  isPerson: boolean
  session?: Session
}

export async function modelOf({ store, turns }: Huddle, session: Session): Promise<Caller> {
  const id = conversationIdOf(session)
  if (!findConversation(store, id)) await store.write(() => remember(store, id, { cwd: session.cwd }))
  return {
    self: conversationOf(store, id),
    cause: turns.causeOf(session),
    sandbox: session.getPermissions(),
    isPerson: false,
    session,
  }
}

/** What the person does by a command starts a chain of its own. */
export async function personIn(huddle: Huddle, session: Session): Promise<Caller> {
  const caller = await modelOf(huddle, session)
  return { ...caller, cause: { chain: newChain(caller.self.id, getChangeSeq(huddle.store)), hops: 0 }, isPerson: true }
}

/** A name that matches nothing may be newer than the index, so only then is the host's slow listing consulted. */
export async function lookUp(huddle: Huddle, { self }: Caller, name: string, find = resolve): Promise<Conversation> {
  await huddle.indexer.ready()
  try {
    return find(huddle.store, self, name)
  } catch (error) {
    if (!(error instanceof HuddleError) || error.code !== 'not-found') throw error
    await huddle.indexer.reconcile()
    return find(huddle.store, self, name)
  }
}

/** A late answer to a subagent or a side chat goes to its conversation, which the usual `note` does not say. */
export const addLateAnswerNote = ({ session }: Caller, note: string | undefined): string | undefined =>
  note && session?.ancestors.length
    ? `${note} It goes to the conversation that you work for, not to you. conversation_read shows it.`
    : note

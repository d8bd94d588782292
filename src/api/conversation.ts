// The calls behind what the page adds to a conversation: names, the header, the @ menu and live answers.
import * as z from 'zod'
import { type Conversation, conversationOf, findConversation } from '../directory/conversations.ts'
import { askedSince, colleaguesOf, withHandle } from '../operations/colleagues.ts'
import { listGrants } from '../operations/grants.ts'
import { removeLink } from '../operations/link.ts'
import { overview } from '../operations/overview.ts'
import { findStoredText } from '../operations/read.ts'
import { done, type Handlers, id } from './call.ts'
import { peerOf, peerOrNull, peerWithId } from './views.ts'

const peersOf = (conversations: Conversation[]) => conversations.map(peerOf)

export const CONVERSATION: Handlers<'peer' | 'overview' | 'colleagues' | 'asked' | 'fullText' | 'unlink'> = {
  peer: {
    takes: z.strictObject({ handle: id }),
    run: ({ handle }, { store }) => peerOrNull(withHandle(store, handle)),
  },
  overview: {
    takes: z.strictObject({ session: id }),
    run({ session }, huddle) {
      const self = findConversation(huddle.store, session)
      if (!self) return null
      const { links, linkedBy, parents, children } = overview(huddle, self)
      return {
        self: peerOf(self),
        links: links.map((link) => ({ ...link, peer: peerOf(link.peer) })),
        linkedBy: peersOf(linkedBy),
        parents: peersOf(parents),
        children: peersOf(children),
        grants: listGrants(huddle, self).map(({ sender, grants }) => ({
          sender: peerOf(sender),
          bases: grants.map(({ basis }) => basis),
        })),
      }
    },
  },
  colleagues: {
    takes: z.strictObject({ session: id, query: z.string().max(2048) }),
    async run({ session, query }, huddle) {
      const { related, others } = await colleaguesOf(huddle, session, query)
      return { related: peersOf(related), others: peersOf(others) }
    },
  },
  asked: {
    takes: z.strictObject({ session: id, since: z.number(), opening: z.string(), names: z.array(id).max(64) }),
    run: ({ session, ...call }, { store }) =>
      askedSince(store, session, call).map(({ target, state, reply, reason }) => ({
        target: peerWithId(store, target),
        state,
        text: reply ?? (state === 'held' ? '' : (reason ?? '')),
      })),
  },
  fullText: {
    takes: z.strictObject({ id }),
    run: (args, huddle) => findStoredText(huddle, args.id)?.text ?? null,
  },
  unlink: {
    takes: z.strictObject({ owner: id, peer: id }),
    run: ({ owner, peer }, { store }) =>
      done(store.write(() => removeLink(store, conversationOf(store, owner).id, conversationOf(store, peer).id))),
  },
}

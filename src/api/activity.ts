// The calls behind the page's Activity, and its buttons for held and running work.
import * as z from 'zod'
import { HuddleError } from '../errors.ts'
import { findChain } from '../mail/chains.ts'
import { findMessage } from '../mail/messages.ts'
import { heldGroups, latestChains, messagesOf, picture } from '../operations/activity.ts'
import { resume, stop } from '../operations/control.ts'
import type { Huddle } from '../operations/huddle.ts'
import { done, type Handlers, id } from './call.ts'
import type { Hold } from './protocol.ts'
import { excerptOf, loggedOf, peerOf, peerOrNull } from './views.ts'

const limit = z.int().min(1).max(2000)
const oneChain = z.strictObject({ chain: id })

const forgotten = (what: string) =>
  new HuddleError('not-found', `That ${what} is not in the store. Finished ones are forgotten after keepDays.`)

function known({ store }: Huddle, chain: string): string[] {
  if (!findChain(store, chain)) throw forgotten('chain')
  return [chain]
}

export const ACTIVITY: Handlers<'picture' | 'chains' | 'messages' | 'message' | 'held' | 'resume' | 'stop'> = {
  picture: {
    takes: z.strictObject({}),
    run(_args, { store }) {
      const { conversations, ...rest } = picture(store)
      return { peers: conversations.map(peerOf), ...rest }
    },
  },
  chains: {
    takes: z.strictObject({ limit }),
    run(args, { store, settings }) {
      const { chains, more } = latestChains(store, args.limit)
      return {
        chains: chains.map(({ began, stopped, origin: _id, ...chain }) => ({
          ...chain,
          began: peerOrNull(began),
          stopped: stopped === 1,
        })),
        budget: { wakes: settings.maxWakes, spawns: settings.maxSpawns, hops: settings.maxIdleHops },
        more,
      }
    },
  },
  messages: {
    takes: z.strictObject({ chain: id.nullable(), limit }),
    run: (args, { store }) => messagesOf(store, args.chain, args.limit).map((message) => loggedOf(store, message)),
  },
  message: {
    takes: z.strictObject({ id }),
    run(args, { store }) {
      const message = findMessage(store, args.id)
      if (!message) throw forgotten('message')
      return { body: message.edited ?? message.body, reply: message.reply }
    },
  },
  held: {
    takes: z.strictObject({ session: id.optional() }),
    run: ({ session }, { store }) =>
      heldGroups(store, session).map(({ sender, target, reason, chain, count, first }) => ({
        sender: peerOrNull(sender),
        target: peerOf(target),
        reason: reason as Hold,
        chain,
        count,
        excerpt: excerptOf(store, first),
      })),
  },
  resume: { takes: oneChain, run: ({ chain }, huddle) => done(resume(huddle, known(huddle, chain))) },
  stop: { takes: oneChain, run: ({ chain }, huddle) => done(stop(huddle, known(huddle, chain))) },
}

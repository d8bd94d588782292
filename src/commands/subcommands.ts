// The subcommands of /huddle that belong to the core.
import { labelOf } from '../directory/conversations.ts'
import { identify, resolve } from '../directory/resolver.ts'
import { isSameWorkspace } from '../directory/workspaces.ts'
import { HuddleError } from '../errors.ts'
import { type Caller, lookUp } from '../operations/caller.ts'
import { chainsAround, resumeLatestChains, stop } from '../operations/control.ts'
import { assertIntendedSender, rejectHeldMessages, revokeGrants } from '../operations/grants.ts'
import type { Huddle } from '../operations/huddle.ts'
import { find } from '../operations/list.ts'
import { allowPair, nest, unnest } from '../operations/relate.ts'
import { send } from '../operations/send.ts'
import { plural } from '../text.ts'
import { watchesOn } from '../watches/watches.ts'
import type { Subcommand } from './huddle.ts'
import { formatStopReply } from './stop-reply.ts'
import { firstWord, wholeName } from './words.ts'

const misuse = (usage: string) => new HuddleError('invalid', `Usage: /huddle ${usage}`)

/** A subcommand whose one argument names a conversation. */
function naming(
  usage: string,
  find: typeof resolve,
  run: (named: Caller['self'], huddle: Huddle, caller: Caller) => Promise<string>,
): Subcommand {
  return {
    usage,
    async run(input, huddle, caller) {
      if (!input.trim()) throw misuse(usage)
      return run(await lookUp(huddle, caller, wholeName(input), find), huddle, caller)
    },
  }
}

/** A subcommand that acts at once, so a stray argument is refused rather than ignored. */
function bare(usage: string, run: (huddle: Huddle, caller: Caller) => Promise<string>): Subcommand {
  return { usage, run: (input, huddle, caller) => (input.trim() ? Promise.reject(misuse(usage)) : run(huddle, caller)) }
}

const identifySender: typeof identify = (store, self, name) => {
  const sender = identify(store, self, name)
  assertIntendedSender(store, name, sender, self)
  return sender
}

const SEND_USAGE = 'send <target> <text>  (quote a target with spaces)'

export const CORE_SUBCOMMANDS: Subcommand[] = [
  {
    usage: 'list [query]',
    async run(input, huddle, { self }) {
      const { found, total } = await find(huddle, { query: wholeName(input), order: 'open-first' })
      if (total === 0) return 'No conversation matches.'
      const lines = found.map((other) => {
        const where = other.id === self.id ? ', this one' : isSameWorkspace(self, other) ? '' : `, in ${other.cwd}`
        return `${labelOf(other)} (${other.status}${where})`
      })
      return [
        ...lines,
        ...(total > found.length ? [`${total - found.length} more: narrow it with /huddle list <query>.`] : []),
      ].join('\n')
    },
  },
  {
    usage: SEND_USAGE,
    async run(input, huddle, caller) {
      const { word: target, rest: message } = firstWord(input)
      if (!target || !message) throw misuse(SEND_USAGE)
      const { ok, handle, note } = await send(huddle, caller, { target, message })
      if (!ok) throw new HuddleError('refused', `Not delivered. ${note}`)
      return `Sent to ${handle}. ${note ?? ''}`.trim()
    },
  },
  naming('nest <child>', resolve, async (child, huddle, { self }) => {
    const added = await nest(huddle, self, child)
    return `${labelOf(child)} is ${added ? 'now' : 'already'} a child of this conversation.`
  }),
  naming('unnest <child>', identify, async (child, { store }, { self }) => {
    if (await unnest(store, self.id, child.id)) return `${labelOf(child)} is no longer a child of this conversation.`
    throw new HuddleError(
      'not-found',
      `${labelOf(child)} is not a child of this conversation. /huddle shows its children.`,
    )
  }),
  naming('allow <sender>', identifySender, async (sender, huddle, { self }) => {
    const released = await allowPair(huddle, sender, self)
    return `${labelOf(sender)} may write to this conversation, until the gap in permissions widens. Released ${plural(released, 'message')}.`
  }),
  naming('reject <sender>', identify, async (sender, huddle, { self }) => {
    const rejectedCount = await rejectHeldMessages(huddle, sender, self)
    return `Rejected ${plural(rejectedCount, 'held message')} from ${labelOf(sender)}.`
  }),
  naming('revoke <sender>', identify, async (sender, huddle, { self }) => {
    await revokeGrants(huddle, sender, self)
    const isWatched = watchesOn(huddle.store, sender.id).some(({ watcher }) => watcher === self.id)
    const note = isWatched ? ' A watch of this conversation still covers it, and may quote its text.' : ''
    return `Messages from ${labelOf(sender)} are now held while this conversation has wider permissions.${note}`
  }),
  bare('resume', async (huddle, { self }) => {
    const { releasedCount, hasSupersededChains } = await resumeLatestChains(huddle, self.id)
    const note = hasSupersededChains
      ? '\nWork that you stopped earlier stays held. /huddle lists it, and another resume releases it.'
      : ''
    return `Released ${plural(releasedCount, 'held message')} and renewed the budget.${note}`
  }),
  bare('stop', async (huddle, { self }) => {
    return formatStopReply(huddle.store, await stop(huddle, chainsAround(huddle.store, self.id)))
  }),
]

// What no open session is there to report: a target that is archived or unlinked, or whose process died.
import { conversationOf, findConversation, isRemote, whyHidden } from '../directory/conversations.ts'
import { areRelated } from '../directory/relations.ts'
import { causeFrom, newChain } from '../mail/chains.ts'
import type { Core } from '../mail/core.ts'
import { openMailFor } from '../mail/messages.ts'
import type { Change } from '../mail/screening.ts'
import { lineOf } from './lines.ts'
import { announce, isThere, notify } from './notices.ts'
import { lineForRun } from './runs.ts'
import { deleteWatch, EVERYONE, type Watch, watchesWhere } from './watches.ts'

/** Ends the watches on `target`, or on anyone, that can no longer fire. */
export function endLapsed(core: Core, target?: string): Change[] {
  const { store } = core
  const watches = target ? watchesWhere(store, 'target = ?', target) : watchesWhere(store, 'target != ?', EVERYONE)
  return watches.flatMap((watch): Change[] => {
    const why = whyLapsed(core, watch)
    if (!why) return []
    const end = () => {
      deleteWatch(store, watch)
      // A watcher on another machine is told there.
      if (!isThere(core, watch.watcher) || isRemote(store, watch.watcher)) return
      // Archiving is the person's act, and begins a chain. An unlinking needs no turn: nobody's work stopped.
      const cause = { chain: newChain(watch.watcher), hops: 0 }
      const wake = watch.wake && !isThere(core, watch.target)
      const lineFor = () => lineOf(`${why}, so ${watch.id} has ended`)
      notify(core, [{ ...watch, wake }], { origin: watch.target, cause, lineFor })
    }
    return [end]
  })
}

function whyLapsed(core: Core, { watcher, target }: Watch): string | undefined {
  const { store } = core
  if (!isThere(core, target)) return whyHidden(conversationOf(store, target))
  // The relations of a watcher on another machine are kept there.
  if (isRemote(store, watcher) || areRelated(store, watcher, target)) return undefined
  return 'is no longer linked to you'
}

/** Must run before the mail takes over from the dead process, while its askers can still be told from other watchers. */
export function reportCutoffs(core: Core): Change[] {
  const { store } = core
  return store.column<string>('SELECT session FROM cutoffs').flatMap((origin): Change[] => {
    const forget = () => void store.run('DELETE FROM cutoffs WHERE session = ?', origin)
    const conversation = findConversation(store, origin)
    if (!conversation) return [forget]
    const askers = openMailFor(store, origin).flatMap(({ state, sender }) => (state === 'delivered' ? [sender] : []))
    const turn = { askers, text: '', ending: { kind: 'failed', cause: 'Its dsh process ended in mid-turn.' } as const }
    const cause = causeFrom(store, origin, { ...conversation, hops: conversation.hops + 1 })
    return [forget, ...announce(core, { origin, cause, lineFor: (watch) => lineForRun([turn], watch) })]
  })
}

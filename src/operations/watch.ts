// Adding, removing and listing a conversation's watches.
import { type Conversation, conversationOf, labelOf } from '../directory/conversations.ts'
import { refuseUnshared } from '../directory/machines.ts'
import { areRelated, relativesOf } from '../directory/relations.ts'
import { identify } from '../directory/resolver.ts'
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { checkSelector, doubtAboutSelector } from '../watches/calls.ts'
import { deleteWatch, EVERYONE, newWatchId, saveWatch, type Watch, watchesOf } from '../watches/watches.ts'
import { type Caller, lookUp } from './caller.ts'
import type { Huddle } from './huddle.ts'

export type WatchRequest = Partial<Pick<Watch, 'target' | 'events' | 'command' | 'path' | 'wake' | 'once'>>

const describe = (store: Store, { id, target, events, command, path, wake, once }: Watch) => ({
  id,
  target: target === EVERYONE ? target : conversationOf(store, target).handle,
  events,
  command,
  path,
  wake: wake || undefined,
  once: once || undefined,
})

export const listWatches = ({ store }: Huddle, watcher: string) =>
  watchesOf(store, watcher).map((watch) => describe(store, watch))

export async function addWatch(huddle: Huddle, caller: Caller, request: WatchRequest) {
  const { store } = huddle
  const { target: name = '', wake = false, once = false } = request
  const [command, path] = [request.command, request.path].map((selector) => selector?.trim() || undefined)
  const narrowed = Boolean(command ?? path)
  const events: Watch['events'] = request.events?.length ? request.events : narrowed ? ['tool'] : ['done', 'error']
  if (!name.trim()) throw new HuddleError('invalid', 'Give a target to watch, or "*" for all your colleagues.')
  if (narrowed && !events.includes('tool')) {
    throw new HuddleError('invalid', 'command and path narrow the event "tool". Add it to events, or leave them out.')
  }
  await checkSelector({ command, path })
  if (command) (await import('../selectors/index.ts')).validateCommand(command)
  const target = nameKey(name) === EVERYONE ? undefined : await lookUp(huddle, caller, name)
  const doubt = await doubtAboutSelector({ command, path }, target?.kind === 'local' ? target.cwd : undefined)
  const watcher = caller.self.id
  return store.write(() => {
    if (target) checkTarget(store, watcher, target)
    const asked = { watcher, target: target?.id ?? EVERYONE, events, command, path, wake, once }
    const watch = saveWatch(store, { ...asked, id: newWatchId(), createdAt: Date.now() })
    return { ok: true, ...describe(store, watch), note: [noteOn(store, watch), doubt].filter(Boolean).join(' ') }
  })
}

function checkTarget(store: Store, watcher: string, target: Conversation): void {
  if (target.kind === 'outside')
    throw new HuddleError('refused', `${labelOf(target)} is outside dsh, so it has no events to watch.`)
  if (target.kind === 'remote') refuseUnshared(store, conversationOf(store, watcher))
  if (!areRelated(store, watcher, target.id))
    throw new HuddleError('refused', `You have no link to ${labelOf(target)}. Call conversation_link first.`)
}

/** Whoever is about to wait should know that the thing may have happened already. */
function noteOn(store: Store, { watcher, target, events }: Watch): string | undefined {
  if (target === EVERYONE) return relativesOf(store, watcher).size > 0 ? undefined : 'You have no colleagues yet.'
  const { status, approvalSince } = conversationOf(store, target)
  if (approvalSince !== null) return "It is waiting for the user's approval now."
  return status !== 'running' && events.includes('done')
    ? 'It is idle now: "done" comes after its next turn.'
    : undefined
}

/** By id, by target, or `all`. */
export async function removeWatches(huddle: Huddle, caller: Caller, request: { id?: string; target?: string }) {
  const { store } = huddle
  const [id, name] = [nameKey(request.id ?? ''), nameKey(request.target ?? '')]
  if (!id && !name) throw new HuddleError('invalid', 'Give the id or the target of the watch to remove, or id "all".')
  const target = id || name === EVERYONE ? name : (await lookUp(huddle, caller, name, identify)).id
  const isMeant = (watch: Watch) => (id ? id === 'all' || id === watch.id : watch.target === target)
  return store.write(() => {
    const removed = watchesOf(store, caller.self.id).filter(isMeant)
    if (removed.length === 0 && id !== 'all') {
      const meant = `${id ? '' : 'on '}"${clip(id || name, 80)}"`
      throw new HuddleError('not-found', `You have no watch ${meant}. It may have ended; action "list" shows the rest.`)
    }
    for (const watch of removed) deleteWatch(store, watch)
    return { ok: true, removed: removed.map((watch) => watch.id) }
  })
}

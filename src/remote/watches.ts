// A watch on a conversation elsewhere is copied to that machine, which sees the events. Its notices come back as mail.
import { conversationOf, isRemote } from '../directory/conversations.ts'
import { machineOf } from '../directory/machines.ts'
import { relativesOf } from '../directory/relations.ts'
import type { Change } from '../mail/screening.ts'
import { checkSelector } from '../watches/calls.ts'
import { deleteWatch, EVERYONE, insertWatch, watchesOn, watchesWhere } from '../watches/watches.ts'
import { entryOf } from './entries.ts'
import type { FrameOf } from './frames.ts'
import { enqueue } from './packets.ts'
import { meet } from './roster.ts'
import { findShared, idThere, type Side } from './side.ts'

export function untoldWatches(side: Side): Change[] {
  const { store } = side
  const pairs = store.all<{ watcher: string; target: string }>(
    'SELECT watcher, target FROM watches UNION SELECT watcher, target FROM watches_out',
  )
  const named = pairs.flatMap(({ watcher, target }) =>
    (target === EVERYONE ? [...relativesOf(store, watcher)] : [target])
      .filter((id) => id.includes('@') && isRemote(store, id))
      .map((id) => [`${watcher} ${id}`, { watcher, target: id }] as const),
  )
  return [...new Map(named).values()].flatMap(({ watcher, target }) => {
    const shared = findShared(store, watcher)
    const covering = shared && conversationOf(store, target).visible ? watchesOn(store, target) : []
    const watches = covering
      .filter((watch) => watch.watcher === watcher)
      .map(({ id, events, command, path, wake, once }) => ({ id, events, command, path, wake, once }))
    const told = store.value('SELECT watches FROM watches_out WHERE watcher = ? AND target = ?', watcher, target)
    if (JSON.stringify(watches) === (told ?? '[]')) return []
    return () => {
      // That machine forgets the watches of one that is no longer shared when it sees it leave the directory.
      if (shared) {
        enqueue(store, machineOf(target), {
          type: 'watches',
          watcher: entryOf(side, shared),
          target: idThere(target),
          watches,
        })
      }
      store.run('DELETE FROM watches_out WHERE watcher = ? AND target = ?', watcher, target)
      if (watches.length > 0)
        store.run('INSERT INTO watches_out VALUES (?, ?, ?)', watcher, target, JSON.stringify(watches))
    }
  })
}

/** Inside a transaction. */
export function takeWatches(side: Side, machine: string, frame: FrameOf<'watches'>): void {
  const { store } = side
  const target = frame.target
  if (findShared(store, target)?.kind !== 'local') return
  const watcher = meet(side, machine, frame.watcher).id
  store.run('DELETE FROM watches WHERE watcher = ? AND target = ?', watcher, target)
  store.run('DELETE FROM watches_in WHERE watcher = ? AND target = ?', watcher, target)
  for (const watch of frame.watches) {
    // A watch on everyone has one copy for each.
    const copy = `${watch.id} ${watcher} ${target}`
    insertWatch(store, { ...watch, id: copy, watcher, target, createdAt: Date.now() })
    if (watch.once) store.run('REPLACE INTO watches_in VALUES (?, ?, ?, ?)', copy, watch.id, watcher, target)
  }
}

/** Checking a selector loads its parsers, which no transaction can wait for. */
export async function dropBrokenWatches({ store }: Side, machine: string, frame: FrameOf<'watches'>): Promise<void> {
  const copies = watchesWhere(store, 'watcher = ? AND target = ?', `${frame.watcher.id}@${machine}`, frame.target)
  for (const watch of copies) await checkSelector(watch).catch(() => store.record(() => deleteWatch(store, watch)))
}

export function spentWatches({ store }: Side): Change[] {
  return store
    .all<{ copy: string; original: string; watcher: string; target: string }>(
      'SELECT * FROM watches_in WHERE copy NOT IN (SELECT id FROM watches)',
    )
    .map(({ copy, original, watcher, target }) => () => {
      store.run('DELETE FROM watches_in WHERE copy = ?', copy)
      // One that ended with its target did not fire, and its own machine says so.
      if (findShared(store, target)?.visible) enqueue(store, machineOf(watcher), { type: 'spent', id: original })
    })
}

/** Inside a transaction. */
export function takeSpent({ store }: Side, machine: string, { id }: FrameOf<'spent'>): void {
  for (const watch of watchesWhere(store, 'id = ? AND once', id)) {
    const targets = store.column<string>('SELECT target FROM watches_out WHERE watcher = ?', watch.watcher)
    const covers = (target: string) => machineOf(target) === machine && [EVERYONE, target].includes(watch.target)
    if (targets.some(covers)) deleteWatch(store, watch)
  }
}

// Which process has a session open. Only that one may write to it, until the operating system says that it is gone.
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import type { Process, Processes } from './processes.ts'

export const holderOf = (store: Store, session: string): Process | undefined =>
  store.get('SELECT p.* FROM holds h JOIN processes p ON p.id = h.process WHERE h.session = ?', session)

/** The living process, other than this one, that holds the session. */
export function rivalFor(store: Store, processes: Processes, session: string): Process | undefined {
  const holder = holderOf(store, session)
  return holder && holder.id !== processes.self && processes.isAlive(holder.id) ? holder : undefined
}

export function refuseIfHeld(store: Store, processes: Processes, session: string): void {
  const rival = rivalFor(store, processes, session)
  if (rival) throw heldBy(rival)
}

export const heldBy = (rival: Process): HuddleError =>
  new HuddleError(
    'refused',
    `This conversation is open in another dsh process (pid ${rival.pid}), and two writers would corrupt its log. ` +
      'Use it there, or end that process first.',
  )

/** Inside a transaction. */
export function claim(store: Store, processes: Processes, session: string): void {
  refuseIfHeld(store, processes, session)
  const holder = holderOf(store, session)
  if (holder?.id === processes.self) return
  if (holder) processes.bury(holder)
  store.run('INSERT INTO holds (session, process) VALUES (?, ?)', session, processes.self)
  store.announce('conversation', session)
}

/** Inside a transaction. */
export function letGo(store: Store, processes: Processes, session: string): void {
  if (store.run('DELETE FROM holds WHERE session = ? AND process = ?', session, processes.self) === 0) return
  store.announce('conversation', session)
  store.announce('inbox', session)
}

/** Whether any running process could give this conversation a turn. */
export function canBeWoken(store: Store, session: string): boolean {
  const role = holderOf(store, session)?.role
  return role === 'host' || store.get("SELECT 1 FROM processes WHERE role = 'web'") !== undefined
}

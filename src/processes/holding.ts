// Keeps the holds true to what this process has open, and what each of those sessions is doing.
import { causeOf, HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Host, Session } from '../ports/host.ts'
import type { Store } from '../store/store.ts'
import { claim, heldBy, letGo, refuseIfHeld } from './holds.ts'
import { allProcesses, type Processes } from './processes.ts'
import { isStaked, stake, unstake } from './stakes.ts'

export function keepHolds(store: Store, processes: Processes, host: Host): void {
  const record = (work: () => void) => contain('record what this process holds', () => store.record(work))

  const settle = (id: string, change: typeof claim) =>
    contain('record what this process holds', async () => {
      await store.record(() => change(store, processes, id))
      unstake(store, processes.self, id)
    })

  const note = (session: Session, assignment: string, value: number | null) =>
    record(() => {
      store.run(`UPDATE holds SET ${assignment} WHERE session = ? AND process = ?`, value, session.id, processes.self)
      store.announce('conversation', session.id)
    })

  function hasRival(): boolean {
    try {
      return allProcesses(store).some(
        ({ id, role }) => id !== processes.self && role !== 'shell' && processes.isAlive(id),
      )
    } catch {
      return false
    }
  }

  host.beforeOpening(async (id) => {
    try {
      const staker = allProcesses(store).find(
        (other) => other.id !== processes.self && isStaked(store, other.id, id) && processes.isAlive(other.id),
      )
      if (staker) throw heldBy(staker)
      refuseIfHeld(store, processes, id)
      await store.write(() => claim(store, processes, id))
    } catch (error) {
      if (error instanceof HuddleError && error.code === 'refused') throw error
      if (store.closed) throw new HuddleError('refused', causeOf(error))
      // A store in trouble must not lock the person out, unless another host could be opening it too.
      // The claim is tried again once the session is open. Until then, the stake stops a host that starts later.
      stake(store, processes.self, id)
      if (!hasRival()) return
      throw new HuddleError(
        'refused',
        `Another dsh process is running, and this conversation could not be claimed for this one. ${causeOf(error)}`,
        { cause: error },
      )
    }
  })

  host.on((event) => {
    if (event.type === 'opened') settle(event.session.id, claim)
    else if (event.type === 'closed')
      settle(event.id, () => host.session(event.id) ?? letGo(store, processes, event.id))
    else if (event.type === 'running') note(event.session, 'approvalSince = NULL, running = ?', Number(event.running))
    else if (event.type === 'entry' && event.entry.type === 'approval') {
      note(event.session, 'approvalSince = ?', event.entry.waiting ? Date.now() : null)
    }
  })

  // After a reload, sessions may have opened, closed or gone idle unseen.
  for (const id of store.column<string>('SELECT session FROM holds WHERE process = ?', processes.self)) {
    if (!host.session(id)) settle(id, letGo)
  }
  for (const session of host.sessions()) {
    settle(session.id, claim)
    note(session, 'running = ?', Number(session.running()))
  }
}

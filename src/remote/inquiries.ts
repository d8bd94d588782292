// Asking other machines how things stand. It goes through the store, so any process can ask.
import { randomUUID } from 'node:crypto'
import type { Conversation } from '../directory/conversations.ts'
import { doubt, isDoubted, machineOf, whyOffline } from '../directory/machines.ts'
import { HuddleError } from '../errors.ts'
import type { Core } from '../mail/core.ts'
import { waitFor } from '../mail/waits.ts'
import type { Store } from '../store/store.ts'
import type { FrameOf, RemoteProgress } from './frames.ts'
import { enqueue } from './packets.ts'
import { idThere, NOT_SHARED } from './side.ts'

/** A machine that is off is found out at once. Only one that is asleep or cut off takes this long. */
const PRESENCE_MS = 1000
const PROGRESS_MS = 10_000

/** Finds out whether the machines of these conversations are still online. Returns whether any was remote. */
export async function checkOn(store: Store, conversations: Conversation[], signal: AbortSignal): Promise<boolean> {
  const machines = [...new Set(conversations.filter(({ kind }) => kind === 'remote').map(({ id }) => machineOf(id)))]
  if (machines.length === 0) return false
  await store.write(() => {
    for (const machine of machines) doubt(store, machine)
  })
  const isKnown = () => !machines.some((machine) => isDoubted(store, machine))
  await waitFor(store, isKnown, { deadline: Date.now() + PRESENCE_MS, signal })
  return true
}

/** Undefined when its machine does not answer. */
export async function inquire(
  { store, processes }: Core,
  target: Conversation,
  recent: number,
  signal: AbortSignal,
): Promise<RemoteProgress | undefined> {
  await checkOn(store, [target], signal)
  if (whyOffline(store, target)) return undefined
  const [id, machine] = [randomUUID(), machineOf(target.id)]
  await store.write(() => {
    store.run('INSERT INTO inquiries VALUES (?, ?, ?, NULL)', id, processes.self, machine)
    enqueue(store, machine, { type: 'inquiry', id, target: idThere(target.id), recent })
  })
  const result = () => store.value<string>('SELECT result FROM inquiries WHERE id = ?', id)
  const isOver = () => Boolean(result() ?? whyOffline(store, target))
  await waitFor(store, isOver, { deadline: Date.now() + PROGRESS_MS, signal })
  const answer = result()
  await store.write(() => store.run('DELETE FROM inquiries WHERE id = ?', id))
  if (answer === 'null') throw new HuddleError('not-found', NOT_SHARED)
  return answer === undefined ? undefined : JSON.parse(answer)
}

/** Inside a transaction. */
export function takeProgress(store: Store, machine: string, { id, progress }: FrameOf<'progress'>): void {
  const result = JSON.stringify(progress ?? null)
  if (store.run('UPDATE inquiries SET result = ? WHERE id = ? AND machine = ?', result, id, machine)) {
    store.announce('machines')
  }
}

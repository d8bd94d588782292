// Other machines, as every process sees them in the store: what is shared with them, and whether they can be reached.
import { HuddleError } from '../errors.ts'
import { resolveRealPath } from '../path-equality.ts'
import { readMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import type { Conversation } from './conversations.ts'

/** It becomes a token of subjects and the name of a consumer, so it may hold no dot, wildcard or space. */
export const MACHINE_NAME = /^[a-z0-9][a-z0-9_-]{0,31}$/

/** The name by which other machines know this one. */
export const ownMachine = (store: Store): string | undefined => readMeta(store, 'machine')

/** Of an id or handle of the form `name@machine`. */
export const machineOf = (address: string): string => address.slice(address.lastIndexOf('@') + 1)

/** Tells which conversations of this machine the others may know of. An outside caller has no workspace to hide. */
export function sharing(store: Store): (conversation: Conversation) => boolean {
  const folders = (JSON.parse(readMeta(store, 'share') ?? '[]') as string[]).map(resolveRealPath)
  return ({ kind, cwd }) => kind === 'outside' || (kind === 'local' && folders.includes(resolveRealPath(cwd)))
}

/** A conversation that is not shared may not write to another machine, which would learn of it and have to answer it. */
export function refuseUnshared(store: Store, sender: Conversation): void {
  if (sharing(store)(sender)) return
  throw new HuddleError(
    'refused',
    `This workspace (${sender.cwd}) is not shared with other machines. The user can add it to nats.share.`,
  )
}

/** Inside a transaction: has the bridge find out whether the machine is online. */
export function doubt(store: Store, machine: string): void {
  if (store.run('UPDATE machines SET doubted = 1 WHERE name = ? AND NOT doubted', machine)) store.announce('machines')
}

export const isDoubted = (store: Store, machine: string): boolean =>
  store.get(
    "SELECT 1 FROM machines, bridge WHERE name = ? AND link != 'down' AND (doubted OR link != 'up')",
    machine,
  ) !== undefined

export const hasBridge = (store: Store): boolean => store.get('SELECT 1 FROM bridge') !== undefined

/** A sentence, for a conversation elsewhere that is known to be out of reach. */
export function whyOffline(store: Store, { kind, id }: Conversation): string | undefined {
  const machine = machineOf(id)
  if (kind !== 'remote' || isDoubted(store, machine)) return undefined
  const link = store.value<string>('SELECT link FROM bridge')
  if (link === undefined) return `${machine} counts as offline: no running dsh here has nats configured.`
  if (link === 'down') return `${machine} counts as offline: this machine is not connected to the NATS server.`
  return store.value('SELECT online FROM machines WHERE name = ?', machine) ? undefined : `${machine} is offline.`
}

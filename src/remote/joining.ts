// The first steps on a new connection: making sure of our name, the server's clock and what the server still has.
import { HuddleError } from '../errors.ts'
import { readMeta, writeMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import { CARD, decode, encode } from './frames.ts'
import type { Link } from './link.ts'

/** Returns how far the server's clock is ahead of ours. */
export async function join(store: Store, link: Link, machine: string, storeId: string): Promise<number> {
  const { created, lastSeq } = await link.prepare()
  // Two machines of one name would each get part of the mail. A copied home has our id, but it answers a ping.
  const taken = (how: string) =>
    new HuddleError('refused', `another machine ${how} called ${machine}. Give this one its own nats.machine`)
  if (await link.isOnline(machine)) throw taken('that is online is')
  const card = await link.readCard()
  if (card && decode(CARD, card.bytes)?.store !== storeId && readMeta(store, 'claimedMachine') !== machine) {
    const { message } = taken('was')
    throw new HuddleError('refused', `${message} or, if that one is gone for good, run /huddle claim`)
  }
  link.answerPings()
  const sentAt = Date.now()
  await link.writeCard(encode({ store: storeId }), card?.seq ?? 0)
  const writtenAt = (sentAt + Date.now()) / 2
  const serverTime = (await link.readCard())?.at ?? writtenAt

  const directory = `${machine} ${created}`
  await store.write(() => {
    writeMeta(store, 'claimedMachine', '')
    if (readMeta(store, 'directory') === directory && directoryReadUpTo(store) <= lastSeq) return
    // Another server, or one that has lost data: all is told and read again.
    writeMeta(store, 'directory', directory)
    writeMeta(store, 'directoryReadUpTo', '0')
    store.run("UPDATE published SET entry = ''")
  })
  return Math.round(serverTime - writtenAt)
}

export const directoryReadUpTo = (store: Store): number => Number(readMeta(store, 'directoryReadUpTo') ?? 0)

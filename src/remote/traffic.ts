// The bridge at work on one connection: it follows the store and the server, and moves what each has for the other.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import type { Conversation } from '../directory/conversations.ts'
import { causeOf, HuddleError } from '../errors.ts'
import { contain, report } from '../faults.ts'
import { Rounds } from '../mail/rounds.ts'
import { apply } from '../mail/screening.ts'
import { writeMeta } from '../store/meta.ts'
import { tellOfChain, untoldChains } from './chains.ts'
import { createClockCheck } from './clock.ts'
import { unpublished } from './entries.ts'
import { type Changed, takeFrame, untoldNews } from './exchange.ts'
import { CARD, decode, ENTRY, encode, type Frame, type FrameOf, type RemoteProgress } from './frames.ts'
import { directoryReadUpTo } from './joining.ts'
import type { Arrival, Link } from './link.ts'
import { enqueue, nextPacket, type ReceivedFrame, receiptFor, takePacket } from './packets.ts'
import { rejectFrame } from './rejections.ts'
import { setOnline, takeCard, takeEntry } from './roster.ts'
import { findShared, type Side } from './side.ts'
import { dropBrokenWatches } from './watches.ts'

const ENTRIES_AT_ONCE = 32

export type Describe = (conversation: Conversation, recent: number) => Promise<RemoteProgress>

export class Traffic {
  readonly #side: Side
  readonly #link: Link
  readonly #describe: Describe
  readonly #findClockError = createClockCheck()
  readonly #changed: Changed = { targets: new Set(), watches: false }
  /** Conversations whose entry may have changed. */
  readonly #unshown = new Set<string>()
  /** It starts empty, so whatever was never confirmed is sent again, in case the server lost it. */
  readonly #sentUpTo = new Map<string, number>()
  readonly #owedReceipts = new Set<string>()
  readonly #collect = rounds('collect mail for other machines', () => this.#collectFrames())
  readonly #send = rounds('send mail to another machine', (machine) => this.#sendPackets(machine))
  readonly #publish = rounds('list conversations for other machines', () => this.#publishEntries())
  readonly #ping = rounds('check on another machine', (machine) => this.#checkOn(machine))
  readonly #subscriptions: (() => void)[] = []

  constructor(side: Side, link: Link, describe: Describe) {
    this.#side = side
    this.#link = link
    this.#describe = describe
  }

  async start(): Promise<void> {
    const { store } = this.#side
    // Before anything that was under way fails, so that an outage is reported once.
    void this.#link.ended.then(() => this.close())
    const look = (id: string) => this.#changed.targets.add(id) && this.#collect.request('')
    const show = (id: string) => this.#unshown.add(id) && this.#publish.request('')
    const tell = (chain: string) => contain('pass on a stop or resume', () => this.#tellOfChain(chain))
    const lookAtWatches = () => {
      this.#changed.watches = true
      this.#collect.request('')
    }
    const ping = () => {
      for (const machine of store.column<string>('SELECT name FROM machines WHERE doubted')) this.#ping.request(machine)
    }
    this.#subscriptions.push(
      store.on('chain', tell),
      store.on('inbox', look),
      store.on('watches', lookAtWatches),
      store.on('relations', lookAtWatches),
      store.on('conversation', show),
      store.on('packets', (machine) => this.#send.request(machine)),
      store.on('machines', ping),
    )
    const each = (sql: string, visit: (key: string) => unknown) => store.column<string>(sql).forEach(visit)
    untoldChains(store).forEach(tell)
    each('SELECT DISTINCT machine FROM packets_out', (machine) => this.#send.request(machine))
    each('SELECT target FROM crossings UNION SELECT target FROM messages WHERE open', look)
    each("SELECT id FROM conversations WHERE kind = 'local'", show)
    lookAtWatches()
    ping()
    await this.#link.readDirectory(directoryReadUpTo(store), (arrivals) => this.#takeDirectory(arrivals))
    await this.#link.readMail((arrivals) => this.#takeMail(arrivals))
  }

  /** Whether the server has all that this machine has to say. */
  isQuiet(): boolean {
    const latest = 'SELECT machine, max(seq) AS seq FROM packets_out GROUP BY machine'
    return (
      this.#changed.targets.size === 0 &&
      this.#side.store
        .all<{ machine: string; seq: number }>(latest)
        .every(({ machine, seq }) => seq <= (this.#sentUpTo.get(machine) ?? 0))
    )
  }

  close(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe()
    for (const each of [this.#collect, this.#send, this.#publish, this.#ping]) each.close()
  }

  /** Precedes each use of `skewMs`. The next connection measures it again, and repeats the interrupted work. */
  #assertSkewValid(): void {
    const error = this.#findClockError()
    if (!error) return
    this.close()
    this.#link.end(error)
    throw error
  }

  #tellOfChain(chain: string): Promise<void> {
    const side = this.#side
    this.#assertSkewValid()
    return apply(side, () => untoldChains(side.store, chain).map((id) => () => tellOfChain(side, id)))
  }

  async #collectFrames(): Promise<void> {
    this.#assertSkewValid()
    const plan = () => untoldNews(this.#side, this.#changed)
    for (let round = 0; plan().length > 0; round++) {
      if (round > 1) await yieldTurn()
      await apply(this.#side, plan)
    }
    this.#changed.targets.clear()
    this.#changed.watches = false
  }

  async #sendPackets(machine: string): Promise<void> {
    const { store, storeId } = this.#side
    const next = () => nextPacket(store, storeId, machine, this.#sentUpTo.get(machine) ?? 0)
    for (let packet = next(); packet; packet = next()) {
      await this.#link.send(machine, packet.bytes)
      this.#sentUpTo.set(machine, packet.seq)
    }
    const receipt = this.#owedReceipts.delete(machine) && receiptFor(store, machine)
    if (receipt) await this.#link.send(machine, receipt)
  }

  async #publishEntries(): Promise<void> {
    const { store } = this.#side
    while (this.#unshown.size > 0) {
      await yieldTurn()
      this.#assertSkewValid()
      const ids: string[] = []
      for (const id of this.#unshown) if (ids.push(id) === ENTRIES_AT_ONCE) break
      for (const id of ids) this.#unshown.delete(id)
      try {
        const news = unpublished(this.#side, ids)
        if (news.length === 0) continue
        await Promise.all(news.map(({ entry }) => this.#link.writeEntry(entry.id, encode(entry))))
        await store.record(() => {
          for (const { entry, digest } of news) store.run('REPLACE INTO published VALUES (?, ?)', entry.id, digest)
        })
      } catch (error) {
        for (const id of ids) this.#unshown.add(id)
        throw error
      }
    }
  }

  async #checkOn(machine: string): Promise<void> {
    const { store } = this.#side
    if (!store.value('SELECT doubted FROM machines WHERE name = ?', machine)) return
    const online = await this.#link.isOnline(machine)
    await store.record(() => setOnline(store, machine, online))
  }

  async #takeDirectory(arrivals: Arrival[]): Promise<void> {
    const side = this.#side
    const { store } = side
    if (arrivals.length === 0) return
    this.#assertSkewValid()
    await store.record(() => {
      for (const { from, isCard, seq, bytes } of arrivals) {
        if (seq <= directoryReadUpTo(store)) continue
        writeMeta(store, 'directoryReadUpTo', String(seq))
        const card = isCard ? decode(CARD, bytes) : undefined
        const entry = isCard ? undefined : decode(ENTRY, bytes)
        // Our own, from under an earlier name.
        if ((card ?? entry)?.store === side.storeId) continue
        if (card) this.#alone(from, () => takeCard(side, from, card.store))
        else if (entry) this.#alone(from, () => takeEntry(side, from, entry))
        else report(`Ignored a directory entry of ${from} that is not valid.`)
      }
    })
    await yieldTurn()
  }

  async #takeMail(arrivals: Arrival[]): Promise<void> {
    const side = this.#side
    const { store } = side
    this.#assertSkewValid()
    const taken = await store.write(() =>
      arrivals.map(({ from, bytes }) => {
        const { received, confirm } = takePacket(store, side.storeId, from, bytes)
        return { from, frame: received && this.#handleFrame(from, received), confirm }
      }),
    )
    // Delivery goes first.
    await yieldTurn()
    for (const { from, frame, confirm } of taken) {
      if (confirm && this.#owedReceipts.add(from)) this.#send.request(from)
      if (frame?.type === 'watches')
        contain('check the watches of another machine', () => dropBrokenWatches(side, from, frame))
      if (frame?.type === 'inquiry') contain('tell another machine of progress', () => this.#answer(from, frame))
    }
  }

  /** Returns the frame, unless it was rejected. */
  #handleFrame(machine: string, received: ReceivedFrame): Frame | undefined {
    const { frame, error = { code: 'internal' } } = received
    if (frame && this.#alone(machine, () => takeFrame(this.#side, machine, frame))) return frame
    this.#alone(machine, () => rejectFrame(this.#side, machine, received, error))
    return undefined
  }

  /** What cannot be taken must not block all that follows it. Only a store in trouble is worth another try. */
  #alone(machine: string, take: () => void): boolean {
    try {
      this.#side.store.attempt(take)
      return true
    } catch (error) {
      if (error instanceof HuddleError && error.code === 'store') throw error
      report(`Could not take something from ${machine}: ${causeOf(error)}`)
      return false
    }
  }

  async #answer(machine: string, { id, target, recent }: FrameOf<'inquiry'>): Promise<void> {
    const { store } = this.#side
    const shared = findShared(store, target)
    const progress = shared?.kind === 'local' && !shared.gone ? await this.#describe(shared, recent) : undefined
    await store.record(() => enqueue(store, machine, { type: 'progress', id, progress }))
  }
}

const rounds = (what: string, job: (key: string) => Promise<void>) =>
  new Rounds(what, (key) => job(key).then(() => undefined))

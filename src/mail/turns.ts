// Which chain each open session is working on, and how many idle hops led there.
import { findConversation, update } from '../directory/conversations.ts'
import { contain } from '../faults.ts'
import { conversationIdOf, type Host, type HostEvent, type Session, type Step } from '../ports/host.ts'
import type { Input } from '../ports/log.ts'
import type { Store } from '../store/store.ts'
import { BoundedMap } from './bounded-map.ts'
import { type Cause, causeFrom, findChain, keepChain, newChain } from './chains.ts'
import { getChangeSeq } from './event-order.ts'
import { WorkDetector } from './work-detector.ts'

const MAX_REMEMBERED_IDS = 10_000

class Turn implements Cause {
  chain: Cause['chain']
  hops: number
  /** Every chain that the turn works for. `chain` is the latest, and pays for what the turn sends. */
  chainIds: Set<string>
  /** It has done work since it took its latest prompt or waking message. */
  worked = false
  /** The person's prompt started it. */
  prompted = false
  /** It sent a message as an idle hop. Work that follows counts for the session's next hop on the chain. */
  hasSentIdle = false
  hasUncountedWork = false
  /** The messages of ours that it has read since its latest work. */
  inputIds: string[] = []
  /** False for a subagent that the user started, although its task comes from its parent. */
  inheritsChains = true
  readonly detector = new WorkDetector()

  constructor({ chain, hops }: Cause, chainIds: Iterable<string> = [chain.id]) {
    this.chain = chain
    this.hops = hops
    this.chainIds = new Set(chainIds)
  }
}

export class Turns {
  readonly #store: Store
  readonly #turns = new Map<string, Turn>()
  /** The chains of jobs and of closed subagents, whose notices may be read later. */
  readonly #sourceChainIds = new BoundedMap<string[]>(MAX_REMEMBERED_IDS)
  readonly #inputsFollowedByWork = new BoundedMap<true>(MAX_REMEMBERED_IDS)

  constructor(store: Store, host: Host) {
    this.#store = store
    host.on((event) => this.#follow(event))
  }

  /** The cause of whatever the session sends now. All that one turn sends is one hop. */
  causeOf(session: Session): Cause {
    const turn = this.#turnOf(session)
    turn.hasSentIdle ||= !turn.worked
    return { chain: turn.chain, hops: turn.worked ? 0 : turn.hops + 1 }
  }

  /** Whether the person's prompt started the session's latest turn. */
  isPrompted(session: Session): boolean {
    return this.#turnOf(session).prompted
  }

  /** Whether the turn that read the message did work afterwards. False for a turn from before a restart. */
  isFollowedByWork(messageId: string): boolean {
    return this.#inputsFollowedByWork.has(messageId)
  }

  /** The chains that the session's latest turn works for. */
  listChainIds(session: Session): string[] {
    return [...this.#turnOf(session).chainIds]
  }

  /** A prompt begins a chain. One that steers a running turn continues that turn's work, and is stopped with it. */
  takePrompt(step: Step, otherChainIds: string[]): void {
    const turn = this.#turnOf(step.session)
    const chain = newChain(step.session.id, getChangeSeq(this.#store))
    if (step.number === 1) turn.prompted = true
    else chain.parent = turn.chain.id
    this.takeMessage(step, { chain, hops: 0 }, otherChainIds)
  }

  /** `otherChainIds` are the chains of the other waking messages in the same step. */
  takeMessage({ session, number }: Step, { chain, hops }: Cause, otherChainIds: string[]): void {
    const turn = this.#turnOf(session)
    turn.worked = turn.hasUncountedWork && turn.chain.id === chain.id
    turn.chainIds = new Set([...(number > 1 ? turn.chainIds : []), ...otherChainIds, chain.id])
    Object.assign(turn, { chain, hops, hasSentIdle: false, hasUncountedWork: false })
    contain('record the chain of a turn', () =>
      this.#store.record(() => {
        keepChain(this.#store, chain)
        update(this.#store, session.id, { chain: chain.id, hops })
      }),
    )
  }

  /** For a subagent that the user starts: call before it opens, so that it does not inherit its parent's chain. */
  startOwnChain(sessionId: string): void {
    const turn = new Turn({ chain: newChain(sessionId), hops: 0 })
    turn.inheritsChains = false
    this.#turns.set(sessionId, turn)
  }

  /** For a turn that has been running since before the plugin loaded. */
  restoreChain(session: Session, chainId: string): void {
    const chain = findChain(this.#store, chainId)
    // The stored chain of its conversation may be newer than the subagent.
    if (chain && session.ancestors.length > 0 && !this.#turns.has(session.id))
      this.#turns.set(session.id, new Turn({ chain, hops: 0 }))
    this.#turnOf(session).chainIds.add(chainId)
  }

  setSourceChains(sourceId: string, chainIds: string[]): void {
    this.#sourceChainIds.set(sourceId, chainIds)
  }

  #turnOf(session: Session): Turn {
    const known = this.#turns.get(session.id)
    if (known) return known
    const root = conversationIdOf(session)
    const parent = this.#turns.get(session.ancestors[0] ?? '')
    const turn = new Turn(
      parent ?? causeFrom(this.#store, root, findConversation(this.#store, root) ?? { chain: null, hops: 0 }),
      parent?.chainIds,
    )
    this.#turns.set(session.id, turn)
    return turn
  }

  #follow(event: HostEvent): void {
    if (event.type === 'closed') {
      this.setSourceChains(event.id, [...(this.#turns.get(event.id)?.chainIds ?? [])])
      this.#turns.delete(event.id)
    }
    // A subagent keeps the chain that its parent was on when it began.
    if (event.type === 'opened' && event.session.ancestors.length > 0) this.#turnOf(event.session)
    if (event.type !== 'entry') return
    const { session, entry } = event
    const turn = this.#turns.get(session.id)
    if (!turn) return
    if (entry.type === 'turn-start') {
      Object.assign(turn, { worked: false, prompted: false, inputIds: [] })
      if (session.ancestors.length === 0) turn.chainIds = new Set([turn.chain.id])
    } else if (entry.type === 'input') this.#handleInput(session, turn, entry)
    else if (turn.detector.recordEntry(entry, turn.chain.id)) {
      turn.worked = true
      turn.hasUncountedWork = turn.hasSentIdle
      for (const id of turn.inputIds.splice(0)) this.#inputsFollowedByWork.set(id, true)
    }
  }

  /** A turn that reads a message from a job or a subagent also works for the chains of that source. */
  #handleInput(session: Session, turn: Turn, { id, from, sourceId }: Input): void {
    if (from === 'huddle') turn.inputIds.push(id)
    if (!sourceId || !turn.inheritsChains) return
    const source = this.#turns.get(sourceId)
    for (const chainId of source?.chainIds ?? this.#sourceChainIds.get(sourceId) ?? []) turn.chainIds.add(chainId)
    if (source && sourceId === session.ancestors[0]) Object.assign(turn, { chain: source.chain, hops: source.hops })
  }
}

// Sees to the mail of every conversation that this process holds, and opens closed ones that have some.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { findConversation, update, whyHidden } from '../directory/conversations.ts'
import { isInOtherRoot } from '../directory/locations.ts'
import { causeOf, HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Host, HostEvent, Session, SessionEvent } from '../ports/host.ts'
import { holderOf, rivalFor } from '../processes/holds.ts'
import type { Core } from './core.ts'
import { getChangeSeq, type LastStop } from './event-order.ts'
import { frontOf, oldestOpen } from './front.ts'
import { Mailbox } from './mailbox.ts'
import { amend, type Envelope, findEnvelope, isWaiting } from './messages.ts'
import { giveUp } from './outcomes.ts'
import { Rounds } from './rounds.ts'
import { apply, screen } from './screening.ts'
import { admit, prepareStep } from './steps.ts'
import type { Turns } from './turns.ts'
import { endOrphanedWaits } from './waits.ts'
import { WorkTracker } from './work-tracker.ts'

/** Log entries after which a conversation's mail may stand differently. */
const NOTABLE = new Set(['turn-end', 'approval', 'permissions'])
/** Thousands of closed conversations may each have a quiet message waiting. */
const SWEEP_BATCH = 25

export class Courier {
  readonly #core: Core
  readonly #host: Host
  readonly #turns: Turns
  readonly #workTracker: WorkTracker
  readonly #mailboxes = new Map<string, Mailbox>()
  readonly #rounds = new Rounds('deliver mail', (id) => this.#attend(id))
  #started = false

  constructor(core: Core, host: Host, turns: Turns) {
    this.#core = core
    this.#host = host
    this.#turns = turns
    this.#workTracker = new WorkTracker(core, host, turns)
    host.on((event) => this.#follow(event))
    host.beforeTaking(async (session, id) => {
      const mailbox = this.#mailboxes.get(session.id)
      return !mailbox || admit(core, mailbox, id)
    })
    host.beforeRequest(async (step) => {
      const mailbox = this.#mailboxes.get(step.session.id)
      return mailbox ? prepareStep(core, turns, host.role, mailbox, step) : {}
    })
    for (const session of host.sessions()) this.#adopt(session)
  }

  /** Once the host has booted: delivers whatever has been waiting, and from then on whatever comes. */
  async start(): Promise<void> {
    const { store } = this.#core
    this.#started = true
    store.on('inbox', (id) => this.#request(id))
    this.#workTracker.start()
    store.on('processes', (key) => contain('take over from a process', () => this.#sweep(key === 'shell')))
    for (const id of this.#mailboxes.keys()) this.#request(id)
    await this.#sweep()
  }

  close(): void {
    this.#rounds.close()
  }

  /** The questions that a conversation of this process is answering in its running turn. */
  answering(id: string): Envelope[] {
    return this.#mailboxes.get(id)?.answering() ?? []
  }

  /** Whether a waiting message is known to be in the store alone, so that it may still be changed. */
  isFree({ id, target }: Envelope): boolean {
    return this.#mailboxes.get(target)?.custody.isFree(id) ?? !holderOf(this.#core.store, target)
  }

  #request(id: string): void {
    if (this.#started) this.#rounds.request(id)
  }

  async #sweep(afterShell = false): Promise<void> {
    await endOrphanedWaits(this.#core, { includingOwn: false })
    // A shell holds nothing, and a script may run hundreds.
    if (afterShell) return
    const targets = this.#core.store.column<string>('SELECT DISTINCT target FROM messages WHERE open')
    for (const [at, id] of targets.entries()) {
      if (at % SWEEP_BATCH === SWEEP_BATCH - 1) await yieldTurn()
      this.#request(id)
    }
  }

  #adopt(session: Session): void {
    const { store, processes } = this.#core
    if (session.ancestors.length > 0 || rivalFor(store, processes, session.id)) return
    this.#mailboxes.set(session.id, new Mailbox(this.#core, this.#host, this.#turns, session))
    const model = findConversation(store, session.id)?.spawnModel
    if (model && !session.model()) session.startWith(JSON.parse(model))
    this.#request(session.id)
  }

  #follow(event: HostEvent): void {
    if (event.type === 'closed') this.#mailboxes.delete(event.id)
    else if (event.type === 'opened') this.#adopt(event.session)
    else if (event.type !== 'archived') {
      const mailbox = this.#mailboxes.get(event.session.id)
      if (!mailbox) return
      if (event.type === 'stopped' && !this.#workTracker.isStoppingWithChain(event.session))
        mailbox.lastStop = this.#recordStop(event.session.id)
      const moved = mailbox.custody.follow(event)
      if (this.#record(event) || moved || (event.type === 'entry' && NOTABLE.has(event.entry.type))) {
        this.#request(event.session.id)
      }
    }
  }

  #recordStop(id: string): LastStop {
    const { store } = this.#core
    const lastStop = { stoppedAt: Date.now(), stopSeq: getChangeSeq(store) }
    contain('record a Stop', () =>
      store.record(() => {
        update(store, id, lastStop)
        store.announce('inbox', id)
      }),
    )
    return lastStop
  }

  /** Stores what the log could not tell us later. Returns whether the event was of that kind. */
  #record(event: SessionEvent): boolean {
    const { store } = this.#core
    const { id } = event.session
    const record = (work: () => void) => contain('record what the person did', () => store.record(work))
    if (event.type === 'deleted') {
      record(() => {
        const message = findEnvelope(store, event.messageId)
        if (message && isWaiting(message))
          giveUp(this.#core, message, 'withdrawn', 'The user deleted it from the queue.')
      })
    } else if (event.type === 'edited') {
      record(() => {
        const message = findEnvelope(store, event.messageId)
        if (message) amend(store, message, { edited: event.text })
      })
    } else if (event.type === 'entry' && event.entry.type === 'compacted')
      record(() => update(store, id, { compacted: 1 }))
    else return false
    return true
  }

  async #attend(id: string): Promise<number | undefined> {
    const core = this.#core
    const { store, processes } = core
    const target = findConversation(store, id)
    if (target?.kind !== 'local') return undefined
    const mailbox = this.#mailboxes.get(id)
    if (mailbox) return mailbox.sync()
    if (oldestOpen(store, id).length === 0 || rivalFor(store, processes, id)) return undefined
    if (isInOtherRoot(store, this.#host, id)) return undefined

    const screened = () => screen(core, id, frontOf(store, id))
    // Each of the first two changes the mail, which brings another round for the rest.
    if (target.archived || target.gone) await this.#abandon(id, `${target.handle} ${whyHidden(target)}.`)
    else if (screened().length > 0) await apply(core, screened)
    else if (this.#host.role === 'web' && frontOf(store, id).some(({ mode }) => mode !== 'quiet'))
      await this.#open(id, target.handle)
    return undefined
  }

  async #open(id: string, handle: string): Promise<void> {
    try {
      await this.#host.open(id)
    } catch (error) {
      if (rivalFor(this.#core.store, this.#core.processes, id)) return
      // The host is closing, or a process without this plugin has it: worth another try.
      if (error instanceof HuddleError && error.code === 'refused') throw error
      await this.#abandon(id, `${handle} could not be opened: ${causeOf(error)}`)
    }
  }

  #abandon(id: string, cause: string): Promise<void> {
    const { store, processes } = this.#core
    return store.record(() => {
      // Somebody may have opened it while this waited for the store.
      if (this.#mailboxes.has(id) || rivalFor(store, processes, id)) return
      for (const message of oldestOpen(store, id)) {
        giveUp(this.#core, message, isWaiting(message) ? 'undeliverable' : 'failed', cause)
      }
    })
  }
}

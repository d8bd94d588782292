// Brings one open conversation and its rows in the store into agreement. Safe to run at any time, and again.
import { conversationOf } from '../directory/conversations.ts'
import type { Host, Session } from '../ports/host.ts'
import { getUtf8Bytes, sumValues } from '../truncation.ts'
import { readAnswer } from './answers.ts'
import { approvalOverdueAt, warnOfApproval } from './approvals.ts'
import { noteGap } from './consent.ts'
import type { Core } from './core.ts'
import { Custody } from './custody.ts'
import type { LastStop } from './event-order.ts'
import { frame } from './framing.ts'
import { frontOf, oldestOpen } from './front.ts'
import { isChainStopped, stoppedOrStale } from './holding.ts'
import { amend, type Envelope, expectsAnswer, findEnvelope, isAwaited, isSent } from './messages.ts'
import { answer, giveUp } from './outcomes.ts'
import { fitsRequest } from './request-limit.ts'
import { type Routing, route } from './routing.ts'
import { apply, type Change, screen } from './screening.ts'
import type { Turns } from './turns.ts'

/** A host that keeps dropping a message, as when a hook refuses it, must not be offered it forever. */
const MAX_LOSSES = 3

/** A failed turn's text up to this length is a remark, and not worth a request to read it. */
const SHORT_TEXT_LENGTH = 500

export class Mailbox {
  readonly session: Session
  readonly custody: Custody
  /** The person's latest Stop here, which a locked or full store may not have yet. */
  lastStop: LastStop = { stoppedAt: null, stopSeq: 0 }
  /** The size of each message of ours in the host's step lane. */
  readonly #stepLaneBytes = new Map<string, number>()
  readonly #core: Core
  readonly #host: Host
  readonly #turns: Turns

  constructor(core: Core, host: Host, turns: Turns, session: Session) {
    this.#core = core
    this.#host = host
    this.#turns = turns
    this.session = session
    this.custody = new Custody(core.store, host, session)
  }

  /** Returns when to run again though nothing happens. */
  async sync(): Promise<number | undefined> {
    const startedAt = Date.now()
    // A Stop that is still on its way into the store must count.
    await this.#core.store.settled()
    await this.custody.recover()
    await this.#acknowledge()
    await this.#collectAnswers()
    await apply(this.#core, () => this.#review())
    const againAt = await this.#handOver()
    const overdueAt = approvalOverdueAt(this.#core, conversationOf(this.#core.store, this.session.id))
    const times = [againAt, overdueAt].filter((time): time is number => time !== undefined && time > startedAt)
    return times.length > 0 ? Math.min(...times) : undefined
  }

  mail(): Envelope[] {
    return frontOf(this.#core.store, this.session.id)
  }

  /** The questions that the running turn has taken. */
  answering(mail = this.mail()): Envelope[] {
    const inbox = new Set(this.session.inbox().map(({ id }) => id))
    const { handed, logged } = this.custody
    return mail
      .filter(expectsAnswer)
      .filter(({ id, state }) => state === 'delivered' || logged.has(id) || (handed.has(id) && !inbox.has(id)))
  }

  /** Whether nothing stands in the way of a waiting message at this very moment. */
  passes(message: Envelope): boolean {
    if (message.state === 'queued' && stoppedOrStale(this.#core, message, this.lastStop)) return false
    return screen(this.#core, this.session.id, [message], this.session.getPermissions()).length === 0
  }

  async #acknowledge(): Promise<void> {
    const { store } = this.#core
    const [logged, deleted] = [[...this.custody.logged], [...this.custody.deleted]]
    if (logged.length + deleted.length === 0) return
    if (logged.length > 0) await this.session.flush()
    await store.record(() => {
      for (const message of logged.map((id) => findEnvelope(store, id))) {
        // The log has the last word, even over a withdrawal that came a moment too late.
        if (!message || message.state === 'answered' || message.state === 'failed') continue
        amend(store, message, { state: 'delivered', reason: null })
        noteGap(store, message, this.session.getPermissions())
      }
    })
    for (const id of logged) this.custody.logged.delete(id)
    // Each deletion was recorded as it happened, and writes keep their order.
    for (const id of deleted) this.custody.deleted.delete(id)
  }

  async #collectAnswers(): Promise<void> {
    const core = this.#core
    const { store } = core
    const owed = () => this.mail().filter(({ state }) => state === 'delivered')
    if (owed().length === 0) return
    // Before the log is read: idle then means that the turn is over, whether or not its end was logged.
    const wasIdle = !this.session.running()
    const log = await this.#host.log(this.session.id)
    await apply(core, () =>
      owed().flatMap((question): Change[] => {
        // An id that is not mail is a restated rule, and nobody cutting in.
        const isFromAsker = (id: string) => (findEnvelope(store, id) ?? question).sender === question.sender
        const reading = readAnswer(log, question.id, isFromAsker)
        const ending = reading?.ending ?? (wasIdle ? { kind: 'unlogged' as const } : undefined)
        if (!ending) return []
        if (ending.kind === 'completed') {
          return [
            () =>
              answer(
                core,
                question,
                reading?.text ?? '',
                this.#turns.isFollowedByWork(question.id) ? 0 : question.hops,
              ),
          ]
        }
        const stopped = isChainStopped(store, question.chain, conversationOf(store, this.session.id))
        const cause =
          'cause' in ending ? ending.cause : stopped ? 'The user stopped its turn.' : 'Its turn was cut off.'
        const hint = (reading?.text.length ?? 0) > SHORT_TEXT_LENGTH ? ' conversation_read shows what it wrote.' : ''
        return [() => giveUp(core, question, 'failed', cause + hint)]
      }),
    )
  }

  #review(): Change[] {
    const core = this.#core
    const { id } = this.session
    const target = conversationOf(core.store, id)
    // Held messages need no looking at, until their target is gone.
    const mail = target.archived || target.gone ? oldestOpen(core.store, id) : this.mail()
    if (mail.length === 0) return []
    const { logged, deleted, losses } = this.custody
    const unsettled = mail.filter((message) => !logged.has(message.id) && !deleted.has(message.id))
    const isRefused = ({ id, state, mode }: Envelope) =>
      state === 'queued' && mode !== 'quiet' && (losses.get(id) ?? 0) >= MAX_LOSSES
    const cause = `Its turn ended ${MAX_LOSSES} times before the message was read.`
    // Nobody would hear that an answer or a notice was given up, so those wait for a request that is made anyway.
    const stopOffering = (message: Envelope) =>
      isSent(message) ? giveUp(core, message, 'undeliverable', cause) : amend(core.store, message, { mode: 'quiet' })
    return [
      ...warnOfApproval(core, target),
      ...unsettled.filter(isRefused).map((message) => () => stopOffering(message)),
      ...screen(
        core,
        id,
        unsettled.filter((message) => !isRefused(message)),
        this.session.getPermissions(),
      ),
    ]
  }

  async #handOver(): Promise<number | undefined> {
    const { store } = this.#core
    const { session, custody } = this
    const queued = new Set(this.mail().flatMap(({ id, state }) => (state === 'queued' ? [id] : [])))
    for (const id of custody.losses.keys()) if (!queued.has(id)) custody.losses.delete(id)
    // After a failed turn the host sits idle on its queue. Handing that over again, in order, restarts it.
    custody.takeBack((id) => !queued.has(id) || !session.running())

    const { handovers, againAt } = this.#route()
    const routes = new Map(
      handovers.map(({ message, lane }) => [message.id, lane === 'turn' ? 'queue' : 'steer'] as const),
    )
    this.#submit(handovers)
    await apply(this.#core, () =>
      [...routes].flatMap(([id, route]): Change[] => {
        const message = findEnvelope(store, id)
        return message && message.route !== route && message.route !== 'result'
          ? [() => amend(store, message, { route })]
          : []
      }),
    )
    return againAt
  }

  /** The host logs all that it is handed, so the step lane gets no more than one request admits. */
  #submit(handovers: Routing['handovers']): void {
    const { session, custody } = this
    const inboxIds = new Set(session.inbox().map(({ id }) => id))
    for (const id of this.#stepLaneBytes.keys()) if (!inboxIds.has(id)) this.#stepLaneBytes.delete(id)
    let isStepLaneFull = false
    for (const { message, lane } of handovers) {
      if (lane === 'step' && isStepLaneFull) continue
      const outgoing = frame(this.#core, message.id)
      if (lane === 'step') {
        const bytes = getUtf8Bytes(outgoing.text)
        isStepLaneFull = !fitsRequest(sumValues([...this.#stepLaneBytes.values()]), bytes)
        if (isStepLaneFull) continue
        this.#stepLaneBytes.set(message.id, bytes)
      }
      custody.handed.add(message.id)
      try {
        session.hand(outgoing, lane)
      } catch (error) {
        custody.handed.delete(message.id)
        throw error
      }
    }
  }

  #route(): Routing {
    // A job's output is its last text, so a turn of ours would replace its result.
    if (this.#host.role === 'job') return { handovers: [], againAt: undefined }
    const mail = this.mail()
    const lanes = new Map(this.session.inbox().map(({ id, lane }) => [id, lane]))
    const queued = mail.filter(({ state }) => state === 'queued')
    return route({
      running: this.session.running(),
      fresh: queued.filter((message) => this.custody.isFree(message.id) && this.passes(message)),
      inLine: queued.filter(({ id }) => lanes.get(id) === 'turn'),
      answering: this.answering(mail),
      isAwaited: (id) => isAwaited(findEnvelope(this.#core.store, id)),
      now: Date.now(),
    })
  }
}

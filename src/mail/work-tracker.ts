// Records which chains the turns and jobs of this process work for, and ends them when one of those chains is stopped.
import { contain } from '../faults.ts'
import { conversationIdOf, type Host, type HostEvent, type Session } from '../ports/host.ts'
import { clip } from '../text.ts'
import { findChain } from './chains.ts'
import type { Core } from './core.ts'
import { listProcessWork, type RunningWork, replaceSessionWork } from './running-work.ts'
import type { Turns } from './turns.ts'

const MAX_LABEL_LENGTH = 60

export class WorkTracker {
  readonly #core: Core
  readonly #host: Host
  readonly #turns: Turns
  /** The rows last stored for each session. A job keeps the chains of the turn that started it. */
  readonly #sessionWork: Map<string, RunningWork[]>
  readonly #stoppingSessions = new WeakSet<Session>()

  constructor(core: Core, host: Host, turns: Turns) {
    this.#core = core
    this.#host = host
    this.#turns = turns
    // After a reload of the plugin, only the stored rows say what began on which chain.
    const storedRows = listProcessWork(core.store, core.processes.self)
    this.#sessionWork = Map.groupBy(storedRows, ({ session }) => session)
    for (const { session: sessionId, job, chain } of storedRows) {
      const session = host.session(sessionId)
      if (!job && session?.running()) turns.restoreChain(session, chain)
    }
    host.on((event) => this.#handleEvent(event))
  }

  /** Once the host has booted. */
  start(): void {
    this.#core.store.on('chain', (chainId) => this.#enforceStop(chainId))
    this.#host.background?.onJobsChanged((session) => this.#syncSession(session))
    const restoredRows = [...this.#sessionWork.values()].flat()
    for (const { session } of restoredRows) if (!this.#host.session(session)) this.#saveRows(session, [])
    for (const session of this.#host.sessions()) this.#syncSession(session)
    // A chain may have been stopped while the plugin was not loaded.
    for (const chainId of new Set(restoredRows.map(({ chain }) => chain))) this.#enforceStop(chainId)
  }

  /** Whether its turn is ending because a chain was stopped, which must not hold the messages of other chains. */
  isStoppingWithChain(session: Session): boolean {
    return this.#stoppingSessions.has(session)
  }

  #handleEvent(event: HostEvent): void {
    if (event.type === 'closed') this.#saveRows(event.id, [])
    if (event.type === 'running') {
      this.#stoppingSessions.delete(event.session)
      this.#syncSession(event.session)
    }
    // The step's inputs, which can add chains, are logged directly after it.
    if (event.type === 'entry' && event.entry.type === 'step')
      queueMicrotask(() => contain('record running work', () => this.#syncSession(event.session)))
  }

  #syncSession(session: Session): void {
    const turnChainIds = this.#turns.listChainIds(session)
    const previousRows = this.#sessionWork.get(session.id) ?? []
    const owner = { process: this.#core.processes.self, session: session.id, conversation: conversationIdOf(session) }
    const createRows = (job: string, label: string) => turnChainIds.map((chain) => ({ ...owner, job, chain, label }))
    const jobRows = (this.#host.background?.listJobs(session) ?? []).flatMap(({ id, label }) => {
      const knownRows = previousRows.filter(({ job }) => job === id)
      const rows = knownRows.length > 0 ? knownRows : createRows(id, clip(label, MAX_LABEL_LENGTH))
      this.#turns.setSourceChains(
        id,
        rows.map(({ chain }) => chain),
      )
      return rows
    })
    this.#saveRows(session.id, [...(session.running() ? createRows('', '') : []), ...jobRows])
  }

  #saveRows(sessionId: string, rows: RunningWork[]): void {
    if (JSON.stringify(rows) === JSON.stringify(this.#sessionWork.get(sessionId) ?? [])) return
    if (rows.length > 0) this.#sessionWork.set(sessionId, rows)
    else this.#sessionWork.delete(sessionId)
    const { store, processes } = this.#core
    contain('record running work', () => store.record(() => replaceSessionWork(store, processes.self, sessionId, rows)))
  }

  #enforceStop(chainId: string): void {
    if (!findChain(this.#core.store, chainId)?.stopped) return
    const { background } = this.#host
    const sessions = this.#host.sessions().filter((session) => this.#turns.listChainIds(session).includes(chainId))
    // An idle subagent is included: it ends, and wakes its parent, once its own subagents have ended.
    for (const session of sessions) {
      if (session.ancestors.length > 0) contain('silence a subagent', () => background?.suppressWakes(session))
    }
    for (const session of sessions.filter((session) => session.running())) {
      this.#stoppingSessions.add(session)
      contain('stop a turn', () => session.stop())
    }
    for (const { session: ownerId, job, chain } of [...this.#sessionWork.values()].flat()) {
      const owner = job && chain === chainId && this.#host.session(ownerId)
      if (owner) contain('kill a background job', () => background?.killJob(owner, job))
    }
  }
}

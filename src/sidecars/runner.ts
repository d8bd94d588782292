// Carries out the runs that belong to this process, and concludes those whose process is gone.
import { join } from 'node:path'
import { HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Child } from '../ports/children.ts'
import type { Session } from '../ports/host.ts'
import { SANDBOXES, type Sandbox } from '../ports/log.ts'
import { conclude, type Mishap, type Workshop } from './conclude.ts'
import { promptFor } from './prompt.ts'
import {
  amendRun,
  amendSidecar,
  forgetRun,
  type Run,
  runOf,
  runsOf,
  runsWhere,
  sidecarOf,
  withTexts,
} from './records.ts'
import { Slots } from './slots.ts'
import { taskId } from './transcript.ts'
import { createWorktree, type Opened, reopenWorktree } from './worktrees/index.ts'

export interface Order {
  parent: Session
  /** Whether a parent with `workspace-write` could have the child write in its folder. */
  withinReach: boolean
  /** Inside a transaction: stores the run and returns its session id. */
  record(): string
}

/** How a run stands once it can no longer be refused. */
export interface Accepted {
  run: Run
  queued: boolean
  changesLeftBehind: boolean
}

interface Job extends Order {
  run: Run
  stop: AbortController
  /** It only ever narrows. */
  sandbox: Sandbox
  child?: Child
}

export class Runner {
  readonly #workshop: Workshop
  readonly #slots: Slots
  readonly #jobs = new Set<Job>()
  readonly #inFlight = new Set<Promise<unknown>>()
  #recovering = false
  #closed = false

  constructor(workshop: Workshop) {
    const { store, host } = workshop
    this.#workshop = workshop
    this.#slots = new Slots(workshop)
    store.on('sidecars', () => this.#review())
    store.on('processes', () => this.#review())
    host.on((event) => {
      if (event.type !== 'entry' || event.entry.type !== 'permissions') return
      const { session } = event
      queueMicrotask(() => contain('narrow the permissions of sidecars', () => this.#follow(session)))
    })
  }

  /** Before any run begins: whatever an earlier load of the plugin left in this process is nobody's now. */
  open(): Promise<void> {
    const { store, processes } = this.#workshop
    return store.record(() => {
      for (const run of runsWhere(store, 'process = ?', processes.self)) amendRun(store, run, { process: null })
      store.run('UPDATE sidecars SET settler = NULL WHERE settler = ?', processes.self)
    })
  }

  /** From now on, concludes the runs of processes that are gone. */
  recover(): void {
    this.#recovering = true
    this.#review()
  }

  /** Resolves as soon as the run has its folder, and rejects, leaving nothing behind, if it cannot get one. */
  async begin(order: Order): Promise<Accepted> {
    const { store } = this.#workshop
    const sandbox = order.parent.sandbox()
    const run = await store.write(() => {
      if (this.#closed) throw new HuddleError('refused', 'Huddle is shutting down. Try again once it is back.')
      return runOf(store, order.record()) as Run
    })
    const job = { ...order, run, sandbox, stop: new AbortController() }
    const acceptance = Promise.withResolvers<Accepted>()
    this.#jobs.add(job)
    if (this.#closed) job.stop.abort()
    this.#track(
      'run a sidecar',
      this.#see(job, acceptance).finally(() => this.#jobs.delete(job)),
    )
    return acceptance.promise
  }

  async close(): Promise<void> {
    this.#closed = true
    for (const { stop } of this.#jobs) stop.abort()
    while (this.#inFlight.size > 0) await Promise.allSettled(this.#inFlight)
  }

  async #see(job: Job, acceptance: PromiseWithResolvers<Accepted>): Promise<void> {
    const { store } = this.#workshop
    const { run } = job
    let accepted = false
    let mishap: Mishap
    try {
      await this.#work(job, (standing) => {
        accepted = true
        acceptance.resolve(standing)
      })
    } catch (error) {
      if (!accepted) {
        acceptance.reject(error)
        return store.record(() => forgetRun(store, run))
      }
      mishap = { error }
    }
    await conclude(this.#workshop, runOf(store, run.session) as Run, mishap)
  }

  async #work(job: Job, accept: (standing: Accepted) => void): Promise<void> {
    const { store, settings, children } = this.#workshop
    const { run, parent } = job
    const { signal } = job.stop
    const before = sidecarOf(store, run.sidecar)
    const create = await children.of(parent)
    let turn: Promise<void> | undefined
    const awaitTurn = async (changesLeftBehind = false) => {
      if (!turn) {
        const place = await this.#slots.join(run, signal)
        turn = place.turn
        accept({ run, queued: place.queued, changesLeftBehind })
      }
      await turn
      signal.throwIfAborted()
    }

    if (before.isolated) {
      const keep =
        ({ worktree }: Opened, preparing: 0 | 1) =>
        () => {
          amendSidecar(store, before.id, { worktree, cwd: worktree.path, settled: null })
          amendRun(store, run, { preparing })
        }
      // The checkout is made at once, from the HEAD that the person sees. The costly setup waits for the run's turn.
      const onCheckedOut = (opened: Opened) =>
        store.write(keep(opened, 1)).then(() => awaitTurn(opened.changesLeftBehind))
      const preparation = { setup: settings.worktreeSetup, signal, onCheckedOut }
      const root = join(settings.stateDir, 'worktrees')
      const opened = before.worktree
        ? await reopenWorktree(before.worktree, preparation)
        : await createWorktree({ parentCwd: before.cwd, name: before.name, root, ...preparation })
      await store.record(keep(opened, 0))
    }
    await awaitTurn()

    const sidecar = sidecarOf(store, run.sidecar)
    const runs = runsOf(store, sidecar.id).map((each) => withTexts(store, each))
    const text = promptFor({ ...sidecar, settled: before.settled }, runs.slice(0, -1), runs.at(-1)?.task ?? '')
    await store.record(() => amendRun(store, run, { startedAt: Date.now() }))
    const { sandbox } = job
    this.#workshop.turns.startOwnChain(run.session)
    job.child = await create({ id: run.session, title: sidecar.name, cwd: sidecar.cwd, sandbox })
    if (job.sandbox !== sandbox) job.child.confine(job.sandbox)
    await job.child.run({ id: taskId(run.session), text }, signal).finally(() => (job.child = undefined))
  }

  /** A child never has more than its parent, also after the person has narrowed the parent. */
  #follow(parent: Session): void {
    for (const job of this.#jobs) {
      if (job.parent.id !== parent.id) continue
      const allowed = parent.sandbox() === 'workspace-write' && !job.withinReach ? 'read-only' : parent.sandbox()
      if (SANDBOXES.indexOf(allowed) >= SANDBOXES.indexOf(job.sandbox)) continue
      job.sandbox = allowed
      job.child?.confine(allowed)
    }
  }

  #review(): void {
    const { store, processes } = this.#workshop
    if (this.#closed || this.#workshop.children.isClosing()) return
    const cancelled = new Set(runsWhere(store, 'live AND cancelled').map(({ session }) => session))
    for (const { run, stop } of this.#jobs) if (cancelled.has(run.session)) stop.abort()

    const orphans = () => runsWhere(store, 'live AND process IS NULL')
    if (!this.#recovering || orphans().length === 0) return
    const adopt = () => {
      const runs = orphans()
      for (const run of runs) amendRun(store, run, { process: processes.self })
      return runs
    }
    const concluding = store.record(adopt).then((runs) => {
      for (const run of runs) this.#track('conclude a sidecar', conclude(this.#workshop, run, { interrupted: true }))
    })
    this.#track('take over interrupted sidecars', concluding)
  }

  #track(what: string, work: Promise<unknown>): void {
    this.#inFlight.add(work)
    contain(what, () => work.finally(() => this.#inFlight.delete(work)))
  }
}

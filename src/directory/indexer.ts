// Keeps the index current: from the host's events as they happen, and from its slow listing in the background.
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { causeOf } from '../errors.ts'
import { contain, report } from '../faults.ts'
import type { Host, HostEvent, Listed, Session } from '../ports/host.ts'
import { readMeta, writeMeta } from '../store/meta.ts'
import type { Store } from '../store/store.ts'
import { type Conversation, type Facts, findConversation, remember, update } from './conversations.ts'
import { getSessionRoot, isInOtherRoot, markPresent } from './locations.ts'

/** Small enough that a batch never holds the event loop for long. */
const BATCH = 50

export class Indexer {
  readonly #store: Store
  readonly #host: Host
  #reconciling: Promise<ReadonlySet<string>> | undefined

  constructor(store: Store, host: Host) {
    this.#store = store
    this.#host = host
    host.on((event) => this.#follow(event))
    for (const session of host.sessions()) this.#follow({ type: 'opened', session })
  }

  /** Resolves at once unless the store has never seen a listing. */
  async ready(): Promise<void> {
    if (!readMeta(this.#store, 'indexedAt')) await this.reconcile()
  }

  /** Takes in whatever changed while no process was watching. Resolves with the ids that the host listed. */
  reconcile(): Promise<ReadonlySet<string>> {
    if (this.#host.role === 'shell') return Promise.resolve(new Set())
    this.#reconciling ??= this.#reconcile().finally(() => {
      this.#reconciling = undefined
    })
    return this.#reconciling
  }

  /** The host's list of archived sessions is `fresh` only as it boots: it never sees another process's archiving. */
  adoptArchive({ fresh }: { fresh: boolean }): Promise<void> {
    const archived = this.#host.archived()
    return this.#store.record(() => {
      if (!archived) return
      const now = new Set(archived)
      const before = this.#store.column<string>("SELECT id FROM conversations WHERE archived AND kind = 'local'")
      for (const id of before) if (!now.delete(id) && fresh) update(this.#store, id, { archived: 0 })
      for (const id of now) update(this.#store, id, { archived: 1 })
    })
  }

  #follow(event: HostEvent): void {
    const store = this.#store
    const record = (work: () => void) => contain('update the index', () => store.record(work))
    if (event.type === 'archived') {
      record(() => {
        for (const id of event.ids) update(store, id, { archived: event.archived ? 1 : 0 })
      })
    }
    if (!('session' in event) || event.session.ancestors.length > 0) return
    const { session } = event
    if (event.type === 'opened') contain('index a conversation', () => this.#index(session))
    if (event.type !== 'entry') return
    const { entry } = event
    if (entry.type === 'title') record(() => update(store, session.id, { title: entry.title }))
    if (entry.type === 'turn-start') record(() => update(store, session.id, { blank: 0, activeAt: Date.now() }))
  }

  /** A fork arrives with a title and turns, and raises no event for either. */
  async #index({ id, cwd, createdAt }: Session): Promise<void> {
    const store = this.#store
    const sessionRoot = getSessionRoot(this.#host)
    await store.record(() => {
      remember(store, id, { cwd, createdAt, gone: 0 })
      markPresent(store, sessionRoot, [id])
    })
    const { title, blank } = await this.#host.log(id)
    await store.record(() => update(store, id, { title, blank: blank ? undefined : 0 }))
  }

  async #reconcile(): Promise<ReadonlySet<string>> {
    const store = this.#store
    const startedAt = Date.now()
    const archived = new Set(this.#host.archived())
    const stored = new Set<string>()
    const news: [string, Facts][] = []
    const save = () => {
      for (const [id, facts] of news.splice(0))
        remember(store, id, archived.has(id) ? { ...facts, archived: 1 } : facts)
    }
    for await (const row of this.#host.list()) {
      const facts = await this.#news(row, findConversation(store, row.id))
      if (facts) news.push([row.id, facts])
      if (stored.add(row.id).size % BATCH > 0) continue
      if (news.length > 0) await store.write(save)
      await yieldTurn()
    }
    await store.write(() => {
      save()
      const closed = store.column<string>(
        `SELECT id FROM conversations
         WHERE kind = 'local' AND NOT gone AND activeAt < ? AND id NOT IN (SELECT session FROM holds)`,
        startedAt,
      )
      for (const id of closed) {
        if (!stored.has(id) && !isInOtherRoot(store, this.#host, id)) update(store, id, { gone: 1 })
      }
      writeMeta(store, 'indexedAt', String(startedAt))
    })
    return stored
  }

  /** What the listing adds to the index. Its cache may be stale, so where the two differ the log decides. */
  async #news(row: Listed, known: Conversation | undefined): Promise<Facts | undefined> {
    if (known && known.status !== 'inactive') return undefined
    const facts: Facts = { cwd: row.cwd, createdAt: row.createdAt, gone: 0 }
    if (row.activeAt > (known?.activeAt ?? 0)) facts.activeAt = row.activeAt
    // One that only an import has named has never been active here, and is as good as new.
    if (known?.activeAt && !known.gone) {
      const agrees = (row.title ?? known.title) === known.title && Number(row.blank ?? known.blank) === known.blank
      if (agrees) return facts.activeAt ? facts : undefined
    } else if (row.title !== undefined && row.blank === false) return { ...facts, title: row.title, blank: 0 }
    try {
      const { title, blank } = await this.#host.log(row.id)
      return { ...facts, title, blank: blank ? 1 : 0 }
    } catch (error) {
      report(`Could not read the session ${row.id}: ${causeOf(error)}`)
      return undefined
    }
  }
}

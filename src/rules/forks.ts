// Gives a fork a copy of its source's rules, once, before its first request or tool call.
import { findConversation } from '../directory/conversations.ts'
import { causeOf } from '../errors.ts'
import { contain, report } from '../faults.ts'
import type { Host, Session } from '../ports/host.ts'
import type { Provenance } from '../ports/provenance.ts'
import type { Store } from '../store/store.ts'
import { createRuleId, insertRule, MAX_RULES, rulesOf } from './records.ts'
import { copyWithheldAnswers } from './withheld-answers.ts'

export const findRecordedSource = (store: Store, id: string): string | undefined =>
  store.value('SELECT source FROM forks WHERE id = ?', id)

/** Inside a transaction. Returns false if the fork has a source already. */
export function recordFork(store: Store, id: string, sourceId: string): boolean {
  const isNew = store.run('INSERT OR IGNORE INTO forks VALUES (?, ?)', id, sourceId) > 0
  if (isNew) store.announce('rules', id)
  return isNew
}

export class ForkTracker {
  readonly #store: Store
  readonly #host: Host
  readonly #provenance: Provenance
  readonly #waitForIndex: () => Promise<void>
  readonly #pending = new Map<string, Promise<void>>()

  constructor(store: Store, host: Host, provenance: Provenance, waitForIndex: () => Promise<void>) {
    this.#provenance = provenance
    this.#store = store
    this.#host = host
    this.#waitForIndex = waitForIndex
    host.on((event) => event.type === 'opened' && this.#track(event.session))
    for (const session of host.sessions()) this.#track(session)
  }

  /** Resolves when the conversation's rules are complete. Undefined if they are already. */
  getPending(conversationId: string): Promise<void> | undefined {
    return this.#pending.get(conversationId)
  }

  #track({ id, createdAt, ancestors }: Session): void {
    if (ancestors.length > 0 || this.#pending.has(id)) return
    const { promise, resolve } = Promise.withResolvers<void>()
    this.#pending.set(id, promise)
    contain(`find out whether ${id} is a fork`, () =>
      this.#copyRules(id, createdAt, new Set()).finally(() => {
        this.#pending.delete(id)
        resolve()
      }),
    )
  }

  async #copyRules(id: string, forkedAt: number, visited: Set<string>): Promise<void> {
    const store = this.#store
    if (visited.has(id) || findRecordedSource(store, id)) return
    const sourceId = await this.#provenance.findForkSource(id, (cwd) => this.#listCandidates(cwd))
    if (!sourceId) return
    // The source may be a fork that was made while the plugin was not loaded.
    const source = findConversation(store, sourceId)
    if (source && !source.gone) {
      await this.#copyRules(sourceId, source.createdAt, visited.add(id)).catch((error) =>
        report(`Could not find out whether ${sourceId} is a fork: ${causeOf(error)}`),
      )
    }
    await store.record(() => {
      if (!recordFork(store, id, sourceId)) return
      const freeCount = MAX_RULES - rulesOf(store, { scope: 'conversation', owner: id }).length
      // A `createdAt` in the future was written before the clock stepped back.
      const rules = rulesOf(store, { scope: 'conversation', owner: sourceId }).filter(
        ({ createdAt }) => createdAt <= forkedAt || createdAt > Date.now(),
      )
      for (const rule of rules.slice(0, freeCount)) {
        const copy = { ...rule, id: createRuleId(store), owner: id }
        insertRule(store, copy)
        copyWithheldAnswers(store, rule.id, copy.id)
      }
    })
  }

  /** The likeliest first: open sessions, then the most recently active. A fork keeps its source's `cwd`. */
  async #listCandidates(cwd: string): Promise<string[]> {
    await this.#waitForIndex()
    const openIds = this.#host.sessions().flatMap((session) => (session.cwd === cwd ? [session.id] : []))
    const storedIds = this.#store.column<string>(
      "SELECT id FROM conversations WHERE kind = 'local' AND NOT gone AND cwd = ? ORDER BY activeAt DESC",
      cwd,
    )
    return [...new Set([...openIds, ...storedIds])]
  }
}

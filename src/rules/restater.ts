// States `input` rules, in requests that are made anyway.
import { randomUUID } from 'node:crypto'
import { findConversation } from '../directory/conversations.ts'
import { contain } from '../faults.ts'
import { defuse } from '../mail/framing.ts'
import {
  type Additions,
  conversationIdOf,
  type Host,
  MESSAGE_ID_PREFIX,
  type Session,
  type Step,
} from '../ports/host.ts'
import type { Entry } from '../ports/log.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text.ts'
import { type Bindings, holds } from './binding.ts'
import { countHit } from './records.ts'
import type { Rule } from './rule.ts'

const ID_PREFIX = `${MESSAGE_ID_PREFIX}rule-`

/** The statements in a session's log. One counts only once it is logged, since a Stop can discard a step. */
interface Stated {
  ever: Set<string>
  /** Since the last compaction or restart. */
  lately: Set<string>
  thisTurn: Set<string>
}

export const isRuleStatement = (messageId: string): boolean => messageId.startsWith(ID_PREFIX)

const statementIn = (entry: Entry) => (entry.type === 'input' && isRuleStatement(entry.id) ? entry.text : undefined)

export class Restater {
  readonly #store: Store
  readonly #host: Host
  readonly #bindings: Bindings
  readonly #stated = new WeakMap<Session, Stated>()

  constructor(store: Store, host: Host, bindings: Bindings) {
    this.#store = store
    this.#host = host
    this.#bindings = bindings
    host.on((event) => event.type === 'entry' && this.#follow(event.session, event.entry))
    host.beforeRequest((step) => this.#due(step))
  }

  #follow(session: Session, entry: Entry): void {
    const stated = this.#stated.get(session)
    if (!stated) return
    if (entry.type === 'turn-start') stated.thisTurn.clear()
    if (entry.type === 'compacted') stated.lately.clear()
    const text = statementIn(entry)
    if (text) for (const texts of [stated.ever, stated.lately, stated.thisTurn]) texts.add(text)
  }

  async #due({ session, inputs }: Step): Promise<Additions> {
    const binding = await this.#bindings.of(session)
    if (!binding?.input.length) return {}
    const { ever, lately, thisTurn } = this.#stated.get(session) ?? (await this.#recall(session))
    const view = new binding.selectors.TextView(inputs.map(({ text }) => text).join('\n'))
    const due = new Map<string, Rule>()
    for (const bound of binding.input) {
      const text = this.#statementOf(bound.rule, session)
      const mayBeForgotten = ever.has(text) && !lately.has(text)
      const isSaid = (bound.rule.once === 'turn' ? thisTurn : lately).has(text)
      if (mayBeForgotten || (!isSaid && holds(bound, () => bound.selector.input(view)))) due.set(text, bound.rule)
    }
    if (due.size === 0) return {}
    contain('count the rules that were stated', () =>
      this.#store.record(() => {
        for (const rule of due.values()) countHit(this.#store, rule, null)
      }),
    )
    return {
      after: [...due].map(([text, rule]) => ({
        id: `${ID_PREFIX}${randomUUID()}`,
        text,
        summary: `standing rule: ${clip(rule.text, 100)}`,
      })),
    }
  }

  async #recall(session: Session): Promise<Stated> {
    const stated: Stated = { ever: new Set(), lately: new Set(), thisTurn: new Set() }
    for (const entry of (await this.#host.log(session.id)).newestFirst()) {
      const text = statementIn(entry)
      if (text) stated.ever.add(text)
    }
    this.#stated.set(session, stated)
    return stated
  }

  #statementOf({ addedBy, owner, text }: Rule, session: Session): string {
    if (addedBy === 'person') return `[your standing rule (set by the user)]\n\n${text}`
    const handle = findConversation(this.#store, owner)?.handle ?? owner
    const origin = owner === conversationIdOf(session) ? `declared here, ${handle}` : `inherited from ${handle}`
    return `[your standing rule (${origin})]\n\n${defuse(text)}`
  }
}

// Tells a conversation of a stopped call that it did not see for itself. The notice is quiet, so it costs no request.
import { contain } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { envelopes } from '../mail/messages.ts'
import { post } from '../mail/posting.ts'
import { clip } from '../text.ts'
import type { Rule } from './rule.ts'

export interface Hit {
  conversation: string
  rule: Rule
  /** On one line. */
  call: string
}

export class Notifier {
  readonly #core: Core
  readonly #toldAt = new Map<string, number>()

  constructor(core: Core) {
    this.#core = core
  }

  tell({ conversation, rule, call }: Hit, caller: string): void {
    const { store, settings } = this.#core
    if (settings.notify === 'off' || rule.notify === 'off') return
    const now = Date.now()
    for (const [key, at] of this.#toldAt) if (Math.abs(now - at) >= settings.notifyCooldownMs) this.#toldAt.delete(key)
    const key = `${conversation} ${rule.id}`
    if (this.#toldAt.has(key)) return
    this.#toldAt.set(key, now)

    const opening = `Standing rule ${rule.id} `
    const did = rule.stage === 'before' ? 'blocked a call' : 'withheld the result of a call'
    const body = `${opening}${did} by ${caller}${rule.reason && ` (${clip(rule.reason, 240)})`}. ${call}`
    contain(`tell of rule ${rule.id}`, () =>
      store.record(() => {
        // An idle conversation would otherwise come back to a pile of them.
        const unread = envelopes(
          store,
          'open AND target = ? AND sender IS NULL AND instr(body, ?) = 1',
          conversation,
          opening,
        )
        if (unread.length === 0) post(this.#core, { kind: 'notice', target: conversation, mode: 'quiet', body })
      }),
    )
  }
}

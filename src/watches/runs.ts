// What a conversation did between waking and going idle, and what a watcher is told of it.
import { expectsAnswer, findEnvelope } from '../mail/messages.ts'
import type { Ending, Entry } from '../ports/log.ts'
import type { Store } from '../store/store.ts'
import { lineOf } from './lines.ts'
import type { Watch } from './watches.ts'

const MAX_TURNS = 100

export interface Turn {
  /** Those who get its outcome as an answer. */
  askers: (string | null)[]
  text: string
  ending: Ending
}

interface Draft {
  ourInputs: string[]
  text: string
  ending?: Ending
  /** A turn whose only message was taken back calls no model, and is no event. */
  began: boolean
}

export class Run {
  /** The tool of its latest call. */
  tool = ''
  readonly #turns: Draft[] = []

  follow(entry: Entry): void {
    if (entry.type === 'turn-start') this.#begin()
    else if (entry.type === 'input' && entry.from === 'huddle') this.#latest().ourInputs.push(entry.id)
    else if (entry.type === 'step') this.#latest().began = true
    else if (entry.type === 'output')
      Object.assign(this.#latest(), { began: true }, entry.text.trim() && { text: entry.text })
    else if (entry.type === 'call') this.tool = entry.tool
    else if (entry.type === 'turn-end') this.#latest().ending = entry.ending
  }

  /** A turn that is stopped before the model's first byte logs no end. */
  stopped(): void {
    this.#latest().ending = { kind: 'stopped', cause: 'The user stopped its turn.' }
  }

  /** Oldest first, once the conversation is idle. */
  turns(store: Store): Turn[] {
    return this.#turns
      .filter(({ began, ending }) => began || (ending && ending.kind !== 'completed'))
      .map(({ ourInputs, text, ending }) => ({
        askers: ourInputs.flatMap((id) => {
          const message = findEnvelope(store, id)
          return message && expectsAnswer(message) ? [message.sender] : []
        }),
        text,
        ending: ending ?? { kind: 'failed', cause: 'Its turn was cut off.' },
      }))
  }

  #begin(): Draft {
    const turn = { ourInputs: [], text: '', began: false }
    if (this.#turns.push(turn) > MAX_TURNS) this.#turns.shift()
    return turn
  }

  /** The plugin may have been loaded in mid-turn. */
  #latest(): Draft {
    return this.#turns.at(-1) ?? this.#begin()
  }
}

/** For a watcher under an `after` rule, which may withhold this answer from its asker only after the notice is posted. */
export function redactAnswer(turn: Turn): Turn {
  if (turn.askers.length === 0) return turn
  return { ...turn, text: '', ending: turn.ending.kind === 'completed' ? turn.ending : { ...turn.ending, cause: '' } }
}

/**
 * Leaves out the turns that the watcher gets as answers. A `done` watch also hears of a last turn that failed: the
 * conversation is idle, and whoever waits for it would wait forever.
 */
export function lineForRun(turns: Turn[], { watcher, events }: Watch): string | undefined {
  const fitting = (candidates: Turn[]) =>
    candidates.filter(
      (turn) =>
        (events.includes('done') && turn === candidates.at(-1)) ||
        (events.includes('error') && turn.ending.kind !== 'completed'),
    )
  if (fitting(turns).length === 0) return undefined
  return fitting(turns.filter(({ askers }) => !askers.includes(watcher)))
    .map(({ text, ending }) =>
      ending.kind === 'completed' ? lineOf('is done', text) : lineOf('did not finish', ending.cause),
    )
    .join('\n')
}

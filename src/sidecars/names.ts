// Giving sidecars names, and finding one by its name or id.
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { type Sidecar, sidecarsWhere } from './records.ts'

export const MAX_NAME = 60
const MAX_SELECTOR = 2048
const SUGGESTED = 8

/** Whose sidecars a caller reaches. The person also reaches those that have no owner. Without one, all are reached. */
export interface Reach {
  parent: string
  isPerson: boolean
}

/** A condition on `sidecars`, which takes the first two parameters. */
export const REACHED = '(?1 IS NULL OR parent = ?1 OR (?2 AND parent IS NULL))'
export const reachValues = (reach?: Reach) => [reach?.parent ?? null, Number(reach?.isPerson ?? false)] as const

export function checkName(given: string): string {
  const name = given.trim().replace(/\s+/g, ' ')
  if (name.length > MAX_NAME) throw new HuddleError('limit', `A name has at most ${MAX_NAME} characters. Shorten it.`)
  if (nameKey(name) && !name.startsWith('-') && !/[\p{Cc}\p{Cs}"]/u.test(name)) return name
  throw new HuddleError('invalid', 'A name needs visible text, without a leading dash, a " or control characters.')
}

/** Inside a transaction. A name is never given twice, whoever had it. */
export function freeName(store: Store, wanted: string | undefined): string {
  const isTaken = (name: string) => store.get('SELECT 1 FROM sidecars WHERE nameKey = ?', nameKey(name))
  if (wanted && !isTaken(wanted)) return wanted
  const stem = wanted ?? 'sidecar'
  const prefix = `${nameKey(stem)}-`
  const sql = 'SELECT nameKey FROM sidecars WHERE nameKey > ? AND nameKey < ?'
  const taken = new Set(store.column<string>(sql, prefix, `${prefix}:`))
  let count = wanted ? 2 : 1
  while (taken.has(prefix + count)) count++
  return `${stem}-${count}`
}

/** The id of any of its runs, else its name. */
export function sidecarsCalled(store: Store, selector: string, reach?: Reach): Sidecar[] {
  if (selector.length > MAX_SELECTOR) return []
  const matching = (condition: string, value: string) =>
    sidecarsWhere(store, `${condition} AND ${REACHED} ORDER BY rowid`, ...reachValues(reach), value)
  const byId = matching('id = (SELECT sidecar FROM sidecar_runs WHERE session = ?3)', selector.trim())
  return byId.length > 0 ? byId : matching('nameKey = ?3', nameKey(selector))
}

export function findSidecar(store: Store, selector: string, reach?: Reach): Sidecar {
  const found = sidecarsCalled(store, selector, reach)
  const shown = clip(selector.slice(0, 1000), MAX_NAME)
  if (found.length > 1) {
    const ids = found.map(({ id }) => id).join(', ')
    throw new HuddleError('ambiguous', `Several sidecars are called "${shown}". Use one of their ids: ${ids}.`)
  }
  if (found[0]) return found[0]
  const latest = sidecarsWhere(store, `${REACHED} ORDER BY rowid DESC LIMIT ${SUGGESTED}`, ...reachValues(reach))
  const next = latest.length > 0 ? `The latest are: ${latest.map(({ name }) => name).join(', ')}.` : 'There are none.'
  throw new HuddleError('not-found', `No sidecar ${reach ? 'of this conversation ' : ''}is called "${shown}". ${next}`)
}

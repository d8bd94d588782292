// The one way from a name, as typed, to a conversation.
import { HuddleError } from '../errors.ts'
import type { Store } from '../store/store.ts'
import { clip, nameKey } from '../text.ts'
import { type Conversation, labelOf, SELECT_CONVERSATIONS, whyHidden } from './conversations.ts'
import { machineOf, ownMachine } from './machines.ts'
import { nearestTo } from './nearest.ts'
import { relativesOf } from './relations.ts'
import { listWorkspacePaths } from './workspaces.ts'

const MAX_NAME_BYTES = 2048
const MIN_ID_PREFIX = 8
const MAX_CANDIDATES = 8

/** A conversation that can be written to. */
export function resolve(store: Store, caller: Conversation, name: string): Conversation {
  const found = identify(store, caller, name)
  if (found.visible) return found
  const others = nearestTo(store, caller, nameKey(name)).filter((other) => other.visible)
  throw new HuddleError(
    'refused',
    `${labelOf(found)} ${whyHidden(found)}, so it cannot be addressed.${suggest(others)}`,
  )
}

/** Any conversation but the caller, archived or deleted ones too, as when removing a relation. */
export function identify(store: Store, caller: Conversation, name: string): Conversation {
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw new HuddleError('limit', 'A name has at most 2 KB.')
  const key = nameKey(name)
  if (!key) throw new HuddleError('invalid', 'Name a conversation by its nickname, handle, title or id.')
  for (const matches of candidates(store, caller, key)) {
    const [first] = matches
    if (!first) continue
    const others = matches.filter((match) => match.id !== caller.id)
    const visible = others.filter((match) => match.visible)
    if (visible.length > 1) {
      const more = visible.length > MAX_CANDIDATES ? ', and more' : ''
      const listed = visible.slice(0, MAX_CANDIDATES).map(describe).join(', ')
      throw new HuddleError(
        'ambiguous',
        `"${clip(name, 80)}" fits several conversations: ${listed}${more}. Use a handle.`,
      )
    }
    const found = visible[0] ?? others[0]
    if (!found) throw new HuddleError('refused', `${labelOf(first)} is this conversation itself. Name another one.`)
    return found
  }
  const near = suggest(nearestTo(store, caller, key)) || ' List the conversations to see their names.'
  throw new HuddleError('not-found', `No conversation is called "${clip(name, 80)}".${near}`)
}

/** The readings of a name, best first. The first with any match decides. */
function* candidates(store: Store, caller: Conversation, key: string): Generator<Conversation[]> {
  const where = (condition: string, ...values: string[]) =>
    store.all<Conversation>(`${SELECT_CONVERSATIONS} WHERE ${condition} LIMIT ${MAX_CANDIDATES + 2}`, key, ...values)
  yield where('c.id = (SELECT peer FROM links WHERE nameKey = ?1 AND owner = ?2)', caller.id)
  yield where('c.handle = ?1 OR c.id = (SELECT conversation FROM aliases WHERE handle = ?1)')
  yield where('c.id = ?1')
  // Its name on other machines.
  if (machineOf(key) === ownMachine(store)) yield where('c.handle = ?2 AND ?1 != ?2', key.replace(/@[^@]*$/, ''))

  const near = [listWorkspacePaths(store, caller.cwd), JSON.stringify([...relativesOf(store, caller.id)])]
  const isNear = '(c.cwd IN (SELECT value FROM json_each(?2)) OR c.id IN (SELECT value FROM json_each(?3)))'
  // A whole title that is archived is named as such, so that its mail never goes to one with a longer title.
  const whole = 'c.titleKey = ?1 AND (c.visible OR c.archived) ORDER BY c.visible DESC'
  const part = 'c.visible AND instr(c.titleKey, ?1) ORDER BY c.activeAt DESC'
  const butCaller = (matches: Conversation[]) => matches.filter((match) => match.id !== caller.id)
  yield where(`${isNear} AND ${whole}`, ...near)
  yield butCaller(where(`${isNear} AND ${part}`, ...near))
  // A loose name must never send text off this machine, to a conversation that the caller has not met.
  yield where(`c.kind != 'remote' AND ${whole}`)
  yield butCaller(where(`c.kind != 'remote' AND ${part}`))

  if (key.replace(/^session-/, '').length < MIN_ID_PREFIX) return
  yield where(`${idStartsWith('?1')} OR ${idStartsWith("'session-' || ?1")}`)
}

/** As a range, which the index can serve. */
const idStartsWith = (start: string) => `c.id BETWEEN ${start} AND ${start} || char(0x10FFFF)`

const describe = (conversation: Conversation) => `${labelOf(conversation)}${conversation.archived ? ' (archived)' : ''}`

const suggest = (near: Conversation[]) => (near.length > 0 ? ` Nearest: ${near.map(describe).join(', ')}.` : '')

// The nest as rows of a tree, in which a child appears under each of its parents.
import type { Peer } from '../../api/protocol.ts'
import { isPresent } from '../parts/presence.ts'

export interface Family {
  /** Newest first. */
  peers: Map<string, Peer>
  parents: Map<string, string[]>
  children: Map<string, string[]>
}

export interface Row {
  /** Its path from the root, since one conversation can have several rows. */
  key: string
  peer: Peer
  depth: number
  /** Undefined for a row with nothing to show below it. */
  expanded?: boolean
  /** It, or one above it, is hidden. */
  dimmed: boolean
}

export interface View {
  collapsed: ReadonlySet<string>
  hidden: ReadonlySet<string>
  showHidden: boolean
  matches?: (peer: Peer) => boolean
}

/** Shared children can double the rows at every level. Past this many repeats, a repeat is drawn without its children. */
const MAX_REPEATS = 5000

export function familyOf(all: Iterable<Peer>, parentsByChild: Record<string, string[]>): Family {
  const peers = new Map([...all].sort((one, other) => other.createdAt - one.createdAt).map((peer) => [peer.id, peer]))
  const family: Family = { peers, parents: new Map(), children: new Map() }
  for (const child of peers.keys()) {
    const parents = Object.hasOwn(parentsByChild, child) ? parentsByChild[child]?.filter((id) => peers.has(id)) : []
    if (parents?.length) family.parents.set(child, parents)
    for (const parent of parents ?? []) {
      if (!family.children.get(parent)?.push(child)) family.children.set(parent, [child])
    }
  }
  for (const [id, peer] of peers) {
    if (!isPresent(peer) && !family.parents.has(id) && !family.children.has(id)) peers.delete(id)
  }
  return family
}

/** The given ids and all that the edges lead to. */
export function reach(from: Iterable<string>, edges: Map<string, string[]>): Set<string> {
  const reached = new Set(from)
  for (const id of reached) for (const next of edges.get(id) ?? []) reached.add(next)
  return reached
}

/** A search shows its matches with everything above them, collapsed or not. */
export function rowsOf({ peers, parents, children }: Family, { collapsed, hidden, showHidden, matches }: View): Row[] {
  const isShown = (id: string) => showHidden || !hidden.has(id)
  const found = matches && [...peers.values()].filter((peer) => matches(peer) && isShown(peer.id)).map(({ id }) => id)
  const wanted = found && reach(found, new Map([...parents].map(([id, above]) => [id, above.filter(isShown)])))
  const isDrawn = (id: string) => isShown(id) && (wanted?.has(id) ?? true)
  const roots = [...peers.keys()].filter((id) => !parents.has(id) && isDrawn(id))
  // Families come before those that work alone.
  roots.sort((one, other) => Number(children.has(other)) - Number(children.has(one)))

  const rows: Row[] = []
  const drawn = new Set<string>()
  const pending = roots.reverse().map((id): { id: string; above?: Row } => ({ id }))
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, above } = next
    const isCutShort = drawn.has(id) && rows.length - drawn.size > MAX_REPEATS
    const below = isCutShort ? [] : (children.get(id)?.filter(isDrawn) ?? [])
    const row: Row = {
      key: `${above?.key ?? ''}/${id}`,
      peer: peers.get(id) as Peer,
      depth: above ? above.depth + 1 : 0,
      expanded: below.length > 0 ? Boolean(wanted) || !collapsed.has(id) : undefined,
      dimmed: hidden.has(id) || (above?.dimmed ?? false),
    }
    rows.push(row)
    drawn.add(id)
    if (row.expanded) for (const child of below.reverse()) pending.push({ id: child, above: row })
  }
  return rows
}

/** Those that are not yet its parents and would make no cycle. */
export function possibleParents({ peers, parents, children }: Family, child: string): Peer[] {
  const barred = new Set([...reach([child], children), ...(parents.get(child) ?? [])])
  return [...peers.values()].filter(({ id }) => !barred.has(id))
}

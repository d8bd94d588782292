// A sidecar's whole transcript, a page at a time. A long entry is split, never cut.
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import { causeOf } from '../errors.ts'
import type { Host } from '../ports/host.ts'
import type { Entry } from '../ports/log.ts'
import type { Store } from '../store/store.ts'
import { floorToCodePoint } from '../truncation.ts'
import type { Run } from './records.ts'

const PIECE_CHARACTERS = 4000
const PAGE_BYTES = 24_000

export interface Piece {
  tag: string
  text: string
  /** It carries on the piece before it. */
  continued: boolean
}

export interface Page {
  pieces: Piece[]
  offset: number
  total: number
  /** The offset of the next page, if there is one. */
  next: number | undefined
}

/** The id of the message that gives a child its task. */
export const taskId = (session: string): string => `task-${session}`

export const entriesOf = async (host: Host, session: string): Promise<Entry[]> =>
  [...(await host.log(session)).newestFirst()].reverse()

function partsOf(entry: Entry): [tag: string, text: string][] {
  switch (entry.type) {
    case 'input':
      return [[entry.from === 'person' || entry.id.startsWith(taskId('')) ? '[user]' : '[context]', entry.text]]
    case 'output': {
      const parts: [string, string][] = [
        ['[thinking]', entry.thinking],
        ['[assistant]', entry.text],
      ]
      return parts.filter(([, text]) => text)
    }
    case 'call':
      return [
        [`[tool call] ${entry.tool}`, typeof entry.args === 'string' ? entry.args : JSON.stringify(entry.args ?? {})],
      ]
    case 'result':
      return [[`[tool result]${entry.failed ? ' (error)' : ''}`, entry.text]]
    case 'turn-end':
      return entry.ending.kind === 'completed' ? [] : [['[ended]', entry.ending.cause]]
    default:
      return []
  }
}

function split([tag, text]: [string, string]): Piece[] {
  const pieces: Piece[] = []
  let from = 0
  do {
    const to = floorToCodePoint(text, from + PIECE_CHARACTERS)
    pieces.push({ tag, text: text.slice(from, to), continued: from > 0 })
    from = to
  } while (from < text.length)
  return pieces
}

export const piecesOf = (entries: Entry[]): Piece[] => entries.flatMap(partsOf).flatMap(split)

/** An ended run's transcript is kept in our store, since later hosts refuse the logs of rc.8's subagents. */
export const packTranscript = (entries: Entry[]): Promise<Uint8Array> =>
  promisify(gzip)(JSON.stringify(piecesOf(entries)))

/** Inside a transaction. */
export function keepTranscript(store: Store, session: string, packed: Uint8Array): void {
  store.run('INSERT OR REPLACE INTO sidecar_transcripts VALUES (?, ?)', session, packed)
}

export async function transcriptOf(store: Store, host: Host, runs: Pick<Run, 'session' | 'live'>[]): Promise<Piece[]> {
  const read = async ({ session, live }: (typeof runs)[number]): Promise<Piece[]> => {
    const packed = store.value<Uint8Array>('SELECT pieces FROM sidecar_transcripts WHERE session = ?', session)
    if (packed) return JSON.parse(String(await promisify(gunzip)(packed)))
    try {
      return piecesOf(await entriesOf(host, session))
    } catch (error) {
      // A child that has only just begun has no log yet.
      return live ? [] : split(['[ended]', `Its log cannot be read: ${causeOf(error)}`])
    }
  }
  // An imported result is in no log, and sidecar_result truncates a long one.
  const listImportedPieces = (session: string) => {
    const text = store.value<string>("SELECT report ->> 'imported' FROM sidecar_runs WHERE session = ?", session)
    return text && text.length > PIECE_CHARACTERS ? split(['[imported result]', text]) : []
  }
  return (await Promise.all(runs.map(async (run) => [...(await read(run)), ...listImportedPieces(run.session)]))).flat()
}

/** Maps a character offset in `text` to the index of its piece, in the last entry that contains `text`. */
export function createPieceLocator(pieces: Piece[], text: string): ((offset: number) => number) | undefined {
  let entryText = ''
  for (let index = pieces.length - 1; index >= 0; index--) {
    const piece = pieces[index] as Piece
    entryText = piece.text + entryText
    if (piece.continued) continue
    const textStart = entryText.indexOf(text)
    // A piece is at most PIECE_CHARACTERS long, so this index is never past the character.
    if (textStart >= 0) return (offset) => index + Math.floor((textStart + offset) / PIECE_CHARACTERS)
    entryText = ''
  }
  return undefined
}

/** `from` counts pieces; a negative one counts from the end. */
export function pageOf(all: Piece[], from: number): Page {
  const offset = from < 0 ? Math.max(0, all.length + from) : Math.min(from, all.length)
  let end = offset
  for (let room = PAGE_BYTES; end < all.length; end++) {
    const { tag, text } = all[end] as Piece
    room -= Buffer.byteLength(text) + Buffer.byteLength(tag) + ' (continued)\n\n\n'.length
    if (room < 0 && end > offset) break
  }
  return { pieces: all.slice(offset, end), offset, total: all.length, next: end < all.length ? end : undefined }
}

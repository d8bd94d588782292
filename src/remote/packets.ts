// Frames travel in numbered packets that stay in the store until confirmed, so each is taken once and in order.
import * as z from 'zod'
import { report } from '../faults.ts'
import type { Store } from '../store/store.ts'
import { decode, encode, FRAME_VERSION, type Frame, type ParsedFrame, parseFrame, STORE_ID } from './frames.ts'

/** Well under the 1 MB that a server accepts by default. */
export const PACKET_BYTES = 256 * 1024
/** Room for the longest reply, even if JSON has to escape all of it. */
export const MAX_FRAME_BYTES = 16 * 1024 * 1024
const MAX_HEAD_BYTES = 256

/** The first line of a packet: a piece of a frame follows, or it confirms the packets of that store up to `heard`. */
const HEAD = z.union([
  z.object({ store: STORE_ID, seq: z.int().min(1), more: z.boolean() }),
  z.object({ store: STORE_ID, heard: z.int().min(0) }),
])

const pack = (head: z.output<typeof HEAD>, bytes: Uint8Array = new Uint8Array()) =>
  Buffer.concat([encode(head), Buffer.from('\n'), bytes])

const getLastSeq = (store: Store): number =>
  store.value("SELECT seq FROM sqlite_sequence WHERE name = 'packets_out'") ?? 0

/** Inside a transaction. */
export function enqueue(store: Store, machine: string, frame: Frame): void {
  const bytes = encode({ version: FRAME_VERSION, ...frame })
  for (let at = 0; at < bytes.length; at += PACKET_BYTES) {
    // Numbers keep up with the clock, so a store restored from a backup seldom needs `handleAck` to renumber.
    const seq = Math.max(Date.now() * 1000, getLastSeq(store) + 1)
    store.run(
      'INSERT INTO packets_out VALUES (?, ?, ?, ?)',
      ...[seq, machine, Number(at + PACKET_BYTES < bytes.length), bytes.subarray(at, at + PACKET_BYTES)],
    )
  }
  store.announce('packets', machine)
}

export function nextPacket(store: Store, storeId: string, machine: string, after: number) {
  const row = store.get<{ seq: number; more: number; bytes: Uint8Array }>(
    'SELECT seq, more, bytes FROM packets_out WHERE machine = ? AND seq > ? ORDER BY seq LIMIT 1',
    machine,
    after,
  )
  return row && { seq: row.seq, bytes: pack({ store: storeId, seq: row.seq, more: row.more === 1 }, row.bytes) }
}

const heardOf = (store: Store, machine: string) =>
  store.get<{ store: string; heard: number }>(
    'SELECT heardFrom AS store, heardUpTo AS heard FROM machines WHERE name = ? AND heardFrom IS NOT NULL',
    machine,
  )

export function receiptFor(store: Store, machine: string): Uint8Array | undefined {
  const head = heardOf(store, machine)
  return head && pack(head)
}

type SentFrame = Frame & { version?: number }

/** The frame that ends in packet `seq`, unless its machine has confirmed it. */
export function findSentFrame(store: Store, machine: string, seq: number): SentFrame | undefined {
  const chunks = store.column<Uint8Array>(
    `SELECT bytes FROM packets_out WHERE machine = ?1 AND seq <= ?2
       AND seq > (SELECT coalesce(max(seq), 0) FROM packets_out WHERE machine = ?1 AND seq < ?2 AND NOT more)
     ORDER BY seq`,
    ...[machine, seq],
  )
  // Not validated: it may be the invalid frame that was rejected.
  return decode(z.custom<SentFrame>(), Buffer.concat(chunks))
}

function handleAck(store: Store, machine: string, ackedSeq: number): void {
  const firstSeq = store.value<number | null>('SELECT min(seq) FROM packets_out WHERE machine = ?', machine)
  if (!firstSeq || ackedSeq < firstSeq) return
  if (store.get('SELECT 1 FROM packets_out WHERE machine = ? AND seq = ?', machine, ackedSeq)) {
    // Whole frames only, so that `findSentFrame` has every chunk of a rejected one.
    store.run(
      `DELETE FROM packets_out WHERE machine = ?1
         AND seq <= (SELECT max(seq) FROM packets_out WHERE machine = ?1 AND seq <= ?2 AND NOT more)`,
      ...[machine, ackedSeq],
    )
    return
  }
  // This store never sent `ackedSeq`, so it was restored from a backup, and lower numbers were discarded as duplicates.
  const offset = Math.max(ackedSeq, getLastSeq(store)) + 1 - firstSeq
  store.run('UPDATE packets_out SET seq = seq + ? WHERE machine = ?', offset, machine)
  store.run("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'packets_out'", offset)
  store.announce('packets', machine)
}

export interface ReceivedFrame extends ParsedFrame {
  /** The sender's store, and the number of the frame's last packet. */
  origin: { store: string; seq: number }
}

/** Inside a transaction. Gives the frame that the packet completes, if any, and whether its sender is owed a receipt. */
export function takePacket(
  store: Store,
  storeId: string,
  machine: string,
  packet: Uint8Array,
): { received?: ReceivedFrame; confirm: boolean } {
  const cut = packet.subarray(0, MAX_HEAD_BYTES).indexOf(10)
  const head = cut > 0 ? decode(HEAD, packet.subarray(0, cut)) : undefined
  const bytes = packet.subarray(cut + 1)
  if (!head) {
    report(`Ignored a packet from ${machine} with an invalid header.`)
    return { confirm: false }
  }
  if ('heard' in head) {
    if (head.store === storeId) handleAck(store, machine, head.heard)
    return { confirm: false }
  }

  const before = heardOf(store, machine)
  const forget = () => store.run('DELETE FROM packets_in WHERE machine = ?', machine)
  if (before?.store !== head.store) forget()
  else if (head.seq <= before.heard) return { confirm: true }
  store.run(
    `INSERT INTO machines (name, heardFrom, heardUpTo) VALUES (?1, ?2, ?3)
     ON CONFLICT DO UPDATE SET heardFrom = ?2, heardUpTo = ?3`,
    ...[machine, head.store, head.seq],
  )
  const bufferedBytes = store.value<number>(
    'SELECT total(max(length(bytes), ?)) FROM packets_in WHERE machine = ?',
    ...[PACKET_BYTES, machine],
  )
  const fits = (bufferedBytes ?? 0) < MAX_FRAME_BYTES
  if (head.more) {
    if (fits) store.run('INSERT INTO packets_in (machine, bytes) VALUES (?, ?)', machine, bytes)
    return { confirm: true }
  }
  const pieces = store.column<Uint8Array>('SELECT bytes FROM packets_in WHERE machine = ? ORDER BY seq', machine)
  forget()
  const parsed: ParsedFrame = fits ? parseFrame(Buffer.concat([...pieces, bytes])) : { error: { code: 'size' } }
  return { received: { ...parsed, origin: { store: head.store, seq: head.seq } }, confirm: true }
}

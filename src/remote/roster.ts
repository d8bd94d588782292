// The conversations of other machines, kept in our index. The bridge holds those that are open. All inside a transaction.
import { type Conversation, conversationOf, findConversation, remember, update } from '../directory/conversations.ts'
import { doubt } from '../directory/machines.ts'
import { isWaiting, openMailFor } from '../mail/messages.ts'
import { giveUp } from '../mail/outcomes.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text.ts'
import { type Entry, MAX_PATH, MAX_TITLE } from './frames.ts'
import { type Side, toOwnTime } from './side.ts'

const plain = (text: string, max: number) => clip(text.replace(/\p{Cc}/gu, ' '), max)

export function takeEntry(side: Side, machine: string, { store: storeId, id: idThere, facts }: Entry): void {
  const { store } = side
  const id = `${idThere}@${machine}`
  // Watches on all colleagues cover it again.
  if (findConversation(store, id)?.visible === 0) store.announce('relations', id)
  if (!facts) {
    hide(store, id)
    return
  }
  const handle = `${facts.handle.toLowerCase()}@${machine}`
  // A machine that was set up afresh may give an old handle to a new conversation.
  store.run("UPDATE conversations SET handle = id WHERE handle = ? AND id != ? AND kind = 'remote'", handle, id)
  store.run('INSERT OR IGNORE INTO machines (name) VALUES (?)', machine)
  remember(store, id, {
    kind: 'remote',
    handle,
    title: plain(facts.title, MAX_TITLE),
    // Never equal to a folder here, so that it is always another workspace.
    cwd: `${machine}:${plain(facts.cwd, MAX_PATH)}`,
    blank: 0,
    gone: 0,
    archived: facts.archived ? 1 : 0,
    chain: facts.chain,
    createdAt: toOwnTime(side, facts.createdAt),
    activeAt: toOwnTime(side, facts.activeAt),
  })
  store.run(
    'INSERT OR REPLACE INTO remote_conversations VALUES (?, ?, ?, ?, ?)',
    ...[id, machine, storeId, facts.status === 'inactive' ? null : Number(facts.status === 'running')],
    facts.approvalSince && toOwnTime(side, facts.approvalSince),
  )
  showState(store, id)
}

/** The author of a frame, which may have overtaken the directory. */
export function meet(side: Side, machine: string, entry: Required<Entry>): Conversation {
  const id = `${entry.id}@${machine}`
  if (!findConversation(side.store, id)) takeEntry(side, machine, entry)
  return conversationOf(side.store, id)
}

/** A machine has connected. What an earlier machine of its name had is gone, and nobody there will answer. */
export function takeCard(side: Side, machine: string, storeId: string): void {
  const { store } = side
  store.run('INSERT OR IGNORE INTO machines (name) VALUES (?)', machine)
  doubt(store, machine)
  // Its record of who is waiting went with its last bridge, so that is told again.
  const awaited = "UPDATE crossings SET wait = '' WHERE wait IS NOT NULL AND target GLOB ? RETURNING target"
  for (const target of store.column<string>(awaited, `*@${machine}`)) store.announce('inbox', target)
  const earlier = 'SELECT id FROM remote_conversations WHERE machine = ?1 AND (store < ?2 OR store > ?2)'
  for (const id of store.column<string>(earlier, machine, storeId)) {
    hide(store, id)
    for (const message of openMailFor(store, id)) {
      giveUp(
        side,
        message,
        isWaiting(message) ? 'undeliverable' : 'failed',
        `Another machine is now called ${machine}.`,
      )
    }
  }
}

export function setOnline(store: Store, machine: string, online: boolean): void {
  const changed = store.run('UPDATE machines SET online = ?1 WHERE name = ?2 AND online != ?1', Number(online), machine)
  store.run('UPDATE machines SET doubted = 0 WHERE name = ?', machine)
  store.announce('machines')
  if (!changed) return
  const open = 'SELECT id FROM remote_conversations WHERE machine = ? AND running IS NOT NULL'
  for (const id of store.column<string>(open, machine)) showState(store, id)
}

function hide(store: Store, id: string): void {
  update(store, id, { gone: 1, archived: 0, title: '', cwd: '' })
  store.run('DELETE FROM watches WHERE watcher = ?', id)
  store.run('DELETE FROM watches_in WHERE watcher = ?', id)
  store.run('DELETE FROM remote_conversations WHERE id = ?', id)
  showState(store, id)
}

function showState(store: Store, id: string): void {
  const changes =
    store.run('DELETE FROM holds WHERE session = ?', id) +
    store.run(
      `INSERT INTO holds SELECT id, process, running, approvalSince
       FROM remote_conversations JOIN machines ON name = machine, bridge
       WHERE id = ? AND online AND running IS NOT NULL`,
      id,
    )
  if (changes > 0) store.announce('conversation', id)
}

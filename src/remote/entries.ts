// What this machine shows of its conversations, and which of that the server does not have yet.
import { type Conversation, findConversation } from '../directory/conversations.ts'
import { sharing } from '../directory/machines.ts'
import { clip } from '../text.ts'
import { type Entry, MAX_PATH, MAX_TITLE } from './frames.ts'
import { type Side, toServerTime } from './side.ts'

export function entryOf(side: Side, conversation: Conversation): Required<Entry> {
  const { id, handle, title, cwd, archived, status, approvalSince, chain, createdAt, activeAt } = conversation
  const facts = {
    handle,
    title: clip(title, MAX_TITLE),
    cwd: cwd.slice(0, MAX_PATH),
    archived: archived === 1,
    status,
    approvalSince: approvalSince && toServerTime(side, approvalSince),
    chain: status === 'running' ? chain : null,
    createdAt: toServerTime(side, createdAt),
    activeAt: toServerTime(side, activeAt),
  }
  return { store: side.storeId, id, facts }
}

/** `digest` is what to note in `published` once the server has the entry. */
export function unpublished(side: Side, ids: string[]): { entry: Entry; digest: string }[] {
  const { store } = side
  const isShared = sharing(store)
  return ids.flatMap((id) => {
    const conversation = findConversation(store, id)
    if (conversation?.kind !== 'local') return []
    const before = store.value<string>('SELECT entry FROM published WHERE id = ?', id)
    const isShown = !conversation.gone && isShared(conversation)
    if (before === undefined && !(isShown && conversation.visible)) return []
    const entryFor = (view: Side): Entry => (isShown ? entryOf(view, conversation) : { store: side.storeId, id })
    // On our own clock, since the skew is measured anew for each connection.
    const digest = JSON.stringify(entryFor({ ...side, skewMs: 0 }))
    return digest === before ? [] : [{ entry: entryFor(side), digest }]
  })
}

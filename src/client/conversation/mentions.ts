// What the composer's @ menu offers, and what it inserts.
import type { Peer } from '../../api/protocol.ts'
import { folderOf, nameOf } from '../parts/peer.tsx'
import { clip } from '../parts/text.ts'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

/** The model is told that `@x` is a file, and a title may be a model's words: only plain ones join the prompt. */
function mentionOf({ handle, title }: Peer): string {
  const plain = clip(title.replace(/[^\p{L}\p{M}\p{N} _-]/gu, ' '), 40)
  return `${t(plain ? 'mention.titled' : 'mention', { handle, title: plain })} `
}

/** Empty when the plugin cannot be reached, so that the rest of the menu still works. */
export async function mentionsOf(session: string, query: string, group: 'related' | 'others') {
  const found = await shell.call('colleagues', { session, query }).catch(() => undefined)
  return (found?.[group] ?? []).map((peer) => ({
    name: nameOf(peer),
    description: [peer.handle, folderOf(peer.cwd)].filter(Boolean).join(' · '),
    section: t(`mention.${group}`),
    value: mentionOf(peer),
  }))
}

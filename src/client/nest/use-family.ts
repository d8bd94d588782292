// Every conversation and the nest among them. After the first load, only what changed is fetched.
import type { Peer } from '../../api/protocol.ts'
import { useSource } from '../live/use-live.ts'
import { shell } from '../shell.ts'
import { type Family, familyOf } from './tree.ts'

interface Known extends Family {
  cursor: number
  parentsByChild: Record<string, string[]>
}

async function load(known?: Known): Promise<Known> {
  const update = await shell.call('nest', { after: known?.cursor })
  const peers = new Map<string, Peer>(update.whole ? [] : known?.peers)
  for (const peer of update.peers) peers.set(peer.id, peer)
  const parentsByChild = update.parents ?? known?.parentsByChild ?? {}
  return { ...familyOf(peers.values(), parentsByChild), parentsByChild, cursor: update.cursor }
}

export const useFamily = () => useSource('family', load, ['conversation', 'relations'])

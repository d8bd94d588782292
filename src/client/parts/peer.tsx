// A conversation by name and state, which opens it where it can be opened.
import { createContext, useContext } from 'react'
import type { Peer } from '../../api/protocol.ts'
import { StateDot } from '../dsh/primitives.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'
import { isPresent } from './presence.ts'

/** Closes whatever covers the conversation. */
export const Leave = createContext(() => {})

export const nameOf = ({ title, handle }: Peer): string => title || handle

export const folderOf = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path

/** Undefined for one that this page cannot show. */
export function useOpener(peer: Peer): (() => void) | undefined {
  const leave = useContext(Leave)
  if (peer.kind !== 'local' || !isPresent(peer)) return undefined
  return () => {
    leave()
    shell.openConversation(peer.id)
  }
}

export const stateOf = (peer: Peer): string =>
  t(peer.kind === 'local' || !isPresent(peer) ? `peer.${peer.state}` : `peer.${peer.kind}`)

export const Dot = ({ peer }: { peer: Peer }) => (
  <span className="hd-dot" role="img" aria-label={stateOf(peer)} title={stateOf(peer)} data-state={peer.state}>
    {peer.state === 'running' && <StateDot state="ongoing" />}
    {peer.state === 'approval' && <StateDot state="warning" />}
  </span>
)

export function PeerLink({ peer, handle = false, tabIndex }: { peer: Peer; handle?: boolean; tabIndex?: number }) {
  const open = useOpener(peer)
  const content = (
    <>
      <bdi className="hd-name">{nameOf(peer)}</bdi>
      {handle && peer.title && <span className="hd-handle">{peer.handle}</span>}
      {!open && <span className="hd-tag">{stateOf(peer)}</span>}
    </>
  )
  if (!open) return <span className="hd-peer">{content}</span>
  return (
    <button
      type="button"
      className="hd-peer"
      title={t('open', { name: nameOf(peer) })}
      onClick={open}
      tabIndex={tabIndex}
    >
      {content}
    </button>
  )
}

/** Who wrote to whom. */
export const Pair = ({ sender, target }: { sender: Peer | null; target: Peer }) => (
  <span className="hd-pair">
    {sender ? <PeerLink peer={sender} /> : <span className="hd-peer">{t('huddle')}</span>}
    <span className="hd-dim">→</span>
    <PeerLink peer={target} />
  </span>
)

// A message from another conversation, in the chat.
import { usePeer } from '../live/use-live.ts'
import { isPlain } from '../parts/body.tsx'
import { Icon } from '../parts/icon.tsx'
import { PeerLink } from '../parts/peer.tsx'
import { t } from '../words/index.ts'
import { FoldedRow } from './folded-row.tsx'
import type { Received } from './framing.ts'
import { FullBody } from './full-body.tsx'

export function Card({ id, kind, sender, body }: Received) {
  if (!sender) {
    return (
      <FoldedRow title={t('card.ours')} summary={body}>
        <p className="hd-plain">{body}</p>
      </FoldedRow>
    )
  }
  return (
    <article
      className="hd hd-card"
      data-kind={kind}
      aria-label={t('card.from', { kind: t(`kind.${kind}`), ...sender })}
    >
      <header className="hd-line">
        <Icon name="huddle" />
        <Sender {...sender} />
        <span className="hd-tag" data-tone={kind}>
          {t(`kind.${kind}`)}
        </span>
      </header>
      <FullBody messageId={id} text={body} plain={isPlain(kind)} />
    </article>
  )
}

/** Its present title where the plugin knows it, and until then the name that it had. */
export function Sender({ name, handle }: { name?: string; handle: string }) {
  const peer = usePeer(handle)
  if (peer) return <PeerLink peer={peer} handle />
  return (
    <span className="hd-peer">
      {name && <bdi className="hd-name">{name}</bdi>}
      <span className="hd-handle">{handle}</span>
    </span>
  )
}

// Sidecars as a list: all of them in the Sidecars tab, and one conversation's under its header.
import { useState } from 'react'
import type { Sidecar } from '../../api/protocol.ts'
import { Button } from '../dsh/primitives.tsx'
import { useLive } from '../live/use-live.ts'
import { PeerLink } from '../parts/peer.tsx'
import { Empty, Loaded } from '../parts/states.tsx'
import { timeOf } from '../parts/text.ts'
import { t } from '../words/index.ts'
import { Review } from './review.tsx'
import { Cancel, Standing } from './standing.tsx'

const FINISHED_AT_ONCE = 20

export function Sidecars() {
  const [done, setDone] = useState(FINISHED_AT_ONCE)
  return (
    <>
      <p className="hd-dim">{t('sidecars.intro')}</p>
      <Loaded live={useLive('sidecars', { done }, ['sidecars', 'conversation'])}>
        {(sidecars) => (
          <>
            {sidecars.length === 0 && <Empty title={t('sidecars.empty')}>{t('sidecars.empty.next')}</Empty>}
            <SidecarList sidecars={sidecars} withParents />
            {sidecars.filter(({ live, unread, leftover }) => !live && !unread && !leftover).length >= done && (
              <button type="button" className="hd-link" onClick={() => setDone(done + FINISHED_AT_ONCE)}>
                {t('sidecars.older')}
              </button>
            )}
          </>
        )}
      </Loaded>
    </>
  )
}

export const useSidecarsOf = (session: string) => useLive('sidecars', { session, done: 3 }, ['sidecars'])

export const SidecarsOf = ({ session }: { session: string }) => (
  <Loaded live={useSidecarsOf(session)}>
    {(sidecars) => (
      <>
        {sidecars.length === 0 && <p className="hd-dim">{t('sidecars.empty.next')}</p>}
        <SidecarList sidecars={sidecars} />
      </>
    )}
  </Loaded>
)

function SidecarList({ sidecars, withParents }: { sidecars: Sidecar[]; withParents?: boolean }) {
  const [reviewed, setReviewed] = useState<Sidecar>()
  return (
    <>
      <ul className="hd-list">
        {sidecars.map((sidecar) => (
          <li key={sidecar.id} className="hd-line">
            <div className="hd-grow">
              <div className="hd-wrap">
                <strong className="hd-name">{sidecar.name}</strong>
                <Standing {...sidecar} />
              </div>
              <p className="hd-why hd-clip">{sidecar.label}</p>
              {withParents && (
                <p className="hd-line hd-dim">
                  {sidecar.parent && <PeerLink peer={sidecar.parent} />}
                  <time className="hd-fixed">{timeOf(sidecar.createdAt)}</time>
                </p>
              )}
            </div>
            {sidecar.live && <Cancel id={sidecar.id} />}
            <Button variant="outline" size="sm" onClick={() => setReviewed(sidecar)}>
              {t(sidecar.leftover ? 'sidecar.review' : 'sidecar.view')}
            </Button>
          </li>
        ))}
      </ul>
      {reviewed && <Review id={reviewed.id} name={reviewed.name} onClose={() => setReviewed(undefined)} />}
    </>
  )
}

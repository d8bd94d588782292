// The Activity tab: what is held, who is doing what, and the messages by chain.
import { useState } from 'react'
import { useLive } from '../live/use-live.ts'
import { Empty, Loaded } from '../parts/states.tsx'
import { t } from '../words/index.ts'
import { ChainView, Unchained } from './chain.tsx'
import { Graph } from './graph.tsx'
import { countOf, HeldList, useHeld } from './held.tsx'

const CHAINS_AT_ONCE = 10

export function Activity() {
  const held = useHeld().value ?? []
  return (
    <Loaded live={useLive('picture', {}, ['conversation', 'relations', 'inbox'])}>
      {(picture) => (
        <>
          {held.length > 0 && (
            <section className="hd-box" data-tone="held">
              <h3>{t('held.count', { n: countOf(held) })}</h3>
              <HeldList held={held} />
            </section>
          )}
          {picture.peers.length > 0 ? (
            <Graph {...picture} />
          ) : (
            <Empty title={t('activity.empty')}>{t('activity.empty.next')}</Empty>
          )}
          <Log />
        </>
      )}
    </Loaded>
  )
}

function Log() {
  const [limit, setLimit] = useState(CHAINS_AT_ONCE)
  return (
    <Loaded live={useLive('chains', { limit }, ['inbox', 'conversation', 'chain'])}>
      {({ chains, budget, more }) =>
        chains.length > 0 && (
          <>
            <h3>{t('log')}</h3>
            {chains.map((chain, index) => (
              <ChainView key={chain.id} chain={chain} budget={budget} startsOpen={index === 0} />
            ))}
            {more && (
              <button type="button" className="hd-link" onClick={() => setLimit(limit + CHAINS_AT_ONCE)}>
                {t('log.olderChains')}
              </button>
            )}
            <Unchained />
          </>
        )
      }
    </Loaded>
  )
}

// The live picture: who is running, who waits on whom, and who needs the person.
import { type CSSProperties, useId, useMemo } from 'react'
import type { Peer, Picture } from '../../api/protocol.ts'
import { Dot, nameOf, stateOf, useOpener } from '../parts/peer.tsx'
import { t } from '../words/index.ts'
import { layOut, pairingsOf } from './layout.ts'

const LOOKS = { waits: 'waits', task: 'waits', held: 'held', nest: 'nest', spawned: 'nest', link: 'link' } as const
const LEGEND = ['waits', 'held', 'nest', 'link'] as const

export function Graph({ peers, ties, more }: Picture) {
  const arrow = useId()
  const pairings = pairingsOf(ties)
  const shape = JSON.stringify([peers.map(({ id }) => id), pairings.map(({ from, to }) => [from, to])])
  // Only a new shape moves anything.
  const { width, height, pathOf, boxOf } = useMemo(
    () => layOut(...(JSON.parse(shape) as Parameters<typeof layOut>)),
    [shape],
  )
  const awaitedBy = ({ id }: Peer) =>
    peers.filter((other) =>
      ties.some(({ from, to, kind }) => from === id && to === other.id && LOOKS[kind] === 'waits'),
    )
  return (
    <figure className="hd-graph" aria-label={t('graph')}>
      <div>
        <div style={{ width, height }}>
          <svg width={width} height={height} aria-hidden="true">
            {LEGEND.map((look) => (
              <marker key={look} id={arrow + look} orient="auto" refX="5" refY="3" markerWidth="6" markerHeight="6">
                <path d="M1 .5 5 3 1 5.5" data-look={look} />
              </marker>
            ))}
            {pairings.map(({ from, to, shown }) => {
              const look = LOOKS[shown.kind]
              return (
                <path
                  key={from + to}
                  d={pathOf(shown.from, shown.to)}
                  data-look={look}
                  markerEnd={look === 'link' ? undefined : `url(#${CSS.escape(arrow + look)})`}
                />
              )
            })}
          </svg>
          {peers.map((peer) => (
            <Node key={peer.id} peer={peer} box={boxOf(peer.id)} awaited={awaitedBy(peer)} />
          ))}
        </div>
      </div>
      <figcaption className="hd-wrap hd-dim">
        {LEGEND.map((look) => (
          <span key={look} className="hd-line">
            <svg width="18" height="8" aria-hidden="true">
              <path d="M0 4h18" data-look={look} />
            </svg>
            {t(`graph.${look}`)}
          </span>
        ))}
        {more > 0 && <span className="hd-grow hd-right">{t('graph.more', { n: more })}</span>}
      </figcaption>
    </figure>
  )
}

function Node({ peer, box, awaited }: { peer: Peer; box: CSSProperties; awaited: Peer[] }) {
  const open = useOpener(peer)
  const names = awaited.map(nameOf).join(t('comma'))
  const doing = peer.state !== 'approval' && names ? t('graph.waitsOn', { names }) : stateOf(peer)
  return (
    <button
      type="button"
      className="hd-node"
      style={box}
      data-state={peer.state}
      title={`${nameOf(peer)} (${peer.handle})\n${doing}`}
      disabled={!open}
      onClick={open}
    >
      <span className="hd-line">
        <Dot peer={peer} />
        <bdi className="hd-name">{nameOf(peer)}</bdi>
      </span>
      <span className="hd-clip">{doing}</span>
    </button>
  )
}

// The tree: only the rows in view are drawn, and the arrow keys move through them.
import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import type { Peer } from '../../api/protocol.ts'
import { Action } from '../parts/action.tsx'
import { Icon } from '../parts/icon.tsx'
import { Dot, nameOf, PeerLink } from '../parts/peer.tsx'
import { isPresent } from '../parts/presence.ts'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'
import type { Family, Row } from './tree.ts'
import type { Folds } from './use-folds.ts'

const ROW_PX = 36
const INDENT_PX = 20
/** Deeper rows would have no room left for a title. */
const MAX_INDENTS = 8

interface Props {
  family: Family
  rows: Row[]
  query: string
  hidden: ReadonlySet<string>
  toggle(list: keyof Folds, id: string): void
  onAddParent(child: Peer): void
}

export function TreeView(props: Props) {
  const { rows, query, toggle } = props
  const scroller = useRef<HTMLDivElement>(null)
  const [current, setCurrent] = useState(0)
  const wantsFocus = useRef(false)
  const active = Math.min(current, rows.length - 1)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    // The row that Tab reaches is always drawn.
    rangeExtractor({ startIndex, endIndex, count }) {
      const from = Math.max(startIndex - 4, 0)
      const inView = Array.from({ length: Math.min(endIndex + 5, count) - from }, (_, offset) => from + offset)
      return [...new Set([...inView, active])].sort((one, other) => one - other)
    },
  })
  // A new search starts at the top.
  useEffect(() => void scroller.current?.scrollTo(0, 0), [query])
  useEffect(() => {
    if (wantsFocus.current) scroller.current?.querySelector<HTMLElement>(`[data-index="${active}"]`)?.focus()
    wantsFocus.current = false
  }, [active])

  function onKeyDown(event: KeyboardEvent) {
    const { peer, depth, expanded } = rows[active] as Row
    const folds = event.key === (expanded ? 'ArrowLeft' : 'ArrowRight') && expanded !== undefined && !query.trim()
    const to = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      ArrowRight: expanded ? active + 1 : active,
      ArrowLeft: rows.findLastIndex((row, index) => index < active && row.depth < depth),
      Home: 0,
      End: rows.length - 1,
    }[event.key]
    if (to === undefined) return
    event.preventDefault()
    if (folds) return toggle('collapsed', peer.id)
    if (!rows[to] || to === active) return
    wantsFocus.current = true
    setCurrent(to)
  }

  return (
    <div ref={scroller} className="hd-tree" role="tree" aria-label={t('nest')} onKeyDown={onKeyDown}>
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index] as Row
          return (
            <div
              key={row.key}
              ref={list.measureElement}
              data-index={index}
              data-dimmed={row.dimmed}
              role="treeitem"
              aria-label={nameOf(row.peer)}
              aria-level={row.depth + 1}
              aria-expanded={row.expanded}
              tabIndex={index === active ? 0 : -1}
              style={{ top: start, paddingLeft: Math.min(row.depth, MAX_INDENTS) * INDENT_PX }}
              onFocus={() => setCurrent(index)}
            >
              <RowContent {...props} row={row} tabIndex={index === active ? 0 : -1} />
            </div>
          )
        })}
      </div>
    </div>
  )
}

function RowContent({
  family,
  row,
  query,
  hidden,
  toggle,
  onAddParent,
  tabIndex,
}: Props & { row: Row; tabIndex: number }) {
  const { peer, expanded } = row
  const name = nameOf(peer)
  const parents = (family.parents.get(peer.id) ?? []).map((id) => family.peers.get(id) as Peer)
  const button = (label: string, onClick: () => void) =>
    ({ type: 'button', className: 'hd-icon-button', 'aria-label': label, title: label, tabIndex, onClick }) as const
  return (
    <>
      {expanded === undefined ? (
        <span className="hd-icon-button" />
      ) : (
        <button
          {...button(t(expanded ? 'nest.collapse' : 'nest.expand', { name }), () => toggle('collapsed', peer.id))}
          tabIndex={-1}
          disabled={query.trim() !== ''}
        >
          <Icon name={expanded ? 'down' : 'right'} />
        </button>
      )}
      <div className="hd-grow hd-wrap">
        <span className="hd-line hd-grow">
          <Dot peer={peer} />
          <PeerLink peer={peer} handle tabIndex={tabIndex} />
        </span>
        {parents.map((parent) => (
          <span key={parent.id} className="hd-chip" data-away={!isPresent(parent)}>
            <bdi className="hd-clip">{nameOf(parent)}</bdi>
            <Action
              icon="close"
              label={t('nest.remove', { parent: nameOf(parent), child: name })}
              run={() => shell.call('removeParent', { child: peer.id, parent: parent.id })}
              tabIndex={tabIndex}
            />
          </span>
        ))}
      </div>
      <button
        {...button(t('nest.pick', { name }), () => onAddParent(peer))}
        className="hd-icon-button hd-labelled"
        disabled={!isPresent(peer) || peer.kind === 'outside'}
      >
        <Icon name="plus" size={12} />
        {t('nest.parent')}
      </button>
      <button
        {...button(t(hidden.has(peer.id) ? 'nest.unhide' : 'nest.hide', { name }), () => toggle('hidden', peer.id))}
      >
        <Icon name={hidden.has(peer.id) ? 'hidden' : 'shown'} />
      </button>
    </>
  )
}

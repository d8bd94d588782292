// Choosing one conversation out of thousands, by typing and the arrow keys.
import { type KeyboardEvent, useEffect, useId, useState } from 'react'
import type { Peer } from '../../api/protocol.ts'
import { Input } from '../dsh/primitives.tsx'
import { t } from '../words/index.ts'
import { useAttempt } from './action.tsx'
import { Dialog } from './dialog.tsx'
import { Icon } from './icon.tsx'
import { Dot, folderOf, nameOf } from './peer.tsx'
import { Empty, Problem } from './states.tsx'
import { matcherFor } from './text.ts'

const SHOWN = 50

interface Props {
  title: string
  hint?: string
  peers: Peer[]
  onPick(peer: Peer): unknown
  onClose(): void
}

export function Picker({ title, hint, peers, onPick, onClose }: Props) {
  const [query, setQuery] = useState('')
  const [activeId, setActiveId] = useState<string>()
  const { error, attempt } = useAttempt()
  const listId = useId()
  const matches = peers.filter(matcherFor(query) ?? Boolean)
  const shown = matches.slice(0, SHOWN)
  const at = Math.max(
    shown.findIndex(({ id }) => id === activeId),
    0,
  )
  const optionId = `${listId}-${at}`
  useEffect(() => void document.getElementById(optionId)?.scrollIntoView({ block: 'nearest' }), [optionId])

  const pick = (peer: Peer) =>
    attempt(async () => {
      await onPick(peer)
      onClose()
    })
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    // While an input method is composing, these keys are its own.
    if (event.nativeEvent.isComposing || !(step || event.key === 'Enter')) return
    event.preventDefault()
    if (step) setActiveId(shown.at((at + step) % shown.length)?.id)
    else if (shown[at]) pick(shown[at])
  }

  return (
    <Dialog title={title} onClose={onClose}>
      {hint && <p className="hd-dim">{hint}</p>}
      <Input
        data-first
        icon={<Icon name="search" />}
        role="combobox"
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={optionId}
        aria-label={t('search')}
        placeholder={t('search')}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value)
          setActiveId(undefined)
        }}
        onKeyDown={onKeyDown}
      />
      {error !== undefined && <Problem error={error} />}
      <div id={listId} className="hd-options" role="listbox" aria-label={title}>
        {shown.map((peer, index) => (
          <button
            key={peer.id}
            id={`${listId}-${index}`}
            type="button"
            className="hd-line"
            role="option"
            aria-selected={index === at}
            tabIndex={-1}
            onClick={() => pick(peer)}
          >
            <Dot peer={peer} />
            <bdi className="hd-name">{nameOf(peer)}</bdi>
            <span className="hd-handle">{peer.handle}</span>
            <span className="hd-folder">{folderOf(peer.cwd)}</span>
          </button>
        ))}
        {shown.length === 0 && <Empty title={t('noMatch')}>{t('noMatch.next')}</Empty>}
      </div>
      {matches.length > SHOWN && <p className="hd-dim">{t('picker.more', { n: matches.length - SHOWN })}</p>}
    </Dialog>
  )
}

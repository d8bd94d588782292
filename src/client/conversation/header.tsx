// In a conversation's header: its handle, what needs the person, and the way to its place in the huddle.
import { useEffect, useRef, useState } from 'react'
import { countOf, useHeld } from '../activity/held.tsx'
import { useDismissOnOutsidePointer, writeClipboard } from '../dsh/primitives.tsx'
import { useLive } from '../live/use-live.ts'
import { Icon } from '../parts/icon.tsx'
import { Leave } from '../parts/peer.tsx'
import { Loaded } from '../parts/states.tsx'
import { useSidecarsOf } from '../sidecars/sidecars.tsx'
import { t } from '../words/index.ts'
import { Place } from './place.tsx'

const COPIED_MS = 1500
const MARGIN_PX = 16

export function Header({ session }: { session: string }) {
  const live = useLive('overview', { session }, ['conversation', `relations:${session}`])
  const held = countOf(useHeld(session).value)
  const unread = useSidecarsOf(session).value?.filter((sidecar) => sidecar.unread).length ?? 0
  const [open, setOpen] = useState(false)
  const root = useRef<HTMLDivElement>(null)
  const toggle = useRef<HTMLButtonElement>(null)
  useDismissOnOutsidePointer(root, open, setOpen)
  useEffect(() => {
    function closeOnEscape({ key }: KeyboardEvent) {
      if (key !== 'Escape') return
      setOpen(false)
      toggle.current?.focus()
    }
    if (open) document.addEventListener('keydown', closeOnEscape)
    return () => document.removeEventListener('keydown', closeOnEscape)
  }, [open])
  const overview = live.value
  if (!overview) return null
  return (
    <div ref={root} className="hd hd-header">
      <Handle handle={overview.self.handle} />
      <button ref={toggle} type="button" aria-expanded={open} title={t('place')} onClick={() => setOpen(!open)}>
        {held > 0 && (
          <span className="hd-tag" data-tone="held">
            {t('held.badge', { n: held })}
          </span>
        )}
        {unread > 0 && (
          <span className="hd-tag" data-tone="unread">
            {t('sidecars.badge', { n: unread })}
          </span>
        )}
        <span className="hd-unseen">{t('place')}</span>
        <Icon name="down" />
      </button>
      {open && (
        <section ref={showPopover} popover="manual" className="hd-stack hd-popover" aria-label={t('place')}>
          <Leave.Provider value={() => setOpen(false)}>
            <Loaded live={live}>{() => <Place {...overview} />}</Loaded>
          </Leave.Provider>
        </section>
      )}
    </div>
  )
}

/** Shows `popover` below its parent, inside the viewport. It is in the top layer, since a header may clip its content. */
function showPopover(popover: HTMLElement | null): void {
  if (!popover?.parentElement) return
  popover.showPopover()
  const { left, bottom } = popover.parentElement.getBoundingClientRect()
  popover.style.top = `${bottom}px`
  // A CSS expression, so that it still fits after the window is resized.
  popover.style.left = `min(${left}px, 100vw - var(--hd-popover-width) - ${MARGIN_PX}px)`
}

function Handle({ handle }: { handle: string }) {
  const [copied, setCopied] = useState(false)
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), COPIED_MS) : undefined
    return () => clearTimeout(timer)
  }, [copied])
  return (
    <button type="button" title={t('handle.copy')} onClick={() => void writeClipboard(handle).then(setCopied)}>
      <Icon name="huddle" />
      <span aria-live="polite">{copied ? t('copied') : handle}</span>
    </button>
  )
}

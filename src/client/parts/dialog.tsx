// A modal dialog. The browser's own keeps the focus inside, and unlike the host's it can close without closing Settings.
import { type ReactNode, useContext, useId, useLayoutEffect, useRef } from 'react'
import { t } from '../words/index.ts'
import { Icon } from './icon.tsx'
import { Leave } from './peer.tsx'

interface Props {
  title: string
  wide?: boolean
  onClose(): void
  children: ReactNode
}

export function Dialog({ title, wide, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const leave = useContext(Leave)
  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    dialog?.querySelector<HTMLElement>('[data-first]')?.focus()
    // While the focus is on the body, Settings would close on Escape, and its focus trap would cancel Tab.
    const stopModalKeys = (event: KeyboardEvent) => ['Escape', 'Tab'].includes(event.key) && event.stopPropagation()
    addEventListener('keydown', stopModalKeys, true)
    return () => {
      removeEventListener('keydown', stopModalKeys, true)
      // Closing, unlike removing, gives the focus back.
      dialog?.close()
    }
  }, [])
  const leaveBoth = () => {
    onClose()
    leave()
  }
  return (
    <dialog
      ref={ref}
      className="hd hd-dialog"
      data-wide={wide}
      aria-labelledby={titleId}
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
      onMouseDown={({ target, currentTarget }) => target === currentTarget && onClose()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div className="hd-stack">
        <div className="hd-line">
          <h2 id={titleId} className="hd-grow hd-clip">
            {title}
          </h2>
          <button type="button" className="hd-icon-button" aria-label={t('close')} onClick={onClose}>
            <Icon name="close" size={16} />
          </button>
        </div>
        <Leave.Provider value={leaveBoth}>{children}</Leave.Provider>
      </div>
    </dialog>
  )
}

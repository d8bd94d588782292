// Held messages, and the buttons that release them: above the composer, in the sidebar and in Activity.
import { useState } from 'react'
import type { Held } from '../../api/protocol.ts'
import { useLive } from '../live/use-live.ts'
import { Action } from '../parts/action.tsx'
import { Dialog } from '../parts/dialog.tsx'
import { Icon } from '../parts/icon.tsx'
import { nameOf, Pair } from '../parts/peer.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

const BANNER_ROWS = 2

/** What concerns one conversation, or all of it. */
export const useHeld = (session?: string) =>
  useLive('held', { session }, (held) => (held.length > 0 ? ['inbox', 'conversation'] : ['inbox']))

export const countOf = (held: Held[] = []): number => held.reduce((sum, { count }) => sum + count, 0)

function Release({ sender, target, reason, chain }: Held) {
  if (reason === 'permissions' && sender) {
    if (target.kind === 'remote') return <span className="hd-dim">{t('held.allowThere')}</span>
    const names = { sender: nameOf(sender), target: nameOf(target) }
    const ids = { sender: sender.id, target: target.id }
    return (
      <>
        <Action
          label={t('held.reject')}
          warning={t('held.reject.warning', names)}
          run={() => shell.call('reject', ids)}
        />
        <Action label={t('held.allow')} warning={t('held.allow.warning', names)} run={() => shell.call('allow', ids)} />
      </>
    )
  }
  return chain ? <Action label={t('held.resume')} run={() => shell.call('resume', { chain })} /> : null
}

export const HeldList = ({ held }: { held: Held[] }) => (
  <ul className="hd-held" aria-label={t('held')}>
    {held.map((group) => (
      <li key={[group.sender?.id, group.target.id, group.reason, group.chain].join()} className="hd-line">
        <div className="hd-grow">
          <div className="hd-line">
            <Pair {...group} />
            {group.count > 1 && <span className="hd-tag">×{group.count}</span>}
            <bdi className="hd-grow hd-clip hd-dim" title={group.excerpt}>
              {group.excerpt}
            </bdi>
          </div>
          <p className="hd-why">{t(`hold.${group.reason}`)}</p>
        </div>
        <Release {...group} />
      </li>
    ))}
  </ul>
)

function HeldDialog({ held, onClose }: { held: Held[]; onClose(): void }) {
  return (
    <Dialog wide title={t('held.count', { n: countOf(held) })} onClose={onClose}>
      <HeldList held={held} />
    </Dialog>
  )
}

export function HeldBanner({ session }: { session: string }) {
  const held = useHeld(session).value ?? []
  return held.length > 0 ? <Banner held={held} /> : null
}

function Banner({ held }: { held: Held[] }) {
  const [open, setOpen] = useState(false)
  return (
    <section className="hd hd-dock" aria-label={t('held')}>
      <div className="hd-line">
        <Icon name="pause" />
        <strong className="hd-grow" role="status">
          {t('held.count', { n: countOf(held) })}
        </strong>
        {held.length > BANNER_ROWS && (
          <button type="button" className="hd-link" onClick={() => setOpen(true)}>
            {t('showAll')}
          </button>
        )}
      </div>
      <HeldList held={held.slice(0, BANNER_ROWS)} />
      {open && <HeldDialog held={held} onClose={() => setOpen(false)} />}
    </section>
  )
}

/** In the sidebar, so that the person hears of it whichever conversation they are in. */
export function HeldEverywhere({ wide }: { wide: boolean }) {
  const held = useHeld().value ?? []
  return held.length > 0 ? <Reminder held={held} wide={wide} /> : null
}

function Reminder({ held, wide }: { held: Held[]; wide: boolean }) {
  const [open, setOpen] = useState(false)
  const label = t('held.count', { n: countOf(held) })
  return (
    <>
      <button type="button" className="hd hd-reminder" aria-label={label} title={label} onClick={() => setOpen(true)}>
        <Icon name="pause" size={16} />
        {wide && <span className="hd-clip">{label}</span>}
      </button>
      {open && <HeldDialog held={held} onClose={() => setOpen(false)} />}
    </>
  )
}

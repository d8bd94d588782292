// The Huddle section of Settings: a tab for each thing that the person steers.
import { type KeyboardEvent, useId, useState } from 'react'
import { Activity } from './activity/activity.tsx'
import { Nest } from './nest/nest.tsx'
import { Leave } from './parts/peer.tsx'
import { Rules } from './rules/rules.tsx'
import { Sidecars } from './sidecars/sidecars.tsx'
import { t } from './words/index.ts'

const TABS = { nest: Nest, activity: Activity, rules: Rules, sidecars: Sidecars }
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[]

export function Section({ close }: { close(): void }) {
  const [active, setActive] = useState<keyof typeof TABS>('nest')
  const id = useId()
  const Panel = TABS[active]
  function onKeyDown({ key }: KeyboardEvent) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key]
    const next = step && NAMES.at((NAMES.indexOf(active) + step) % NAMES.length)
    if (!next) return
    setActive(next)
    document.getElementById(id + next)?.focus()
  }
  return (
    <section className="hd hd-section">
      <h2>{t('huddle')}</h2>
      <div className="hd-tabs" role="tablist" aria-label={t('huddle')} onKeyDown={onKeyDown}>
        {NAMES.map((name) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === active}
            tabIndex={name === active ? 0 : -1}
            onClick={() => setActive(name)}
          >
            {t(name)}
          </button>
        ))}
      </div>
      <div className="hd-stack hd-panel" role="tabpanel" aria-labelledby={id + active}>
        <Leave.Provider value={close}>
          <Panel />
        </Leave.Provider>
      </div>
    </section>
  )
}

// What a conversation is watching.
import { useLive } from '../live/use-live.ts'
import { Action } from '../parts/action.tsx'
import { nameOf, PeerLink } from '../parts/peer.tsx'
import { Loaded } from '../parts/states.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

export function WatchesOf({ session }: { session: string }) {
  return (
    <Loaded live={useLive('watches', { session }, ['watches', 'conversation'])}>
      {(watches) => (
        <>
          {watches.length === 0 && <p className="hd-dim">{t('watches.none')}</p>}
          {watches.map(({ id, target, events, selectors, wake, once }) => (
            <div key={id} className="hd-line">
              <div className="hd-wrap hd-grow">
                {target ? <PeerLink peer={target} /> : t('watch.everyone')}
                <span className="hd-dim">{events.map((event) => t(`watch.${event}`)).join(t('comma'))}</span>
                {selectors.length > 0 && <code>{selectors.join(' · ')}</code>}
                {wake && <span className="hd-tag">{t('watch.wake')}</span>}
                {once && <span className="hd-tag">{t('watch.once')}</span>}
              </div>
              <Action
                icon="close"
                label={t('watch.remove', { name: target ? nameOf(target) : t('watch.everyone') })}
                run={() => shell.call('removeWatch', { session, id })}
              />
            </div>
          ))}
        </>
      )}
    </Loaded>
  )
}

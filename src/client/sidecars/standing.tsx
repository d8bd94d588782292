// Where a sidecar stands, and the button that ends a live one.
import type { Sidecar } from '../../api/protocol.ts'
import { Action } from '../parts/action.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

export const Standing = ({ state, unread, leftover, settled }: Sidecar) => (
  <>
    <span className="hd-tag" data-tone={state === 'completed' ? 'done' : state}>
      {t(`sidecar.${state}`)}
    </span>
    {unread && (
      <span className="hd-tag" data-tone="unread">
        {t('sidecar.unread')}
      </span>
    )}
    {(leftover || settled) && <span className="hd-tag">{t(`sidecar.${settled ?? 'leftover'}`)}</span>}
  </>
)

export const Cancel = ({ id }: { id: string }) => (
  <Action label={t('sidecar.cancel')} run={() => shell.call('cancelSidecar', { id })} />
)

// Loading, empty and failed states, each of which says what to do next.
import type { ReactNode } from 'react'
import { Button, StateDot } from '../dsh/primitives.tsx'
import type { Live } from '../live/use-live.ts'
import { Unreachable } from '../shell.ts'
import { t } from '../words/index.ts'

export function Problem({ error, retry }: { error: unknown; retry?(): void }) {
  return (
    <div className="hd-problem" role="alert">
      <span className="hd-grow">{error instanceof Unreachable ? t('unreachable') : (error as Error).message}</span>
      {retry && (
        <Button variant="outline" size="sm" onClick={retry}>
          {t('retry')}
        </Button>
      )}
    </div>
  )
}

export const Empty = ({ title, children }: { title: string; children: ReactNode }) => (
  <div className="hd-empty">
    <strong>{title}</strong>
    <span>{children}</span>
  </div>
)

/** What was last known stays in view below an error. */
export function Loaded<Value>({ live, children }: { live: Live<Value>; children(value: Value): ReactNode }) {
  const { value, error, retry } = live
  return (
    <>
      {error !== undefined && <Problem error={error} retry={retry} />}
      {value !== undefined && children(value)}
      {value === undefined && error === undefined && (
        <div className="hd-loading" role="status">
          <StateDot state="ongoing" /> {t('loading')}
        </div>
      )}
    </>
  )
}

// Buttons that change something: busy while they work, and plain about a refusal.
import { useState } from 'react'
import { Button } from '../dsh/primitives.tsx'
import { t } from '../words/index.ts'
import { Dialog } from './dialog.tsx'
import { Icon, type IconName } from './icon.tsx'
import { Problem } from './states.tsx'

export function useAttempt() {
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: unknown }>({})
  function attempt(work: () => Promise<unknown>): void {
    if (busy) return
    setState({ busy: true })
    work().then(
      () => setState({}),
      (error) => setState({ error }),
    )
  }
  return { busy, error, attempt, dismiss: () => setState({}) }
}

interface Props {
  label: string
  run(): Promise<unknown>
  /** Shown in place of the label. */
  icon?: IconName
  primary?: boolean
  /** What will be lost, for the person to agree to first. */
  warning?: string
  tabIndex?: number
}

export function Action({ label, run, icon, primary, warning, tabIndex }: Props) {
  const { busy, error, attempt, dismiss } = useAttempt()
  const [asking, setAsking] = useState(false)
  const go = () => {
    setAsking(false)
    attempt(run)
  }
  // Not `disabled`, which would take the focus away.
  const shared = { 'aria-disabled': busy, tabIndex, onClick: warning && !busy ? () => setAsking(true) : go }
  return (
    <>
      {icon ? (
        <button type="button" className="hd-icon-button" aria-label={label} title={label} {...shared}>
          <Icon name={icon} />
        </button>
      ) : (
        <Button variant={primary ? 'primary' : 'outline'} size="sm" {...shared}>
          {label}
        </Button>
      )}
      {asking && (
        <Dialog title={label} onClose={() => setAsking(false)}>
          <p>{warning}</p>
          <div className="hd-line hd-end">
            <Button variant="outline" data-first onClick={() => setAsking(false)}>
              {t('back')}
            </Button>
            <Button variant="primary" onClick={go}>
              {label}
            </Button>
          </div>
        </Dialog>
      )}
      {error !== undefined && (
        <Dialog title={t('failed')} onClose={dismiss}>
          <Problem error={error} />
        </Dialog>
      )}
    </>
  )
}

// One sidecar in full: its result and its diff, and merging or discarding its work.
import { useState } from 'react'
import type { Settlement, SidecarRun } from '../../api/protocol.ts'
import { Pill } from '../dsh/primitives.tsx'
import { useLive } from '../live/use-live.ts'
import { Action } from '../parts/action.tsx'
import { Body } from '../parts/body.tsx'
import { Dialog } from '../parts/dialog.tsx'
import { Loaded } from '../parts/states.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'
import { Diff } from './diff.tsx'
import { Cancel, Standing } from './standing.tsx'

export function Review({ id, name, onClose }: { id: string; name: string; onClose(): void }) {
  const [view, setView] = useState<'result' | 'diff'>('result')
  const [settlement, setSettlement] = useState<Settlement>()
  const settle = (call: 'mergeSidecar' | 'discardSidecar') => () => shell.call(call, { id }).then(setSettlement)
  return (
    <Dialog wide title={name} onClose={onClose}>
      <Loaded live={useLive('sidecarResult', { id }, ['sidecars'])}>
        {({ sidecar, runs }) => (
          <>
            <div className="hd-wrap">
              <Standing {...sidecar} />
              <bdi className="hd-dim hd-grow hd-clip">{sidecar.branch}</bdi>
              {sidecar.branch &&
                (['result', 'diff'] as const).map((one) => (
                  <Pill key={one} active={one === view} aria-pressed={one === view} onClick={() => setView(one)}>
                    {t(`sidecar.${one}`)}
                  </Pill>
                ))}
            </div>
            <div className="hd-stack hd-scroll">
              {view === 'diff' ? (
                <Diff id={id} live={sidecar.live} />
              ) : (
                runs.map((run) => <Run key={run.id} {...run} />)
              )}
            </div>
            {settlement && <Outcome {...settlement} />}
            {(sidecar.live || sidecar.leftover) && (
              <div className="hd-line hd-end">
                {sidecar.live ? (
                  <Cancel id={id} />
                ) : (
                  <>
                    <Action
                      label={t('sidecar.discard')}
                      warning={t('sidecar.discard.warning')}
                      run={settle('discardSidecar')}
                    />
                    <Action primary label={t('sidecar.merge')} run={settle('mergeSidecar')} />
                  </>
                )}
              </div>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  )
}

function Run({ task, answer, problems, files, evidence }: SidecarRun) {
  return (
    <>
      <div className="hd-reply">
        <Body text={task} plain />
      </div>
      {problems.length > 0 && <p className="hd-problem">{problems.join('\n')}</p>}
      {answer ? <Body text={answer} /> : <p className="hd-dim">{t('sidecar.noAnswer')}</p>}
      {files.length > 0 && <Folded label={t('sidecar.files', { n: files.length })} text={files.join('\n')} />}
      {evidence && <Folded label={t('sidecar.evidence')} text={evidence} />}
    </>
  )
}

const Folded = ({ label, text }: { label: string; text: string }) => (
  <details className="hd-folded">
    <summary>{label}</summary>
    <pre className="hd-code">{text}</pre>
  </details>
)

function Outcome({ outcome, branch, into = '', files, restore, notes }: Settlement) {
  const isRefused = files !== undefined || outcome === 'kept'
  const lines = [t(`settled.${outcome}`, { branch, into }), ...(files ?? []).map((file) => `· ${file}`), ...notes]
  return (
    <p className={isRefused ? 'hd-problem' : 'hd-plain'} role={isRefused ? 'alert' : 'status'}>
      {[...lines, ...(restore ? [t('settled.restore', { restore })] : [])].join('\n')}
    </p>
  )
}

// The answers to a question: each as it arrives while the call runs, and then as the call returned them.
import type { ReactNode } from 'react'
import type { Args, Asked } from '../../api/protocol.ts'
import { StateDot } from '../dsh/primitives.tsx'
import { useLive } from '../live/use-live.ts'
import { PeerLink } from '../parts/peer.tsx'
import { t } from '../words/index.ts'
import { Sender } from './card.tsx'
import { FullBody } from './full-body.tsx'
import { type Fields, textIn } from './sentences.ts'

const DOTS = {
  answered: 'done',
  waiting: 'ongoing',
  approval: 'warning',
  late: 'warning',
  held: 'warning',
  failed: 'error',
} as const

type Progress = keyof typeof DOTS

interface AnswerProps {
  who: ReactNode
  progress: Progress
  text: string
  answerId?: string
}

function Answer({ who, progress, text, answerId = '' }: AnswerProps) {
  return (
    <li>
      <div className="hd-line">
        <StateDot state={DOTS[progress]} />
        {who}
        {(progress !== 'answered' || !text) && <span className="hd-dim">{t(`answer.${progress}`)}</span>}
      </div>
      {text && <FullBody messageId={answerId} text={text} plain={progress === 'failed'} />}
    </li>
  )
}

const RETURNED: Record<string, Progress> = { idle: 'answered', running: 'late', held: 'held' }

export function Answers({ result }: { result: Fields }) {
  // A result that the host has cut short is not JSON, and has no handle.
  const answers = (Array.isArray(result.answers) ? (result.answers as Fields[]) : [result]).filter((one) => one.handle)
  return (
    <ul className="hd hd-answers" aria-label={t('answers')}>
      {answers.map(({ handle, messageId, status, reply, alsoSent = [] }) => (
        <Answer
          key={textIn(handle)}
          who={<Sender handle={textIn(handle)} />}
          answerId={`${textIn(messageId)}-answer`}
          progress={RETURNED[textIn(status)] ?? 'failed'}
          text={[alsoSent, reply].flat().map(textIn).join('\n\n').trim()}
        />
      ))}
    </ul>
  )
}

function progressOf({ state, target }: Asked): Progress {
  if (state === 'answered' || state === 'held') return state
  if (state !== 'queued' && state !== 'delivered') return 'failed'
  return target.state === 'approval' ? 'approval' : 'waiting'
}

export function AnswersSoFar(call: Args<'asked'>) {
  const { value = [] } = useLive('asked', call, [`outbox:${call.session}`, 'conversation'])
  return (
    <ul className="hd hd-answers" aria-label={t('answers')} aria-live="polite">
      {value.map((asked) => (
        <Answer
          key={asked.target.id}
          who={<PeerLink peer={asked.target} handle />}
          progress={progressOf(asked)}
          text={asked.text}
        />
      ))}
    </ul>
  )
}

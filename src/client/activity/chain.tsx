// One chain of work: what it has spent, its brake and release, and its messages.
import { useState } from 'react'
import type { Budget, Chain, Hold, Logged } from '../../api/protocol.ts'
import { useLive } from '../live/use-live.ts'
import { Action } from '../parts/action.tsx'
import { Body, isPlain } from '../parts/body.tsx'
import { Icon } from '../parts/icon.tsx'
import { nameOf, Pair } from '../parts/peer.tsx'
import { Loaded } from '../parts/states.tsx'
import { timeOf } from '../parts/text.ts'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

const MESSAGES_AT_FIRST = 20
const MAX_MESSAGES = 2000
const BUDGETS = ['wakes', 'spawns', 'hops'] as const

function Opener({ open, setOpen, label }: { open: boolean; setOpen(open: boolean): void; label: string }) {
  return (
    <button type="button" className="hd-line hd-opener" aria-expanded={open} onClick={() => setOpen(!open)}>
      <Icon name={open ? 'down' : 'right'} />
      <bdi className="hd-name">{label}</bdi>
    </button>
  )
}

export function ChainView({ chain, budget, startsOpen }: { chain: Chain; budget: Budget; startsOpen: boolean }) {
  const [open, setOpen] = useState(startsOpen)
  const title = t('chain.from', { name: chain.began ? nameOf(chain.began) : t('chain.elsewhere') })
  const isSpent = chain.wakes >= budget.wakes || chain.spawns >= budget.spawns
  const canResume = chain.stopped || chain.resumable > 0 || isSpent
  return (
    <section className="hd-box" aria-label={title}>
      <div className="hd-line">
        <Opener open={open} setOpen={setOpen} label={title} />
        <span className="hd-dim hd-fixed">
          {timeOf(chain.startedAt)} · {t('chain.messages', { n: chain.messages })}
        </span>
        {chain.stopped && <span className="hd-tag">{t('chain.stopped')}</span>}
        {chain.held > 0 && (
          <span className="hd-tag" data-tone="held">
            {t('held.badge', { n: chain.held })}
          </span>
        )}
        <span className="hd-grow" />
        {canResume && <Action label={t('held.resume')} run={() => shell.call('resume', { chain: chain.id })} />}
        {chain.active && !chain.stopped && (
          <Action label={t('chain.stop')} run={() => shell.call('stop', { chain: chain.id })} />
        )}
      </div>
      <div className="hd-budgets">
        {BUDGETS.map((name) => (
          <label key={name} title={t(`budget.${name}.hint`)}>
            {t(`budget.${name}`, { spent: Math.min(chain[name], budget[name]), of: budget[name] })}
            <progress value={chain[name]} max={budget[name]} data-spent={chain[name] >= budget[name]} />
          </label>
        ))}
      </div>
      {open && <Messages chain={chain.id} />}
    </section>
  )
}

/** Briefings and reminders follow from no prompt. */
export function Unchained() {
  const [open, setOpen] = useState(false)
  return (
    <section className="hd-box">
      <Opener open={open} setOpen={setOpen} label={t('log.unchained')} />
      {open && <Messages chain={null} />}
    </section>
  )
}

function Messages({ chain }: { chain: string | null }) {
  const [limit, setLimit] = useState(MESSAGES_AT_FIRST)
  return (
    <Loaded live={useLive('messages', { chain, limit }, ['inbox', 'conversation'])}>
      {(messages) => (
        <>
          {messages.length === limit && limit < MAX_MESSAGES && (
            <button type="button" className="hd-link" onClick={() => setLimit(Math.min(limit * 4, MAX_MESSAGES))}>
              {t('log.earlier')}
            </button>
          )}
          {messages.length === 0 && <p className="hd-dim">{t('log.none')}</p>}
          <ol className="hd-log">
            {messages.map((message) => (
              <Entry key={message.id} {...message} />
            ))}
          </ol>
        </>
      )}
    </Loaded>
  )
}

function Entry({ id, kind, state, reason, sender, target, createdAt, excerpt }: Logged) {
  const [open, setOpen] = useState(false)
  return (
    <li>
      <div className="hd-line">
        <Pair sender={sender} target={target} />
        <span className="hd-dim hd-fixed hd-grow">{t(`kind.${kind}`)}</span>
        <span className="hd-tag" data-tone={state}>
          {t(`state.${state}`)}
        </span>
        <time className="hd-dim hd-fixed">{timeOf(createdAt)}</time>
      </div>
      <button type="button" className="hd-excerpt" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? t('showLess') : excerpt}
      </button>
      {open && <Whole id={id} target={target.id} plain={isPlain(kind)} />}
      {reason && <p className="hd-dim">{state === 'held' ? t(`hold.${reason as Hold}`) : reason}</p>}
    </li>
  )
}

function Whole({ id, target, plain }: { id: string; target: string; plain: boolean }) {
  return (
    <Loaded live={useLive('message', { id }, [`inbox:${target}`])}>
      {({ body, reply }) => (
        <>
          <Body text={body} plain={plain} />
          {reply && (
            <div className="hd-reply">
              <span className="hd-dim">{t('kind.answer')}</span>
              <Body text={reply} />
            </div>
          )}
        </>
      )}
    </Loaded>
  )
}

// Rules with what they have stopped: all of them in the Rules tab, and one conversation's under its header.
import { useState } from 'react'
import type { Rule } from '../../api/protocol.ts'
import { Button } from '../dsh/primitives.tsx'
import { useLive } from '../live/use-live.ts'
import { Action } from '../parts/action.tsx'
import { Icon } from '../parts/icon.tsx'
import { folderOf, PeerLink } from '../parts/peer.tsx'
import { Empty, Loaded } from '../parts/states.tsx'
import { timeOf } from '../parts/text.ts'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'
import { RuleForm } from './rule-form.tsx'

const SELECTORS = ['command', 'path', 'tool', 'match', 'matchResult'] as const

export function Rules() {
  const [adding, setAdding] = useState(false)
  return (
    <>
      <div className="hd-line">
        <p className="hd-dim hd-grow">{t('rules.intro')}</p>
        <Button variant="primary" size="sm" onClick={() => setAdding(true)}>
          {t('rule.add')}
        </Button>
      </div>
      <Loaded live={useLive('rules', {}, ['rules', 'conversation'])}>
        {(rules) =>
          rules.length === 0 ? (
            <Empty title={t('rules.empty')}>{t('rules.empty.next')}</Empty>
          ) : (
            [...Map.groupBy(rules, ({ owner, workspace }) => workspace ?? owner?.id)].map(([key, owned]) => (
              <section key={key} className="hd-box">
                <h3 className="hd-line">
                  <Owner {...(owned[0] as Rule)} />
                </h3>
                <RuleList rules={owned} />
              </section>
            ))
          )
        }
      </Loaded>
      {adding && <RuleForm onClose={() => setAdding(false)} />}
    </>
  )
}

export function RulesOn({ session }: { session: string }) {
  return (
    <Loaded live={useLive('rules', { session }, ['rules'])}>
      {(rules) =>
        rules.length > 0 ? (
          <RuleList rules={rules} conversationId={session} />
        ) : (
          <p className="hd-dim">{t('rules.none')}</p>
        )
      }
    </Loaded>
  )
}

function Owner({ owner, workspace }: Rule) {
  if (owner) return <PeerLink peer={owner} handle />
  return <bdi title={workspace ?? ''}>{t('rule.inWorkspace', { name: folderOf(workspace ?? '') })}</bdi>
}

const RuleList = ({ rules, conversationId }: { rules: Rule[]; conversationId?: string }) => (
  <ul className="hd-list">
    {rules.map((rule) => (
      <li key={rule.id} className="hd-line hd-top">
        <div className="hd-grow">
          <div className="hd-wrap">
            <span className="hd-fixed">{t(`rule.${rule.stage}`)}</span>
            {SELECTORS.filter((field) => rule[field] && !(field === 'tool' && rule.tool === '*')).map((field) => (
              <span key={field} className="hd-selector">
                {t(`selector.${field}`)} <code>{rule[field]}</code>
              </span>
            ))}
            {conversationId && rule.workspace && <span className="hd-tag">{t('rule.workspace')}</span>}
            {conversationId && rule.owner && rule.owner.id !== conversationId && (
              <span className="hd-tag">{t('rule.inherited', { name: rule.owner.handle })}</span>
            )}
            {rule.locked && (
              <span className="hd-tag" title={t('rule.locked.hint')}>
                <Icon name="lock" size={11} /> {t('rule.locked')}
              </span>
            )}
          </div>
          {(rule.text || rule.reason) && <p className="hd-plain">{rule.text || rule.reason}</p>}
          <Hits {...rule} />
        </div>
        {!rule.locked && <Action label={t('rule.lock')} run={() => shell.call('lockRule', { id: rule.id })} />}
        <Action
          icon="close"
          label={t('rule.remove')}
          warning={t('rule.remove.warning')}
          run={() => shell.call('removeRule', { id: rule.id })}
        />
      </li>
    ))}
  </ul>
)

function Hits({ stage, hits, lastHitAt, lastCall }: Rule) {
  if (lastHitAt === null) return <p className="hd-dim">{t('rule.unused')}</p>
  return (
    <p className="hd-dim">
      {t(stage === 'input' ? 'rule.stated' : 'rule.hits', { n: hits, time: timeOf(lastHitAt) })}{' '}
      {lastCall && <code>{lastCall}</code>}
    </p>
  )
}

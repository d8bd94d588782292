// Adding a rule: for whom, what it stops, and why.
import { type FormEvent, useState } from 'react'
import type { Peer } from '../../api/protocol.ts'
import { Button, Input, Pill } from '../dsh/primitives.tsx'
import { useFamily } from '../nest/use-family.ts'
import { useAttempt } from '../parts/action.tsx'
import { Dialog } from '../parts/dialog.tsx'
import { Icon } from '../parts/icon.tsx'
import { folderOf, nameOf } from '../parts/peer.tsx'
import { Picker } from '../parts/picker.tsx'
import { isPresent } from '../parts/presence.ts'
import { Problem } from '../parts/states.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

/** Each kind of rule is named by the field that holds its pattern or text. */
const STAGES = { command: 'before', path: 'before', match: 'before', matchResult: 'after', text: 'input' } as const
type Kind = keyof typeof STAGES

export function RuleForm({ onClose }: { onClose(): void }) {
  const family = useFamily()
  const [owner, setOwner] = useState<Peer>()
  const [picking, setPicking] = useState(false)
  const [kind, setKind] = useState<Kind>('command')
  const [note, setNote] = useState<string>()
  const { busy, error, attempt } = useAttempt()
  const takesTool = kind === 'match' || kind === 'matchResult'

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    if (!owner) return setPicking(true)
    const form = new FormData(event.currentTarget)
    const text = (name: string) => String(form.get(name) ?? '')
    const rule = { stage: STAGES[kind], [kind]: text('pattern'), tool: text('tool'), reason: text('reason') }
    attempt(async () => {
      const added = await shell.call('addRule', {
        session: owner.id,
        workspace: form.has('workspace'),
        rule: { ...rule, inherit: form.has('inherit') },
      })
      if (added.note) setNote(added.note)
      else onClose()
    })
  }

  if (note) {
    return (
      <Dialog title={t('rule.added')} onClose={onClose}>
        <p>{note}</p>
      </Dialog>
    )
  }
  return (
    <Dialog wide title={t('rule.add')} onClose={onClose}>
      <form className="hd-stack hd-form" onSubmit={submit}>
        <label>
          {t('rule.for')}
          <button type="button" className="hd-line hd-select" data-first onClick={() => setPicking(true)}>
            <bdi className={`hd-grow hd-clip ${owner ? '' : 'hd-dim'}`}>{owner ? nameOf(owner) : t('rule.choose')}</bdi>
            <Icon name="down" />
          </button>
        </label>
        <fieldset className="hd-wrap" aria-label={t('rule.kind')}>
          {(Object.keys(STAGES) as Kind[]).map((one) => (
            <Pill key={one} active={one === kind} aria-pressed={one === kind} onClick={() => setKind(one)}>
              {t(`form.${one}`)}
            </Pill>
          ))}
        </fieldset>
        <Field
          name="pattern"
          label={t(`form.${kind}.field`)}
          example={t(`form.${kind}.example`)}
          required={!takesTool}
        />
        {takesTool && <Field name="tool" label={t('form.tool')} example="bash" />}
        {kind !== 'text' && <Field name="reason" label={t('form.reason')} example={t('form.reason.example')} />}
        <label className="hd-line">
          <input type="checkbox" name="inherit" defaultChecked /> {t('form.inherit')}
        </label>
        {owner?.cwd && (
          <label className="hd-line">
            <input type="checkbox" name="workspace" /> {t('form.workspace', { name: folderOf(owner.cwd) })}
          </label>
        )}
        {(error ?? family.error) !== undefined && <Problem error={error ?? family.error} />}
        <div className="hd-line hd-end">
          <Button variant="outline" onClick={onClose}>
            {t('back')}
          </Button>
          <Button variant="primary" type="submit" aria-disabled={busy}>
            {t('rule.add')}
          </Button>
        </div>
      </form>
      {picking && family.value && (
        <Picker
          title={t('rule.choose')}
          peers={[...family.value.peers.values()].filter((peer) => peer.kind === 'local' && isPresent(peer))}
          onPick={setOwner}
          onClose={() => setPicking(false)}
        />
      )}
    </Dialog>
  )
}

function Field({ label, example, ...input }: { name: string; label: string; example: string; required?: boolean }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the host's Input is one
    <label>
      {label}
      <Input {...input} placeholder={example} autoComplete="off" spellCheck={false} />
    </label>
  )
}

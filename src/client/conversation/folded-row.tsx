// One line in the chat that opens on a click, like the host's own tool and context rows.
import { type ReactNode, useState } from 'react'
import { DisclosureRow, StateDot } from '../dsh/primitives.tsx'
import { Icon } from '../parts/icon.tsx'
import { clip } from '../parts/text.ts'

interface Props {
  title: string
  summary: string
  state?: 'ongoing' | 'warning' | 'error'
  children: ReactNode
}

export function FoldedRow({ title, summary, state, children }: Props) {
  const [open, setOpen] = useState(false)
  return (
    <div className="hd hd-row" data-state={state}>
      <DisclosureRow
        icon={state ? <StateDot state={state} /> : <Icon name="huddle" />}
        title={title}
        open={open}
        expandable
        expandOnRowClick
        onToggle={() => setOpen(!open)}
        collapsedContent={summary && <span className="hd-summary">{clip(summary, 200)}</span>}
      >
        <div className="hd-stack hd-unfolded">{children}</div>
      </DisclosureRow>
    </div>
  )
}

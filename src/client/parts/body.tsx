// A model's text as Markdown, or anyone else's as it stands. A long one starts folded, and only its beginning is parsed.
import { useState } from 'react'
import type { MessageKind } from '../../api/protocol.ts'
import { Markdown } from '../dsh/primitives.tsx'
import { t } from '../words/index.ts'
import { withoutImages } from './images.ts'

const FOLDED = { characters: 1500, lines: 16 }

/** These are the plugin's words around commands, paths and causes, in which Markdown would eat `*` and `_`. */
export const isPlain = (kind: MessageKind): boolean => kind === 'notice' || kind === 'failure'

export function Body({ text, plain }: { text: string; plain?: boolean }) {
  const [open, setOpen] = useState(false)
  const opening = text.slice(0, FOLDED.characters).split('\n', FOLDED.lines).join('\n')
  const isLong = opening.length < text.trimEnd().length
  const shown = open ? text : opening
  return (
    <div className="hd-body">
      <div data-folded={isLong && !open}>
        {plain ? <p className="hd-plain">{shown}</p> : <Markdown text={withoutImages(shown)} />}
      </div>
      {isLong && (
        <button type="button" className="hd-link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? 'showLess' : 'showAll')}
        </button>
      )}
    </div>
  )
}

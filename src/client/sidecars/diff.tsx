// What merging a sidecar would bring, as git wrote it.
import { useSource } from '../live/use-live.ts'
import { Loaded } from '../parts/states.tsx'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'

const TONES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' }

/** Runs of lines that look alike. Until a file's first hunk, `+++` and `---` are part of its header. */
function piecesOf(patch: string) {
  const pieces: { at: number; tone: string | undefined; text: string }[] = []
  for (const [at, line] of patch.split(/(?<=\n)/).entries()) {
    const last = pieces.at(-1)
    const isHeader = line.startsWith('diff --git ') || (last?.tone === 'file' && !line.startsWith('@@'))
    const tone = isHeader ? 'file' : TONES[line.charAt(0)]
    if (last && last.tone === tone) last.text += line
    else pieces.push({ at, tone, text: line })
  }
  return pieces
}

export function Diff({ id, live }: { id: string; live: boolean }) {
  // Taking a diff commits what lies in the folder, which is a change itself: so it follows none.
  const diff = useSource(`diff ${id} ${live}`, () => shell.call('sidecarDiff', { id }), [])
  return (
    <Loaded live={diff}>
      {({ patch, truncated, range, saveError }) => (
        <>
          {saveError && <p className="hd-problem">{saveError}</p>}
          {(live || !patch) && <p className="hd-dim">{t(live ? 'diff.live' : 'diff.none')}</p>}
          {patch && (
            <pre className="hd-code hd-diff">
              {piecesOf(patch).map(({ at, tone, text }) => (
                <span key={at} data-tone={tone}>
                  {text}
                </span>
              ))}
            </pre>
          )}
          {truncated && <p className="hd-dim">{t('diff.cut', { range })}</p>}
        </>
      )}
    </Loaded>
  )
}

// Ends a run: reads its log, commits its work, stores the outcome and tells the parent. Safe to repeat after a crash.
import { relative } from 'node:path'
import { causeOf } from '../errors.ts'
import type { Core } from '../mail/core.ts'
import type { Turns } from '../mail/turns.ts'
import { isWithin } from '../paths.ts'
import type { Children } from '../ports/children.ts'
import type { Host } from '../ports/host.ts'
import type { Entry } from '../ports/log.ts'
import { argumentsOf, type Deed, deedsIn, evidenceOf } from './evidence.ts'
import { tellParent } from './notice.ts'
import { amendRun, amendSidecar, type Findings, type Outcome, type Run, type Sidecar, sidecarOf } from './records.ts'
import { entriesOf, keepTranscript, packTranscript } from './transcript.ts'
import { abandonWorktree, finishWorktree } from './worktrees/index.ts'

export interface Workshop extends Core {
  host: Host
  children: Children
  turns: Turns
}

/** What cut the run short, as far as the caller knows. */
export type Mishap = { interrupted: true } | { error: unknown } | undefined

export async function conclude(workshop: Workshop, run: Run, mishap: Mishap): Promise<void> {
  const { store, host, children } = workshop
  const sidecar = sidecarOf(store, run.sidecar)
  let unreadable: string | undefined
  const entries = run.startedAt
    ? await entriesOf(host, run.session).catch((error) => {
        unreadable = `Its log could not be read: ${causeOf(error)}`
        return []
      })
    : []
  // A host that is shutting down may no longer serve logs or wait for git, so the run is left to whoever runs next.
  if (children.isClosing()) return store.record(() => amendRun(store, run, { process: null }))
  const deeds = deedsIn(entries)
  const { state, cause } = judge(run, entries, mishap ?? (unreadable ? { error: unreadable } : undefined))
  const { worktree = sidecar.worktree, ...work } = await saveWork(workshop, sidecar, run, deeds)
  const answer = entries.flatMap((entry) => (entry.type === 'output' && entry.text.trim()) || []).at(-1) ?? ''
  const report = { cause, answer, evidence: unreadable ?? evidenceOf(deeds), ...work }
  const transcript = entries.length > 0 && (await packTranscript(entries))
  await store.record(() => {
    if (transcript) keepTranscript(store, run.session, transcript)
    amendSidecar(store, sidecar.id, { worktree })
    amendRun(store, run, { state, report, process: null, preparing: 0, unread: 1, endedAt: Date.now() })
    tellParent(workshop, sidecar, run.session, state)
  })
}

/** A turn that the log shows as completed counts as that, whatever came after it. */
function judge(run: Run, entries: Entry[], mishap: Mishap): { state: Outcome; cause?: string } {
  const last = entries.findLast(({ type }) => type === 'turn-end' || type === 'turn-start')
  const ending = last?.type === 'turn-end' ? last.ending : undefined
  const when = run.startedAt ? 'while it ran' : 'before it began'
  if (ending?.kind === 'completed') return { state: 'completed' }
  if (run.cancelled || ending?.kind === 'stopped')
    return { state: 'cancelled', cause: `The user cancelled it ${when}.` }
  if (mishap && 'interrupted' in mishap) {
    return { state: 'interrupted', cause: `dsh stopped, or the plugin was unloaded, ${when}.` }
  }
  return {
    state: 'failed',
    cause: ending?.cause ?? (mishap ? causeOf(mishap.error) : 'Its turn ended without a result.'),
  }
}

type Work = Omit<Findings, 'answer' | 'evidence'> & Partial<Pick<Sidecar, 'worktree'>>

async function saveWork({ children }: Workshop, sidecar: Sidecar, run: Run, deeds: Deed[]): Promise<Work> {
  const { worktree, cwd, name } = sidecar
  if (!worktree) {
    const written = deeds
      .filter(({ result }) => result && !result.failed)
      .flatMap((deed) => children.writtenBy(deed.tool, argumentsOf(deed), cwd))
    return { files: [...new Set(written)].map((path) => ({ path: shortest(cwd, path), status: 'written' })) }
  }
  try {
    if (run.preparing) await abandonWorktree(worktree)
    if (worktree.removed) return { files: [] }
    return await finishWorktree(worktree, `${name}: ${run.label}`)
  } catch (error) {
    return { files: [], saveError: causeOf(error) }
  }
}

const shortest = (cwd: string, path: string) => (isWithin(cwd, path) ? relative(cwd, path) : path)

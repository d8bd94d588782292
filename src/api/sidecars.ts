// The calls behind the page's Sidecars.
import * as z from 'zod'
import { findConversation } from '../directory/conversations.ts'
import { cancelSidecar, discardSidecar, mergeSidecar } from '../operations/sidecars/control.ts'
import { listSidecars, type Summary, sidecarDiff, sidecarResult } from '../operations/sidecars/read.ts'
import type { FullRun } from '../sidecars/records.ts'
import type { Store } from '../store/store.ts'
import { cleanupNotes, unsavedNote } from '../tools/sidecar-texts.ts'
import { done, type Handlers, id } from './call.ts'
import type { Sidecar, SidecarRun } from './protocol.ts'
import { peerOrNull } from './views.ts'

const one = z.strictObject({ id })

function sidecarOf(store: Store, summary: Summary): Sidecar {
  const { id, name, label, state, live, unread, branch, leftover, settled, createdAt } = summary
  const parent = peerOrNull(findConversation(store, summary.parent ?? ''))
  return { id, name, label, state, live, unread, branch, leftover, settled, createdAt, parent }
}

function runOf({ session, task, report }: FullRun): SidecarRun {
  const bare = { id: session, task, answer: '', problems: [], files: [], evidence: '' }
  if (!report) return bare
  if ('imported' in report) return { ...bare, answer: report.imported }
  const { answer, evidence, cause, saveError, files } = report
  return {
    ...{ ...bare, answer, evidence },
    problems: [cause ?? [], saveError ? unsavedNote(saveError) : [], cleanupNotes(report)].flat(),
    files: files.map(({ path }) => path),
  }
}

export const SIDECARS: Handlers<
  'sidecars' | 'sidecarResult' | 'sidecarDiff' | 'cancelSidecar' | 'mergeSidecar' | 'discardSidecar'
> = {
  sidecars: {
    takes: z.strictObject({ session: id.optional(), done: z.int().min(0).max(2000) }),
    run({ session, done }, huddle) {
      const reach = session ? { parent: session, isPerson: true } : undefined
      return listSidecars(huddle, reach, done).map((summary) => sidecarOf(huddle.store, summary))
    },
  },
  sidecarResult: {
    takes: one,
    async run({ id }, huddle) {
      const result = await sidecarResult(huddle, id)
      return { sidecar: sidecarOf(huddle.store, result), runs: result.runs.map(runOf) }
    },
  },
  sidecarDiff: {
    takes: one,
    async run({ id }, huddle) {
      const { patch, truncated, base, head, saveError } = await sidecarDiff(huddle, id)
      return { patch, truncated, range: `${base} ${head}`, saveError: saveError && unsavedNote(saveError) }
    },
  },
  cancelSidecar: { takes: one, run: ({ id }, huddle) => done(cancelSidecar(huddle, id)) },
  mergeSidecar: {
    takes: one,
    async run({ id }, huddle) {
      const merge = await mergeSidecar(huddle, id)
      const details = 'files' in merge ? { files: merge.files, notes: [] } : { notes: cleanupNotes(merge) }
      return { outcome: merge.outcome, branch: merge.worktree.branch, into: merge.into, ...details }
    },
  },
  discardSidecar: {
    takes: one,
    async run({ id }, huddle) {
      const discarded = await discardSidecar(huddle, id)
      const { removed, branch } = discarded.worktree
      return {
        outcome: removed ? 'discarded' : 'kept',
        branch,
        restore: discarded.restore,
        notes: cleanupNotes(discarded),
      }
    },
  },
}

// What a child is told: who it is, where it works, what came before, and its task.
import { defuse } from '../mail/framing.ts'
import type { FullRun, Sidecar } from './records.ts'

/** Of the runs before the previous one, only the first and this many are recalled, so that a prompt stays bounded. */
const RECALLED = 4

const quoted = (text: string) => text.replace(/^/gm, '> ')

function whereItWorks({ worktree }: Sidecar): string[] {
  if (!worktree) return []
  const subfolder = worktree.subfolder ? ` The user was in its subfolder ${worktree.subfolder}.` : ''
  return [
    `Your folder is a git worktree of ${worktree.parentRoot}, on the branch ${worktree.branch}. Change files only in ` +
      `your folder, all of which is yours.${subfolder} You cannot stage, commit, stash or check out there: ` +
      'your files are committed for you when you end.',
  ]
}

function recall({ task, state, report }: FullRun, isPrevious: boolean): string {
  if (!report) return ''
  if ('imported' in report) return `An earlier run:\n${quoted(report.imported)}`
  return [
    `An earlier task (${state}${report.cause ? `: ${report.cause}` : ''}):\n${quoted(task)}`,
    report.answer && `Your answer then:\n${quoted(report.answer)}`,
    isPrevious && `What you did then:\n${quoted(report.evidence)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

/** `sidecar.settled` is as it stood before this run's worktree was opened. */
export function promptFor(sidecar: Sidecar, earlier: FullRun[], task: string): string {
  const recalled = earlier.filter((_, at) => at === 0 || at >= earlier.length - 1 - RECALLED)
  return [
    `You are the sidecar "${sidecar.name}", started by the user to work alone in the background. You cannot message ` +
      'anyone, delegate or get an approval, so do not retry what is denied. End with an answer that stands by itself: ' +
      'what you found or did, how you checked it, and what is left.',
    ...whereItWorks(sidecar),
    ...recalled.map((run) => defuse(recall(run, run === earlier.at(-1)))),
    ...(sidecar.settled
      ? [`The user has ${sidecar.settled} your earlier changes, and your folder is a fresh checkout.`]
      : []),
    `Your task:\n${task}`,
  ].join('\n\n')
}

// What /sidecar answers when it has started, listed, cancelled, merged or discarded something.
import type { cancelSidecar, discardSidecar, mergeSidecar } from '../operations/sidecars/control.ts'
import type { Summary, sidecarDiff } from '../operations/sidecars/read.ts'
import type { Started } from '../operations/sidecars/start.ts'
import { bullets, cleanupNotes, fileLines, hasFolder, standingOf, unsavedNote } from '../tools/sidecar-texts.ts'

type Of<Operation extends (...args: never[]) => unknown> = Awaited<ReturnType<Operation>>

const lines = (...all: (string | false | null | undefined)[]) => all.filter(Boolean).join('\n')

export function startedText(
  { sidecar, run, queued, changesLeftBehind, createdFolder }: Started,
  note?: string | false,
) {
  const { name, cwd, worktree } = sidecar
  return lines(
    `${queued ? 'Queued' : 'Started'} sidecar ${name} (${run.session}).${queued ? ' It begins when another ends.' : ''}`,
    `Folder: ${cwd}${createdFolder ? ' (created, as it did not exist)' : ''}`,
    worktree && `Branch: ${worktree.branch}`,
    changesLeftBehind && 'Your uncommitted changes stay behind: it sees only what is committed.',
    note,
    `When it has ended: /sidecar result ${name}`,
  )
}

function age(since: number): string {
  const seconds = Math.max(0, Math.round((Date.now() - since) / 1000))
  if (seconds < 120) return `${seconds}s`
  if (seconds < 7200) return `${Math.round(seconds / 60)}m`
  return seconds < 172_800 ? `${Math.round(seconds / 3600)}h` : `${Math.round(seconds / 86_400)}d`
}

export function summaryLine(sidecar: Summary): string {
  const { name, label, endedAt, createdAt } = sidecar
  return `${name}: ${standingOf(sidecar)}, ${endedAt ? `${age(endedAt)} ago` : `for ${age(createdAt)}`}: ${label}`
}

export function listText(sidecars: Summary[]): string {
  if (sidecars.length === 0) return 'This conversation has no sidecars. Start one with /sidecar <task>.'
  return lines(
    bullets(
      sidecars.map(
        (sidecar) => `${summaryLine(sidecar)} (${sidecar.id}${hasFolder(sidecar) ? `, in ${sidecar.cwd}` : ''})`,
      ),
    ),
    sidecars.some(({ leftover }) => leftover) && 'A worktree stays until /sidecar merge or /sidecar discard.',
  )
}

export function cancelledText({ name, state }: Of<typeof cancelSidecar>): string {
  if (state === 'queued' || state === 'running') return `${name} has been told to stop, and has not ended yet.`
  const outcome =
    state === 'cancelled' ? `Cancelled ${name}.` : `${name} ended (${state}) before it could be cancelled.`
  return `${outcome} What it did: /sidecar result ${name}`
}

export function diffText(diff: Of<typeof sidecarDiff>): string {
  const { name, live, files, patch, truncated, base, head, saveError } = diff
  return lines(
    saveError && unsavedNote(saveError),
    live && `${name} has not ended. What it is changing now shows here once it has.`,
    files.length > 0 ? `${fileLines(files)}\n` : `${name} has no committed changes.`,
    patch,
    truncated && `The diff is cut here. For all of it: git diff ${base} ${head}`,
  )
}

const OBSTACLES = {
  conflict: (branch: string) => `these files conflict. Resolve them with: git merge ${branch}`,
  'local-changes': () => 'you have uncommitted changes in these files. Commit or stash them, then merge again.',
  filtered: (branch: string) => `these files go through a git filter. Review the diff, then: git merge ${branch}`,
}

export function mergeText(merge: Of<typeof mergeSidecar>): string {
  const { into, worktree } = merge
  if ('files' in merge) {
    return `Nothing was merged into ${into}: ${OBSTACLES[merge.outcome](worktree.branch)}\n${bullets(merge.files)}`
  }
  return lines(
    merge.outcome === 'merged'
      ? `Merged ${worktree.branch} into ${into}, which is now at ${merge.commit.slice(0, 12)}.`
      : `${into} already has all the work of ${worktree.branch}.`,
    worktree.removed && 'Its worktree and branch are removed.',
    ...cleanupNotes(merge),
  )
}

export const discardText = (discarded: Of<typeof discardSidecar>): string =>
  lines(
    discarded.worktree.removed && `The worktree and branch of ${discarded.name} are removed.`,
    discarded.worktree.removed &&
      (discarded.restore ? `To get its work back: ${discarded.restore}` : 'There is no commit to get back.'),
    ...cleanupNotes(discarded),
  )

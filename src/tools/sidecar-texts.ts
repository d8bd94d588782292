// How lists, results and transcripts of sidecars read, to a model and to the person alike.
import type { Result, Summary } from '../operations/sidecars/read.ts'
import type { Findings, FullRun } from '../sidecars/records.ts'
import type { Page } from '../sidecars/transcript.ts'
import { clip } from '../text.ts'

const MAX_LISTED = 100

/** A name as it must be typed before further words. */
export const typed = (name: string): string => (/\s|^['“‘「]/.test(name) ? `"${name}"` : name)

export function bullets(items: string[]): string {
  const more = items.length > MAX_LISTED ? [`… and ${items.length - MAX_LISTED} more`] : []
  return [...items.slice(0, MAX_LISTED).map((item) => `- ${clip(item, 600)}`), ...more].join('\n')
}

export const fileLines = (files: Findings['files']): string =>
  bullets(files.map(({ status, path }) => `${status} ${path}`))

export function standingOf({ state, unread, leftover, branch, settled }: Summary): string {
  return [state, unread && 'unread', leftover && `worktree on ${branch}`, settled].filter(Boolean).join(', ')
}

export function cleanupNotes({ kept, cleanupError }: Pick<Findings, 'kept' | 'cleanupError'>): string[] {
  return [
    ...(kept ? [`Files that no commit holds were moved to ${kept.folder}:\n${bullets(kept.paths)}`] : []),
    ...(cleanupError ? [cleanupError] : []),
  ]
}

export const unsavedNote = (cause: string): string =>
  `Its work could NOT be committed, and is still in its folder: ${cause}`

/** A worktree's folder goes with its merge or discard, or when it has no changes. */
export const hasFolder = ({ branch, live, leftover }: Summary): boolean => !branch || live || leftover

function filesText(result: Result, { files, uncommitted = [], saveError }: Findings): string[] {
  const { branch } = result
  if (saveError) return hasFolder(result) ? [unsavedNote(saveError)] : []
  const heading = branch
    ? `Files changed on ${branch}`
    : 'Files changed (by editing tools; shell commands are not tracked)'
  return [
    files.length > 0 ? `${heading}:\n${fileLines(files)}` : `${heading}: none`,
    ...(uncommitted.length > 0 && hasFolder(result)
      ? [`In its folder but in no commit:\n${bullets(uncommitted)}`]
      : []),
  ]
}

/** A label and its text. `text` is the part that can be long and that the transcript also contains. */
export type ResultSection = { label: string; text?: string }

const toSection = (label: string): ResultSection => ({ label })

function listRunSections(result: Result, { state, task, report }: FullRun): ResultSection[] {
  if (report && 'imported' in report) return [{ label: '', text: report.imported }]
  const opening = [
    toSection(`[sidecar ${result.name}] ${state}${report?.cause ? `: ${report.cause}` : ''}`),
    { label: 'Task:\n', text: task },
  ]
  if (!report) return [...opening, toSection('There is no result yet. A notice will say when there is; do not poll.')]
  const answerLabel = state === 'completed' ? 'Answer' : 'Its last words (not a finished answer)'
  return [
    ...opening,
    { label: `${answerLabel}:\n`, text: report.answer || '(none)' },
    ...[...filesText(result, report), ...cleanupNotes(report), `Evidence trail:\n${report.evidence}`].map(toSection),
  ]
}

export function listResultSections(result: Result): ResultSection[] {
  const { runs, name, cwd, leftover, settled } = result
  const sections = runs.flatMap((run) => listRunSections(result, run))
  const last = runs.at(-1)?.report
  if (!last || 'imported' in last) return sections
  const next = leftover ? ` Its work is not merged: the user can type /sidecar diff|merge|discard ${name}.` : ''
  const fate = settled ? ` The user has ${settled} its work.` : next
  const folder = hasFolder(result) ? `Folder: ${cwd}.` : 'Its worktree is removed.'
  const footer = `${folder}${fate} Check its claims against the evidence; sidecar_log has the whole transcript.`
  return [...sections, toSection(footer)]
}

export const resultText = (result: Result): string =>
  listResultSections(result)
    .map(({ label, text = '' }) => label + text)
    .join('\n\n')

/** `more` says how to ask for the page at an offset. */
export function pageText(page: Page & Summary, more: (offset: number) => string): string {
  const { name, state, pieces, offset, total, next } = page
  if (pieces.length === 0)
    return `[sidecar ${name}] ${state}. Its transcript has ${total} entries, and none from there on.`
  return [
    `[sidecar ${name}] ${state}. Entries ${offset} to ${offset + pieces.length - 1} of ${total}, counted from 0.`,
    ...pieces.map(({ tag, text, continued }) => `${tag}${continued ? ' (continued)' : ''}\n${text}`),
    ...(next === undefined ? [] : [`More: ${more(next)}`]),
  ].join('\n\n')
}

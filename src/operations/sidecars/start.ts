// Starting a sidecar, or following one up. Only the person does either.
import { randomUUID } from 'node:crypto'
import { mkdir, realpath, rmdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { HuddleError } from '../../errors.ts'
import { MAX_MESSAGE_BYTES } from '../../mail/posting.ts'
import { expandPath } from '../../paths.ts'
import type { Session } from '../../ports/host.ts'
import { checkName, findSidecar, freeName } from '../../sidecars/names.ts'
import { insertRun, insertSidecar, type Sidecar, sidecarOf } from '../../sidecars/records.ts'
import type { Accepted, Runner } from '../../sidecars/runner.ts'
import type { Huddle } from '../huddle.ts'
import { isWithinReach } from '../spawn.ts'
import { refuseIfBusy } from './control.ts'

export interface StartRequest {
  task: string
  name?: string
  cwd?: string
  /** Overrides `cwd`. */
  worktree?: boolean
}

export interface Started extends Accepted {
  sidecar: Sidecar
  createdFolder: boolean
}

export async function startSidecar(
  huddle: Huddle,
  runner: Runner,
  parent: Session,
  { task, name, cwd, worktree }: StartRequest,
): Promise<Started> {
  const { store } = huddle
  check(parent, task)
  const wanted = name === undefined ? undefined : checkName(name)
  const folder = worktree ? worktreeFor(parent) : await folderFor(huddle, parent, cwd)
  const id = randomUUID()
  const record = () => {
    const place = { cwd: folder.path, isolated: worktree ? 1 : 0, worktree: null } as const
    insertSidecar(store, { id, parent: parent.id, name: freeName(store, wanted), ...place, createdAt: Date.now() })
    return queue(huddle, id, id, task)
  }
  if (folder.isMissing) await mkdir(folder.path, { recursive: true })
  try {
    const accepted = await runner.begin({ parent, withinReach: folder.withinReach, record })
    return { ...accepted, sidecar: sidecarOf(store, id), createdFolder: folder.isMissing }
  } catch (error) {
    if (folder.isMissing) await rmdir(folder.path).catch(() => {})
    throw error
  }
}

export async function continueSidecar(
  huddle: Huddle,
  runner: Runner,
  parent: Session,
  { selector, task }: { selector: string; task: string },
): Promise<Started> {
  const { store } = huddle
  check(parent, task)
  const { id, isolated, cwd } = findSidecar(store, selector, { parent: parent.id, isPerson: false })
  // The parent's permissions, and what the path leads to, may have changed since.
  const folder = isolated ? worktreeFor(parent) : await folderFor(huddle, parent, cwd)
  if (folder.isMissing) throw new HuddleError('not-found', `Its folder ${cwd} no longer exists. Start a new sidecar.`)
  const record = () => {
    refuseIfBusy(store, id)
    return queue(huddle, id, randomUUID(), task)
  }
  const accepted = await runner.begin({ parent, withinReach: folder.withinReach, record })
  return { ...accepted, sidecar: sidecarOf(store, id), createdFolder: false }
}

function queue({ store, processes }: Huddle, sidecar: string, session: string, task: string): string {
  insertRun(store, { session, sidecar, task, state: 'queued', process: processes.self })
  return session
}

function check(parent: Session, task: string): void {
  if (parent.ancestors.length > 0)
    throw new HuddleError('refused', 'Start a sidecar in a conversation, not in a subagent or a side chat.')
  if (!task.trim()) throw new HuddleError('invalid', 'The task is empty. Write what the sidecar is to do.')
  if (Buffer.byteLength(task) <= MAX_MESSAGE_BYTES) return
  throw new HuddleError('limit', 'A task has at most 256 KB. Put it in a file and give the path.')
}

interface Folder {
  path: string
  isMissing: boolean
  withinReach: boolean
}

function worktreeFor(parent: Session): Folder {
  if (parent.sandbox() !== 'read-only')
    return { path: parent.getWorkingDirectory(), isMissing: false, withinReach: true }
  throw new HuddleError(
    'refused',
    'This conversation is read-only, so its sidecar could change nothing in a worktree. ' +
      'Give it write access first, or start a sidecar without --worktree.',
  )
}

/** The folder becomes the child's writable root, so choosing one must not widen what the parent could do. */
async function folderFor({ host }: Huddle, parent: Session, given: string | undefined): Promise<Folder> {
  const directory = parent.getWorkingDirectory()
  if (given === undefined && directory === parent.cwd) return { path: directory, isMissing: false, withinReach: true }
  // On dsh 0.2.2 a session can move to a directory in which it may not write.
  const typed = expandPath(given ?? directory, directory)
  const found = await stat(typed).catch(() => undefined)
  if (found && !found.isDirectory()) throw new HuddleError('invalid', `${typed} is not a folder. Choose another --cwd.`)
  if (!found && !(await stat(dirname(typed)).catch(() => undefined))?.isDirectory()) {
    throw new HuddleError(
      'not-found',
      `Neither ${typed} nor the folder above it exists. Check --cwd, or create it first.`,
    )
  }
  const path = found ? await realpath(typed) : join(await realpath(dirname(typed)), basename(typed))
  // The host throws when asked whether a missing folder is a workspace.
  const withinReach = await isWithinReach(host, parent, path).catch(() => false)
  if (!found && parent.sandbox() === 'read-only') {
    throw new HuddleError('refused', `${path} does not exist, and this conversation is read-only. Check --cwd.`)
  }
  if (withinReach || parent.sandbox() !== 'workspace-write') return { path, isMissing: !found, withinReach }
  throw new HuddleError(
    'refused',
    `This conversation may not write in ${path}, so its sidecar may not either. ` +
      'Add that folder as a workspace and leave any worktree, or change the permissions of this conversation.',
  )
}

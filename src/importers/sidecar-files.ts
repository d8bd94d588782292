// dsh-sidecar's unread results, and the worktrees that it never removed.
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import * as z from 'zod'
import { findConversation } from '../directory/conversations.ts'
import { causeOf } from '../errors.ts'
import type { Core } from '../mail/core.ts'
import { isSamePath } from '../path-equality.ts'
import { type ImportedSidecar, importSidecar } from '../sidecars/imported.ts'
import { shaped } from './files.ts'
import { introduce } from './handles.ts'
import type { Item } from './intake.ts'
import { markImported, wasImported } from './ledger.ts'

const text = z.string().catch('')

const RESULT = z.object({
  childId: z.string().trim().min(1),
  text: z.string(),
  parentId: text,
  sidecarName: text,
  cwd: text,
  label: text,
  kind: text,
  createdAt: z.int().min(0).catch(0),
  notified: z.boolean().catch(false),
})

export function readResult(json: unknown, file: string): ImportedSidecar {
  const { childId, parentId, sidecarName, cwd, createdAt, text, label, kind, notified } = shaped(RESULT, json)
  return {
    id: childId,
    parent: parentId.trim() || basename(dirname(file)),
    name: sidecarName.trim() || childId,
    cwd,
    createdAt,
    result: { text, label, failed: kind === 'failed', noticeOwed: !notified },
  }
}

/** Which of `folders` it worked in. */
export const worktreeOf = ({ cwd }: ImportedSidecar, folders: string[]): string | undefined =>
  cwd ? folders.find((folder) => isSamePath(folder, resolve(cwd))) : undefined

const adopt = async (folder: string, parentCwd?: string) =>
  (await import('../sidecars/worktrees/index.ts')).adoptWorktree(folder, parentCwd)

/** A worktree stays with its result only where the parent can still be asked about it. Otherwise it goes by itself. */
export function resultItem(core: Core, sidecar: ImportedSidecar, folder?: string): Item {
  const { store } = core
  const isUnclaimed = () => folder !== undefined && !wasImported(store, 'worktree', folder)
  let { worktree } = sidecar
  return {
    kind: 'sidecar result',
    key: sidecar.id,
    name: `The sidecar ${sidecar.name} (${sidecar.id})`,
    async prepare(note) {
      const parent = findConversation(store, sidecar.parent ?? '')
      if (!folder || !isUnclaimed() || !parent?.visible) return
      worktree = await adopt(folder, parent.cwd).catch(
        (error) => void note(`came without its worktree. ${causeOf(error)}`),
      )
    },
    adopt() {
      if (sidecar.parent) introduce(store, sidecar.parent)
      const isNew = importSidecar(core, { ...sidecar, worktree: isUnclaimed() ? worktree : undefined })
      if (isNew && folder && worktree) markImported(store, 'worktree', folder, 'predecessor')
      return isNew
    },
  }
}

/** One whose result has been read, so that nothing says who started it. */
export function worktreeItem(core: Core, folder: string): Item {
  const sidecar: ImportedSidecar = {
    id: `worktree-${createHash('sha256').update(folder).digest('hex').slice(0, 12)}`,
    name: basename(folder),
    cwd: folder,
    createdAt: Math.round(statSync(folder).mtimeMs),
  }
  return {
    kind: 'worktree',
    key: folder,
    name: 'The worktree',
    async prepare() {
      sidecar.worktree = await adopt(folder)
    },
    adopt: () => importSidecar(core, sidecar),
  }
}

// Merges a sidecar's work: builds the result away from the parent's folder, then fast-forwards to it.

import { mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { HuddleError } from '../../errors.ts'
import { changesBetween } from './changes.ts'
import { fields, type Git, gitFailure, line, terminated } from './git.ts'
import { mergingGit } from './guard.ts'
import { foldersOf } from './inventory.ts'
import { deleteFolder, removeWorktree } from './remove.ts'
import { commitTree, currentBranch } from './repository.ts'
import type { Merge, Saved, Worktree } from './types.ts'

export async function mergeSaved(saved: Saved): Promise<Merge> {
  const { worktree } = saved
  const { git, skipped } = await mergingGit(worktree)
  const [into, current] = await Promise.all([currentBranch(git), git(['rev-parse', 'HEAD']).then(line)])
  if (!into) {
    const next = 'Finish any rebase or bisect, or else switch to one. Then merge again.'
    throw new HuddleError('refused', `${worktree.parentRoot} is not on a branch. ${next}`)
  }
  const result = await combine(git, worktree, current)
  if ('conflicts' in result) return { outcome: 'conflict', into, files: result.conflicts, worktree }
  const { commit } = result
  if (commit === current) return { outcome: 'nothing-to-merge', into, commit, ...(await removeWorktree(saved)) }

  const changes = await changesBetween(git, current, commit)
  const written = changes.filter(({ status }) => status !== 'deleted').map(({ path }) => path)
  const filtered = skipped.size > 0 ? await filteredBy(git, worktree, commit, written, skipped) : []
  if (filtered.length > 0) return { outcome: 'filtered', into, files: filtered, worktree }

  const flags = ['--quiet', '--no-stat', '--no-squash', '--no-autostash', '--no-verify-signatures']
  const forward = await git(['merge', '--ff-only', '--no-overwrite-ignore', ...flags, commit], { answers: [1] })
  if (forward.code === 0) return { outcome: 'merged', into, commit, ...(await removeWorktree(saved)) }
  // Git checks every file before it writes one, and lists those in the way after a tab.
  const touched = new Set(changes.flatMap(({ path }) => [path, ...foldersOf(path).map((name) => name.slice(0, -1))]))
  const files = [...forward.stderr.matchAll(/^\t(.+)$/gm)].map(([, file = '']) => file).filter((f) => touched.has(f))
  if (files.length === 0) throw gitFailure('merge', forward)
  return { outcome: 'local-changes', into, files, worktree }
}

type Combined = { commit: string } | { conflicts: string[] }

async function combine(git: Git, { base, head, branch }: Worktree, current: string): Promise<Combined> {
  const contains = async (commit: string, ancestor: string) =>
    (await git(['merge-base', '--is-ancestor', ancestor, commit], { answers: [1] })).code === 0
  const [isMerged, hasBase, isAhead] = await Promise.all([
    contains(current, head),
    contains(current, base),
    contains(head, current),
  ])
  if (isMerged || head === base) return { commit: current }
  if (hasBase && isAhead) return { commit: head }
  // After an amend, a reset or a switch of branch, a true merge would bring back commits that the person dropped.
  // A stand-in on top of the starting commit takes the sidecar's own changes and no others.
  const ours = hasBase ? current : await commitTree(git, `${current}^{tree}`, [base], 'Stand-in')
  const flags = ['--write-tree', '-z', '--name-only', '--no-messages']
  const merged = await git(['merge-tree', ...flags, ours, head], { answers: [1, 129] })
  if (merged.code === 129)
    throw new HuddleError('unsupported', `Update git to 2.38 or later, or merge ${branch} by hand.`)
  const [tree, ...conflicts] = fields(merged)
  if (!tree) throw gitFailure('merge-tree', merged)
  if (merged.code === 1) return { conflicts }
  return { commit: await commitTree(git, tree, hasBase ? [current, head] : [current], `Merge branch '${branch}'`) }
}

/** The paths that the attributes in `commit` send through one of `filters`. */
async function filteredBy(git: Git, { commonDir }: Worktree, commit: string, paths: string[], filters: Set<string>) {
  const scratch = await mkdtemp(join(commonDir, 'huddle-'))
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') }
    await git(['read-tree', commit], { env })
    const input = terminated(paths)
    const triples = fields(await git(['check-attr', '--cached', '-z', '--stdin', 'filter'], { env, input }))
    return paths.filter((_, at) => filters.has(triples[at * 3 + 2] ?? ''))
  } finally {
    await deleteFolder(scratch)
  }
}

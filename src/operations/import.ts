// Taking over the state of the three plugins that this one replaces, and importing a file that the person names.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { causeOf, HuddleError } from '../errors.ts'
import { readExport, readJson } from '../importers/files.ts'
import type { Reading } from '../importers/holdings.ts'
import { type Outcome, takeIn } from '../importers/intake.ts'
import { itemsOf } from '../importers/items.ts'
import { forgetFile, markRead, stampsOf } from '../importers/ledger.ts'
import { readLinkState } from '../importers/link-file.ts'
import { readNest } from '../importers/nest-file.ts'
import { linkStateFiles, nestFiles, resultFiles, stampOf, worktreeFolders } from '../importers/places.ts'
import { readResult, resultItem, worktreeItem, worktreeOf } from '../importers/sidecar-files.ts'
import type { Huddle } from './huddle.ts'

export interface FileOutcome extends Outcome {
  path: string
}

export interface Options {
  /** Also brings back handles, links, nest relations, rules and watches that have been removed since their import. */
  restore?: boolean
  /** Also reads files that have not changed since they were last read. */
  everyFile?: boolean
}

/** Handles, links, rules and the nest. Before anything else names a conversation, so that each keeps its handle. */
export async function takeOverDirectory(huddle: Huddle, options: Options = {}): Promise<FileOutcome[]> {
  const from = (read: (json: unknown) => Reading) => async (file: string) =>
    adopt(huddle, read(await readJson(file)), options)
  return [
    ...(await visit(huddle, linkStateFiles(huddle.settings.stateDir), options, from(readLinkState))),
    ...(await visit(huddle, nestFiles(), options, from(readNest))),
  ]
}

/** Worktrees take git and the index, which a booting host should not wait for. Without them, their results wait too. */
export async function takeOverSidecars(
  huddle: Huddle,
  options: Options & { worktrees: boolean },
): Promise<FileOutcome[]> {
  const { store } = huddle
  const folders = worktreeFolders()
  // A folder's name could be used again, and it is then the latest result's.
  const files = options.worktrees ? resultFiles().reverse() : resultFiles()
  const results = await visit(huddle, files, options, async (file) => {
    const sidecar = readResult(await readJson(file), file)
    const folder = worktreeOf(sidecar, folders)
    if (folder && !options.worktrees) return undefined
    if (folder) await huddle.indexer.ready()
    return takeIn(store, 'predecessor', [resultItem(huddle, sidecar, folder)])
  })
  if (!options.worktrees) return results
  const leftover = (folder: string) => takeIn(store, 'predecessor', [worktreeItem(huddle, folder)])
  return [...results, ...(await visit(huddle, folders, options, leftover))]
}

/** An export, or any of the three plugins' files, told apart by what it holds. A folder stands for its state.json. */
export async function importFile(huddle: Huddle, named: string, options: Options = {}): Promise<FileOutcome> {
  const path = statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, 'state.json') : named
  try {
    const json = await readJson(path)
    const has = (key: string) => Object.hasOwn(Object(json), key)
    if (has('childId')) {
      const sidecar = readResult(json, path)
      const item = resultItem(huddle, sidecar, worktreeOf(sidecar, worktreeFolders()))
      return { path, ...(await takeIn(huddle.store, 'predecessor', [item])) }
    }
    const isLinkState = ['handles', 'links', 'rules', 'bindings', 'guards'].some(has)
    const read = has('format') ? readExport : has('parents') ? readNest : isLinkState ? readLinkState : undefined
    if (!read)
      throw new HuddleError('invalid', 'it is neither an export nor the state of a plugin that this one replaces')
    return { path, ...(await adopt(huddle, read(json), options)) }
  } catch (error) {
    if (!(error instanceof HuddleError) || error.code === 'store') throw error
    throw new HuddleError(error.code, `${path} was not imported: ${error.message}. Check the file and try again.`)
  }
}

/** The problems of a file end when the person moves it away. */
export async function forgetMissingFiles({ store }: Huddle): Promise<void> {
  const missing = [...stampsOf(store).keys()].filter((path) => !stampOf(path))
  if (missing.length === 0) return
  await store.write(() => {
    for (const path of missing) forgetFile(store, path)
  })
}

async function adopt({ store }: Huddle, reading: Reading, { restore }: Options): Promise<Outcome> {
  const outcome = await takeIn(store, reading.source, itemsOf(store, reading), restore)
  return { ...outcome, problems: [...(reading.problems ?? []), ...outcome.problems] }
}

/** Reads what is new or changed. A broken file costs only itself, and is tried again next time. */
async function visit(
  { store, closing }: Huddle,
  paths: string[],
  { everyFile }: Options,
  take: (path: string) => Promise<Outcome | undefined>,
): Promise<FileOutcome[]> {
  const stamps = stampsOf(store)
  const outcomes: FileOutcome[] = []
  for (const path of paths) {
    let stamp = stampOf(path) ?? null
    if (closing.aborted || !stamp || (stamp === stamps.get(path) && !everyFile)) continue
    const outcome = await take(path).catch((error): Outcome => {
      if (error instanceof HuddleError && error.code === 'store') throw error
      stamp = null
      const problem = `It was skipped: ${causeOf(error)}. Mend it, then restart dsh or run dsh-huddle import.`
      return { added: {}, known: 0, problems: [problem] }
    })
    if (!outcome) continue
    await store.write(() => markRead(store, path, stamp, outcome.problems))
    outcomes.push({ path, ...outcome })
  }
  return outcomes
}

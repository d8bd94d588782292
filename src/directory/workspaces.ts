// Which conversations share a workspace, however each one's `cwd` is spelled.
import { createPathMatcher, isSamePath } from '../path-equality.ts'
import type { Store } from '../store/store.ts'
import type { Conversation } from './conversations.ts'

/** A remote `cwd` is `machine:path`, which is a Windows path too if the machine's name has one letter. */
export const isSameWorkspace = (a: Conversation, b: Conversation): boolean =>
  a.kind !== 'remote' && b.kind !== 'remote' && isSamePath(a.cwd, b.cwd)

const NEXT_WORKSPACE = "SELECT min(cwd || '') FROM conversations WHERE visible AND kind != 'remote'"
/** One index seek for each workspace, where DISTINCT would read every conversation. */
const SELECT_WORKSPACES = `
  WITH RECURSIVE workspaces (path) AS (
    ${NEXT_WORKSPACE} UNION ALL SELECT (${NEXT_WORKSPACE} AND cwd || '' > path) FROM workspaces WHERE path IS NOT NULL
  ) SELECT path FROM workspaces WHERE path != ?`

/** The spellings of `cwd` in the index, as a JSON array for `json_each`. */
export const listWorkspacePaths = (store: Store, cwd: string): string =>
  JSON.stringify([cwd, ...store.column<string>(SELECT_WORKSPACES, cwd).filter(createPathMatcher(cwd))])

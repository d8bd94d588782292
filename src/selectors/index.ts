// The selectors that rules and watches share: compile one once, then test it against a view of each call.

import { compileCommand } from './command.ts'
import { compilePath, type Mirror, vacancyOf } from './path.ts'
import { compileText } from './text.ts'
import type { CallView, TextView } from './view.ts'
import { findCommandWarning } from './warnings.ts'

export { validateCommand } from './command.ts'
export { compileProtection, type ProtectedResource, type ProtectedResources } from './protection/index.ts'
export { CallView, TextView } from './view.ts'
export type { Mirror }

export interface SelectorSource {
  match?: string | undefined
  matchResult?: string | undefined
  command?: string | undefined
  path?: string | undefined
  /** From dsh-conversation-link, whose patterns were JavaScript regexes run against JSON. */
  imported?: boolean | undefined
}

export interface Selector {
  /** Whether `match`, `command` and `path` all hold. A relative `path` starts at `root`. */
  call(view: CallView, root: string, mirror?: Mirror): boolean
  /** Whether `command` holds only because the destination of a push cannot be determined. */
  isAssumed(view: CallView): boolean
  /** Whether `matchResult` holds. */
  result(view: TextView): boolean
  /** Whether `match` holds for the messages that enter a step. */
  input(view: TextView): boolean
}

/** A missing part holds for everything. Throws a HuddleError for a part that cannot work. */
export function compileSelector(source: SelectorSource, platform: NodeJS.Platform = process.platform): Selector {
  const match = source.match ? compileText('match', source.match, source.imported) : undefined
  const result = source.matchResult ? compileText('matchResult', source.matchResult, source.imported) : undefined
  const command = source.command === undefined ? undefined : compileCommand(source.command)
  const path = source.path === undefined ? undefined : compilePath(source.path, platform)
  return {
    call: (view, root, mirror) =>
      (!command || command(view) !== undefined) &&
      (match?.inCall(view) ?? true) &&
      (path?.(view, root, mirror) ?? true),
    isAssumed: (view) => command?.(view) === 'assumed',
    result: (view) => result?.inText(view) ?? true,
    input: (view) => match?.inText(view) ?? true,
  }
}

/** Why a selector that can work may still never match. `root` is left out where its folder is not known. */
export function doubtAbout({ command, path }: SelectorSource, root?: string): string | undefined {
  if (!path) return command ? findCommandWarning(command, root) : undefined
  if (command) return 'Only a call that fits both command and path matches. For either of them, add one for each.'
  const vacancy = root && vacancyOf(path, root)
  return vacancy ? `Nothing is at ${vacancy} now. If you meant another place, add that one.` : undefined
}

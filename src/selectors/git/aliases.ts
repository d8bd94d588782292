// Expands a git alias into the command that it runs.

import { UNKNOWN } from '../shell/options.ts'
import type { Run } from '../shell/script.ts'
import type { Inner } from '../shell/wrappers.ts'
import { parseGitArguments } from './arguments.ts'
import type { GitTracker } from './state.ts'

/** An alias cannot replace a built-in command, so these common ones need no lookup. */
export const BUILT_IN_COMMANDS = new Set(
  (
    'am apply archive bisect blame cat-file check-ignore cherry-pick clone describe diff diff-tree fetch for-each-ref ' +
    'format-patch gc grep help init log ls-files ls-remote ls-tree merge-base reflog remote rev-list rev-parse revert ' +
    'shortlog show show-ref status submodule symbolic-ref version worktree'
  ).split(' '),
)
const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/gs

const splitWords = (text: string): string[] =>
  Array.from(text.matchAll(WORD), ([word]) => word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs, '$1$2$3'))

export function expandGitAlias(run: Run, tracker: GitTracker): Inner[] {
  const { globalArgs, subcommand, args, hasOptionTable } = parseGitArguments(run.args)
  if (hasOptionTable || BUILT_IN_COMMANDS.has(subcommand) || !/^[\w-]+$/.test(subcommand)) return []
  return tracker.listStates(run).flatMap(({ config, directory }) =>
    config.listPossibleValues(`alias.${subcommand}`).flatMap((alias): Inner[] => {
      if (!alias || alias === UNKNOWN) return []
      if (!alias.startsWith('!')) return [{ words: ['git', ...globalArgs, ...splitWords(alias), ...args] }]
      const text = `${alias.slice(1)}${args.length > 0 ? ' "$@"' : ''}`
      return [{ text, dialect: 'sh', parameters: args, folder: directory ?? UNKNOWN }]
    }),
  )
}

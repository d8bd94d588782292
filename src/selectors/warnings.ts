// Warnings for a `command` value that is valid but probably does not match what its author meant.

import { parseCommand } from './command.ts'
import { BUILT_IN_COMMANDS } from './git/aliases.ts'
import { type GitArguments, parseGitArguments } from './git/arguments.ts'
import { listRefspecs, parseRefspec } from './git/push.ts'
import { GitReader, listRemoteNames } from './git/reader.ts'
import { isOption } from './shell/options.ts'
import { NPM_SUBCOMMANDS } from './synonyms.ts'

/** Less common subcommands, and popular extensions. */
const OTHER_GIT_SUBCOMMANDS = new Set(
  (
    'annotate bundle cherry commit-tree credential daemon diff-files diff-index difftool fast-export fast-import ' +
    'filter-branch filter-repo flow fsck hash-object hook lfs maintenance mergetool notes pack-refs prune range-diff ' +
    'repack replace replay rerere send-email send-pack sparse-checkout subtree svn update-index update-ref write-tree'
  ).split(' '),
)
const PROSE_WORD = /^(?:to|in|into|on|onto|from|for|with|of|an|any|my|our|your|this|that|new|other)$/i

export function findCommandWarning(source: string, root: string | undefined): string | undefined {
  const parsed = parseCommand(source)
  if (!parsed || parsed.takesFiles) return undefined
  const { name, words } = parsed
  const [subcommand] = words
  if (name === 'npm' && subcommand && !isOption(subcommand) && !NPM_SUBCOMMANDS.has(subcommand.toLowerCase())) {
    return `"${subcommand}" is not a known npm subcommand. Did you mean "npm run ${subcommand}"?`
  }
  const gitWarning = name === 'git' ? findGitWarning(parseGitArguments(words), root) : undefined
  if (gitWarning) return gitWarning
  // The last word is often a real subcommand or operand, as in `cargo new`.
  const proseWord = words.slice(0, -1).find((word) => PROSE_WORD.test(word))
  return proseWord && `"${proseWord}" is matched as a literal argument of ${name}. If it is prose, omit it.`
}

const isGitSubcommand = (name: string): boolean =>
  parseGitArguments([name]).hasOptionTable || BUILT_IN_COMMANDS.has(name) || OTHER_GIT_SUBCOMMANDS.has(name)

function findGitWarning(git: GitArguments, root: string | undefined): string | undefined {
  const { subcommand, operands, globalArgs } = git
  // With `-C` or `--git-dir`, the repository is not the one at `root`.
  if (subcommand === 'push')
    return root && operands.length > 0 && globalArgs.length === 0 ? findPushWarning(operands, root) : undefined
  if (subcommand === '' || isGitSubcommand(subcommand)) return undefined
  if (root && new GitReader().readConfig(['-C', root])?.some(([key]) => key === `alias.${subcommand}`)) return undefined
  const stem = [1, 2, 3, 4].map((length) => subcommand.slice(0, -length)).find(isGitSubcommand)
  const advice = stem ? `Did you mean "git ${stem}"?` : 'Check the spelling.'
  return `"${subcommand}" is not a known git subcommand or a configured alias. ${advice}`
}

function findPushWarning([first = '', ...words]: string[], root: string): string | undefined {
  const reader = new GitReader()
  const location = ['-C', root]
  const remotes = listRemoteNames(reader.readConfig(location) ?? [])
  if (remotes.length === 0) return undefined
  const isRemote = remotes.includes(first) || /@.*:|:\/\/|^[./~]/.test(first)
  if (!isRemote && (words.length > 0 || /^(origin|upstream)$/.test(first))) {
    return `"${first}" is not a remote of this repository (${remotes.join(', ')}). The syntax is "git push <remote> <branch>".`
  }
  const missingBranch = listRefspecs(isRemote ? words : [first])
    .map((text) => parseRefspec(text).destination.replace(/^(refs\/)?heads\//, ''))
    // Patterns, tags and HEAD are not branch names.
    .find((name) => !/\*|^(refs\/|tags\/|v?\d|(head|@)$)/i.test(name) && !reader.hasBranch(location, name))
  if (missingBranch === undefined) return undefined
  const remote = remotes.find((name) => missingBranch.startsWith(`${name}/`))
  const advice = remote
    ? `Did you mean "git push ${remote} ${missingBranch.slice(remote.length + 1)}"?`
    : 'Check the name, and separate several branches with spaces.'
  return `This repository has no branch "${missingBranch}" now. ${advice}`
}

// How a command changes the current branch and the configuration, on which a later `git push` depends.

import { findSubcommandsEnd } from '../operands.ts'
import { byName, UNKNOWN } from '../shell/options.ts'
import type { Run } from '../shell/script.ts'
import { BRANCH_CREATION_OPTIONS, type GitArguments, parseGitArguments } from './arguments.ts'
import { type ConfigEntry, normalizeConfigKey } from './reader.ts'

export interface GitEffect {
  /** The current branch afterwards. */
  branch?: string | undefined
  /** What else decides, besides the command's success, that `branch` has replaced the previous one. */
  condition?: 'branch-exists' | 'unknown'
  config?: ConfigEntry[]
}

/** Any key may have any value. */
export const UNKNOWN_CONFIG: ConfigEntry = [UNKNOWN, UNKNOWN]

/** `-` and `@{-1}` depend on the reflog. */
const toBranchName = (word: string): string => (word === '-' || word.includes('@{') ? UNKNOWN : word)

/** The configuration that makes `branch` track `upstream`, which is given as `origin/main`. */
function createTrackingConfig(branch: string, upstream: string): ConfigEntry[] {
  const [, remote = UNKNOWN, merge = UNKNOWN] = /^(?:refs\/)?(?:remotes\/)?([^/]+)\/(.+)$/.exec(upstream) ?? []
  if (merge === UNKNOWN && !toBranchName(upstream).includes(UNKNOWN)) return []
  return [
    [`branch.${branch}.remote`, remote],
    [`branch.${branch}.merge`, merge],
  ]
}

function getCreationConfig(git: GitArguments, branch: string, startPoint = ''): ConfigEntry[] {
  if (git.hasOption('--no-track')) return []
  return createTrackingConfig(branch, git.listValues('--track').includes('inherit') ? UNKNOWN : startPoint)
}

function getSwitchEffect(git: GitArguments): GitEffect | undefined {
  const { subcommand, operands, paths = [] } = git
  const [target] = operands
  const created =
    git.listValues(BRANCH_CREATION_OPTIONS).at(-1) ??
    (git.hasOption('--track --no-track') ? target?.replace(/^(refs\/)?(remotes\/)?[^/]+\//, '') : undefined)
  if (created) return { branch: created, config: getCreationConfig(git, created, target) }
  if (git.hasOption('--detach')) return { branch: UNKNOWN }
  if (target === undefined) return undefined
  if (subcommand === 'switch') return { branch: toBranchName(target) }
  const restoresFiles = operands.length > 1 || paths.length > 0 || git.hasOption('--patch --pathspec-from-file')
  return restoresFiles ? undefined : { branch: toBranchName(target), condition: 'branch-exists' }
}

function getBranchEffect(git: GitArguments): GitEffect | undefined {
  const { operands } = git
  const [name, startPoint] = operands
  const [upstream] = git.listValues('--set-upstream-to')
  if (upstream) return { config: createTrackingConfig(name ?? UNKNOWN, upstream) }
  if (name === undefined) return undefined
  if (!git.hasOption('--move --copy'))
    return startPoint ? { config: getCreationConfig(git, name, startPoint) } : undefined
  const newName = operands.at(-1) ?? name
  const config = createTrackingConfig(newName, UNKNOWN)
  if (git.hasOption('--copy')) return { config }
  return { config, branch: newName, ...(operands.length > 1 && { condition: 'unknown' }) }
}

function getConfigEffect(git: GitArguments): GitEffect | undefined {
  const hasVerb = /^(set|unset|get|list|edit|(rename|remove)-section)$/.test(git.operands[0] ?? '')
  const [key = '', value] = git.operands.slice(hasVerb ? 1 : 0)
  const verbs = [hasVerb ? git.operands[0] : '', ...git.options.map(({ name }) => name.slice(2))]
  const isVerb = (pattern: RegExp) => verbs.some((verb = '') => pattern.test(verb))
  if (isVerb(/^edit$|-section$/)) return { config: [UNKNOWN_CONFIG] }
  if (isVerb(/^unset/)) return { config: [[normalizeConfigKey(key), undefined]] }
  return value === undefined || isVerb(/^get/) ? undefined : { config: [[normalizeConfigKey(key), value]] }
}

const GIT_EFFECTS = byName<(git: GitArguments) => GitEffect | undefined>({
  'checkout switch': getSwitchEffect,
  branch: getBranchEffect,
  config: getConfigEffect,
  remote: ({ operands: [verb, name, ...rest], options }) => {
    if (verb === 'rename') return { config: [UNKNOWN_CONFIG] }
    if (verb !== 'add' && verb !== 'set-url') return undefined
    const isMirror = options.some((option) => option.name === '--mirror')
    const urls = rest.map((url): ConfigEntry => [`remote.${name}.url`, url])
    return { config: isMirror ? [...urls, [`remote.${name}.mirror`, 'true']] : urls }
  },
  rebase: (git) => {
    const branch = git.operands[git.hasOption('--root') ? 0 : 1]
    return branch ? { branch: toBranchName(branch), condition: 'branch-exists' } : undefined
  },
  stash: ({ operands: [verb, branch] }) => (verb === 'branch' ? { branch } : undefined),
  'symbolic-ref': ({ operands: [name, ref] }) =>
    name === 'HEAD' && ref ? { branch: ref.replace(/^refs\/heads\//, '') } : undefined,
  'fetch pull': (git) =>
    git.hasOption('--set-upstream') ? { config: createTrackingConfig(UNKNOWN, UNKNOWN) } : undefined,
  bisect: () => ({ branch: UNKNOWN }),
})

/** Of `gh` and `glab`. Merging or closing a pull request can delete its branch and switch to the default one. */
const SWITCHING_SUBCOMMANDS = ['co', 'pr checkout', 'pr merge', 'pr close', 'issue develop', 'mr checkout'].map(
  (line) => line.split(' '),
)

export function findGitEffect({ name, args }: Run): GitEffect | undefined {
  if (name === 'gh' || name === 'glab') {
    const maySwitch = SWITCHING_SUBCOMMANDS.some((subcommands) => findSubcommandsEnd(name, args, subcommands) >= 0)
    return maySwitch ? { branch: UNKNOWN } : undefined
  }
  if (name !== 'git') return undefined
  const git = parseGitArguments(args)
  return git.hasOption('-h --help') ? undefined : GIT_EFFECTS.get(git.subcommand)?.(git)
}

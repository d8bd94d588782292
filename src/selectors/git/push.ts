// Resolves which refs of which remotes a `git push` may update, as git-push(1) and git-config(1) specify.

import { UNKNOWN } from '../shell/options.ts'
import type { GitArguments } from './arguments.ts'
import type { GitConfig, GitState } from './state.ts'

export interface Refspec {
  source: string
  /** Qualified or not. It may hold `*` and UNKNOWN. */
  destination: string
  isForced: boolean
  isDeletion: boolean
}

export interface PushTarget extends Refspec {
  /** A name or a URL. */
  remote: string
  /** This is one of several possibilities, or partly unknown. */
  isAssumed: boolean
}

const ALL_BRANCHES = 'refs/heads/*'
export const CURRENT_BRANCH = /^(head|@)$/i

export function parseRefspec(text: string): Refspec {
  const isForced = text.startsWith('+')
  const body = text.slice(isForced ? 1 : 0)
  if (body === ':') return { source: ALL_BRANCHES, destination: ALL_BRANCHES, isForced, isDeletion: false }
  const colonIndex = body.lastIndexOf(':')
  const source = colonIndex < 0 ? body : body.slice(0, colonIndex)
  return { source, destination: body.slice(colonIndex + 1), isForced, isDeletion: colonIndex === 0 }
}

/** The refspecs on the command line, where `tag v1` stands for `refs/tags/v1`. */
export const listRefspecs = (words: string[]): string[] =>
  words.flatMap((word, index) => {
    if (word === 'tag' && index < words.length - 1) return []
    return words[index - 1] === 'tag' ? `refs/tags/${word}` : word
  })

export function resolvePushTargets(git: GitArguments, state: GitState): PushTarget[] {
  const [repository = git.listValues('--repo').at(-1), ...words] = git.operands.filter(Boolean)
  const refspecs = listRefspecs(words)
  // An unquoted variable can hold the refspecs as well as the remote.
  if (repository === UNKNOWN && refspecs.length === 0) refspecs.push(UNKNOWN)
  const needsBranch =
    refspecs.length === 0 || refspecs.some((text) => CURRENT_BRANCH.test(parseRefspec(text).destination))
  const branches = needsBranch ? state.listBranches() : [UNKNOWN]
  return branches.flatMap((branch) =>
    (repository ? [repository] : listDefaultRemotes(state.config, branch)).flatMap((remote) =>
      resolveRefspecs(git, refspecs, state.config, remote, branch).map((refspec) => {
        const destination = CURRENT_BRANCH.test(refspec.destination) ? branch : refspec.destination
        return {
          source: refspec.source,
          destination,
          remote,
          isForced: refspec.isForced || git.hasOption('--force --force-with-lease'),
          isDeletion:
            refspec.isDeletion || git.hasOption('--delete') || (git.hasOption('--prune') && destination.includes('*')),
          isAssumed: branches.length > 1 || `${remote}${destination}`.includes(UNKNOWN),
        }
      }),
    ),
  )
}

function listDefaultRemotes(config: GitConfig, branch: string): string[] {
  if (branch.includes(UNKNOWN)) return [UNKNOWN]
  const remotes: string[] = []
  for (const key of [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`]) {
    const values = config.listPossibleValues(key)
    remotes.push(...values.filter((value) => value !== undefined))
    if (!values.includes(undefined)) return remotes
  }
  const configured = config.listRemotes()
  return [...new Set([...remotes, 'origin', ...(configured.length === 1 ? configured : [])])]
}

function resolveRefspecs(
  git: GitArguments,
  explicit: string[],
  config: GitConfig,
  remote: string,
  branch: string,
): Refspec[] {
  const isTrue = (value = 'false') => !/^(false|no|off|0|)$/i.test(value)
  const mirrorSettings = explicit.length > 0 ? [] : config.listPossibleValues(`remote.${remote}.mirror`)
  if (git.hasOption('--mirror') || mirrorSettings.some(isTrue)) {
    const isUnknown = mirrorSettings.includes(UNKNOWN)
    return [{ ...parseRefspec(`+refs/${isUnknown ? UNKNOWN : '*'}`), isDeletion: true }]
  }
  const configured = config.listAllValues(`remote.${remote}.push`)
  const texts = git.hasOption('--tags --follow-tags') ? ['refs/tags/*'] : []
  if (git.hasOption('--all')) texts.push(ALL_BRANCHES)
  else if (git.hasOption('--delete')) return explicit.map(parseRefspec)
  else if (explicit.length > 0) {
    return [...texts, ...explicit.flatMap((text) => addDestination(text, configured, config))].map(parseRefspec)
  } else if (!git.hasOption('--tags'))
    texts.push(...configured.flatMap((text) => text ?? listDefaultRefspecs(config, branch)))
  return texts.map(parseRefspec)
}

function listDefaultRefspecs(config: GitConfig, branch: string): string[] {
  return config.listPossibleValues('push.default').flatMap((mode = 'simple') => {
    if (mode === 'nothing') return []
    if (mode === 'simple' || mode === 'current') return `refs/heads/${branch}`
    if (mode === 'upstream' || mode === 'tracking') return listUpstreamRefspecs(config, branch)
    return mode === 'matching' ? ALL_BRANCHES : UNKNOWN
  })
}

function listUpstreamRefspecs(config: GitConfig, branch: string): string[] {
  if (branch.includes(UNKNOWN)) return [UNKNOWN]
  const mayInherit = config.listPossibleValues('branch.autosetupmerge').includes('inherit')
  return config
    .listPossibleValues(`branch.${branch}.merge`)
    .map((upstream = mayInherit ? UNKNOWN : branch) => `${branch}:${upstream}`)
}

/** Git maps a branch that is named without a destination through `remote.<name>.push`, or else to its upstream. */
function addDestination(text: string, configured: (string | undefined)[], config: GitConfig): string[] {
  if (/^\+|[:*]|^refs\/tags\//.test(text) || CURRENT_BRANCH.test(text)) return [text]
  const branch = text.replace(/^(refs\/)?heads\//, '')
  const ref = `refs/heads/${branch}`
  const mapped = configured.flatMap((entry) => {
    if (entry === undefined || entry.includes(UNKNOWN)) return entry ?? []
    const { source, destination, isForced } = parseRefspec(entry)
    const [prefix = '', suffix] = source.split('*')
    const isMatch = suffix === undefined ? source === ref : ref.startsWith(prefix) && ref.endsWith(suffix)
    if (!isMatch || !entry.includes(':')) return []
    const middle = ref.slice(prefix.length, ref.length - (suffix?.length ?? 0))
    return `${isForced ? '+' : ''}${text}:${destination.replace('*', () => middle)}`
  })
  const usesUpstream = config
    .listPossibleValues('push.default')
    .some((mode = '') => /^(upstream|tracking)$/.test(mode) || mode.includes(UNKNOWN))
  return [text, ...mapped, ...(usesUpstream ? listUpstreamRefspecs(config, branch) : [])]
}

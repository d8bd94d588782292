// The `command` selector for git subcommands: options match in any spelling, and a push matches by its destination.

import { posix } from 'node:path'
import type { Match } from '../command.ts'
import { containsInOrder, normalizeOperand } from '../operands.ts'
import { UNKNOWN } from '../shell/options.ts'
import type { Run, Script } from '../shell/script.ts'
import { BRANCH_CREATION_OPTIONS, type GitArguments, type GitOption, parseGitArguments } from './arguments.ts'
import { CURRENT_BRANCH, listRefspecs, type PushTarget, parseRefspec, resolvePushTargets } from './push.ts'
import { type GitState, listConfigOverrides } from './state.ts'
import { hasCommonMatch, matchesWildcard } from './wildcard.ts'

type RunMatcher = (run: Run, script: Script) => Match

/** Settings that have the effect of an option when `git -c` or an earlier `git config` in the script sets them. */
const EQUIVALENT_SETTINGS: Record<string, string> = {
  'core.hookspath': '--no-verify',
  'clean.requireforce': '--force',
}

/** Undefined for a subcommand without an option table, which is matched like any other program's. */
export function compileGitMatcher(words: string[]): RunMatcher | undefined {
  const expected = parseGitArguments(words.map((word) => (/^--[^=]+$/.test(word) ? word.toLowerCase() : word)))
  if (!expected.hasOptionTable) return undefined
  const isPush = expected.subcommand === 'push'
  // A refspec or the configuration can force or delete too, so these are tested on each destination.
  const options = expected.options.filter(({ name }) => !isPush || (name !== '--force' && name !== '--delete'))
  const matchTargets = isPush ? compilePushMatcher(expected) : undefined
  const operands = expected.operands.map(normalizeOperand)
  const namesSwitchTarget =
    /^(checkout|switch)$/.test(expected.subcommand) && !expected.hasOption(BRANCH_CREATION_OPTIONS)
  const normalizeSubcommand = (name: string) => (name === 'stage' ? 'add' : name)

  return (run, script) => {
    const actual = parseGitArguments(run.args)
    if (normalizeSubcommand(actual.subcommand) !== normalizeSubcommand(expected.subcommand)) return undefined
    if (!expected.globalArgs.every((arg) => actual.globalArgs.includes(arg))) return undefined
    if (!options.every((option) => hasOption(run, script, option))) return undefined
    if (matchTargets) return matchTargets(run, script)
    if (operands.length === 0) return 'certain'
    const values = actual.options.filter(({ name }) => name !== '--message').map(({ value }) => value)
    // `git checkout -b fix main` switches to fix. Its operand is only the start point.
    const createdBranches = namesSwitchTarget ? actual.listValues(BRANCH_CREATION_OPTIONS) : []
    const actualOperands = createdBranches.length > 0 ? createdBranches : [...values, ...actual.operands]
    return containsInOrder(actualOperands.map(normalizeOperand), operands, 0) ? 'certain' : undefined
  }
}

function hasOption(run: Run, script: Script, expected: GitOption): boolean {
  const isSame = ({ name, value, isKnown }: GitOption) =>
    (name === expected.name || (!isKnown && expected.name.startsWith(name))) &&
    (expected.value === '' || normalizeOperand(value) === normalizeOperand(expected.value))
  if (parseGitArguments(run.args).options.some(isSame)) return true
  return [...listConfigOverrides(run), ...script.git.listScriptConfig(run)].some(
    ([key, value]) => value !== undefined && EQUIVALENT_SETTINGS[key] === expected.name,
  )
}

const resolvedPushes = new WeakMap<Run, { state: GitState; target: PushTarget }[]>()

function resolvePush(run: Run, script: Script) {
  const resolved =
    resolvedPushes.get(run) ??
    script.git
      .listStates(run)
      .flatMap((state) => resolvePushTargets(parseGitArguments(run.args), state).map((target) => ({ state, target })))
  resolvedPushes.set(run, resolved)
  return resolved
}

function compilePushMatcher(expected: GitArguments): RunMatcher | undefined {
  const [first, ...words] = expected.operands
  const [isForced, isDeletion] = [expected.hasOption('--force'), expected.hasOption('--delete')]
  if (first === undefined && !isForced && !isDeletion) return undefined
  const refspecs = listRefspecs(words)

  function matchesTarget(state: GitState, target: PushTarget): boolean {
    if ((isForced && !target.isForced) || (isDeletion && !target.isDeletion)) return false
    if (first === undefined) return true
    if (refspecs.length > 0)
      return refspecs.some((text) => matchesRefspec(target, text)) && isSameRemote(state, target.remote, first)
    // A single operand names a remote or a branch.
    const isRemote = /^(origin|upstream)$|@.*:|:\/\//i.test(first) || state.config.listRemotes().includes(first)
    if (isRemote) return isSameRemote(state, target.remote, first)
    return matchesRefspec(target, first) || normalizeOperand(target.remote) === normalizeOperand(first)
  }

  return (run, script) => {
    const actual = parseGitArguments(run.args)
    if (first === undefined && expected.options.every(({ name }) => actual.hasOption(name))) return 'certain'
    const matches = resolvePush(run, script).filter(({ state, target }) => matchesTarget(state, target))
    if (matches.length === 0) return undefined
    return matches.every(({ target }) => target.isAssumed) ? 'assumed' : 'certain'
  }
}

function matchesRefspec(target: PushTarget, text: string): boolean {
  const { destination, isForced, isDeletion } = parseRefspec(text.toLowerCase())
  if ((isForced && !target.isForced) || (isDeletion && !target.isDeletion)) return false
  if (destination === 'head') return CURRENT_BRANCH.test(target.source)
  const name = destination.replace(/^(refs\/)?(heads|tags)\//, '')
  const pattern = target.destination.toLowerCase()
  if (name.includes('*')) return matchesRefPattern(destination, pattern)
  // `--tags` must not match a branch, so a wildcard over tags only matches what is evidently a tag.
  const mayBeTag = /^(refs\/)?tags\/|^v?\d/.test(destination) || pattern === `refs/tags/${name}`
  const qualified = (mayBeTag ? ['heads', 'tags'] : ['heads']).flatMap((kind) => [
    `${kind}/${name}`,
    `refs/${kind}/${name}`,
  ])
  return [name, ...qualified].some((spelling) => matchesWildcard(pattern, spelling))
}

const REF_PREFIX = /^(refs\/)?(heads|tags)\/|^refs\/(?=[*\0])/
const TAG_PREFIX = /^(refs\/)?tags\//

/** `expected` contains `*`. It selects branches, and tags only if it is qualified as a tag or resembles a version. */
function matchesRefPattern(expected: string, actual: string): boolean {
  if (TAG_PREFIX.test(actual)) {
    if (!TAG_PREFIX.test(expected) && !/^(v?\d|v\*)/.test(expected)) return false
  } else if (TAG_PREFIX.test(expected) && !/^(v?\d|(refs\/|v)?[*\0])/.test(actual)) return false
  return hasCommonMatch(expected.replace(REF_PREFIX, ''), actual.replace(REF_PREFIX, ''))
}

/** Two names, or a name and a URL, can denote one repository. */
function isSameRemote({ config, directory = '/' }: GitState, actual: string, expected: string): boolean {
  if (matchesWildcard(actual.toLowerCase(), expected.toLowerCase())) return true
  const listUrls = (remote: string) =>
    ['url', 'pushurl']
      .flatMap((name) => config.listAllValues(`remote.${remote}.${name}`))
      .concat(remote)
      .flatMap((url) => (url === undefined ? [] : normalizeUrl(url, directory)))
  const expectedUrls = listUrls(expected)
  return listUrls(actual).some((url) => expectedUrls.some((other) => matchesWildcard(url, other)))
}

/** Reduces the SSH and HTTP forms of a URL to one host and path. */
function normalizeUrl(url: string, directory: string): string {
  const path = url.replaceAll('\\', '/').replace(/^file:\/\//, '')
  const remote = /^(?:[a-z+]+:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?|(?:[^@/:]*@)?([^:/]{2,}):)\/?(.*)$/is.exec(path)
  const isRelative = !/^([a-z]:)?\//i.test(path) && !path.startsWith(UNKNOWN)
  const location = remote ? `${remote[1] ?? remote[2]}/${remote[3]}` : isRelative ? posix.join(directory, path) : path
  return location.toLowerCase().replace(/(\/?\.git)?\/?$/, '')
}

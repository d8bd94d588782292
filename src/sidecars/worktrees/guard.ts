// Opens git on a worktree or its parent so that no configured program can be one that the child wrote.

import { fields, type Git, gitAt, type Setting } from './git.ts'
import type { Worktree } from './types.ts'

export type Config = Map<string, string>

const FILTER = /^filter\.(.*)\.(clean|smudge|process)$/
/** Installed programs that take no code from the tree. */
const INSTALLED_FILTER = /^(cat|"?(\/[^\s"]*\/)?git[- ](lfs|crypt)"?( (--?[a-z=-]*|[a-z-]+|%f))+)$/

export async function readConfig(location: string[]): Promise<Config> {
  const pattern = '^(filter|merge|hook|user)\\.'
  const entries = fields(await gitAt(location)(['config', '-z', '--get-regexp', pattern], { answers: [1] }))
  return new Map(entries.map((entry) => entry.split('\n')).map(([key = '', ...value]) => [key, value.join('\n')]))
}

/** `rewrite` gives the command to run in place of a filter's, or nothing to switch it off. */
function settingsFor(config: Config, rewrite?: (command: string) => string | undefined): Setting[] {
  const settings: Setting[] = []
  if (!config.get('user.name')) settings.push(['user.name', 'dsh sidecar'])
  if (!config.get('user.email')) settings.push(['user.email', 'sidecar@dsh.invalid'])
  for (const [key, command] of config) {
    const section = key.slice(0, key.lastIndexOf('.'))
    if (FILTER.test(key) && command) {
      const replacement = rewrite?.(command)
      settings.push([key, replacement ?? ''])
      if (!replacement) settings.push([`${section}.required`, 'false'])
    }
    // A failing driver makes a conflict, which the person then merges with the real one.
    if (/^merge\..*\.driver$/.test(key) && command !== 'true') settings.push([key, 'false'])
    if (/^hook\..*\.command$/.test(key)) settings.push([`${section}.enabled`, 'false'])
  }
  return settings
}

/**
 * Filters must run, or large files and secrets would be committed raw. They run in the parent's folder, where
 * `./clean.sh` is the person's script and not the child's.
 */
export function filteringGit(location: string[], parentRoot: string, config: Config): Git {
  const prefix = 'unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; cd "$HUDDLE_PARENT_ROOT" || exit 1; '
  const settings = settingsFor(config, (command) => prefix + command)
  const git = gitAt(location, settings)
  return (args, options) => git(args, { ...options, env: { ...options?.env, HUDDLE_PARENT_ROOT: parentRoot } })
}

export async function worktreeGit(worktree: Worktree): Promise<Git> {
  const location = ['-C', worktree.path, `--git-dir=${worktree.gitDir}`, `--work-tree=${worktree.path}`]
  const config = await readConfig(location)
  return worktree.unverified
    ? gitAt(location, settingsFor(config))
    : filteringGit(location, worktree.parentRoot, config)
}

/** For commands that touch only objects and branches. */
export async function repositoryGit({ commonDir }: Pick<Worktree, 'commonDir'>): Promise<Git> {
  const location = ['-C', commonDir, `--git-dir=${commonDir}`]
  return gitAt(location, settingsFor(await readConfig(location)))
}

/** A merge replaces the parent's scripts as it goes, so only installed filters run. `skipped` names the others. */
export async function mergingGit({ parentRoot, unverified }: Worktree): Promise<{ git: Git; skipped: Set<string> }> {
  const location = ['-C', parentRoot, `--work-tree=${parentRoot}`]
  const config = await readConfig(location)
  const allow = (command: string) => (!unverified && INSTALLED_FILTER.test(command) ? command : undefined)
  const skipped = new Set<string>()
  for (const [key, command] of config) {
    const [, name, step] = FILTER.exec(key) ?? []
    if (name && step !== 'clean' && command && !allow(command)) skipped.add(name)
  }
  return { git: gitAt(location, settingsFor(config, allow)), skipped }
}

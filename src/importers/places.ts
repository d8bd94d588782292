// Where the three plugins kept their state, and how to tell that one of them is still loaded.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expandPath, hostHome } from '../paths.ts'

const PREDECESSOR = /(?:^|[\\/])(dsh-(?:nest|sidecar|conversation-(?:link|bindings)))(?:$|[\\/])/

/** Their package names, among the names or paths of a host's plugins. */
export const predecessorsIn = (plugins: string[]): string[] => [
  ...new Set(plugins.flatMap((plugin) => PREDECESSOR.exec(plugin)?.[1] ?? [])),
]

/** The first that exists is the only one that the plugin read. Ours comes first, for a `stateDir` that was carried over. */
export const linkStateFiles = (stateDir: string): string[] =>
  [stateDir, join(hostHome(), 'conversation-link'), join(hostHome(), 'conversation-bindings')]
    .map((folder) => join(folder, 'state.json'))
    .filter(existsSync)
    .slice(0, 1)

export const nestFiles = (): string[] => [join(hostHome(), 'dsh-nest', 'relations.json')].filter(existsSync)

/** dsh-sidecar ignored DSH_HOME, but people who moved their home took its folder along. */
const sidecarFolders = (part: string) =>
  [...new Set([expandPath('~/.dsh'), hostHome()])].map((home) => join(home, 'sidecar', part))

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false

const inside = (folder: string) =>
  isFolder(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : []

/** Oldest first. */
export const resultFiles = (): string[] =>
  sidecarFolders('results')
    .flatMap(inside)
    .flatMap(inside)
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({ file, at: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((one, other) => one.at - other.at)
    .map(({ file }) => file)

export const worktreeFolders = (): string[] => sidecarFolders('worktrees').flatMap(inside).filter(isFolder)

/** Changes whenever the file does. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats && `${stats.size} ${stats.ctimeMs}`
}

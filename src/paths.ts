// Where the host keeps its data, and where we keep ours.
import { homedir } from 'node:os'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'

/** A path as people write one: relative to `base`, or starting with `~`. */
export const expandPath = (path: string, base = process.cwd()): string =>
  resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  )

/** Whether `path` is the folder `outer` or lies below it. Links are not followed. */
export function isWithin(outer: string, path: string): boolean {
  const steps = relative(outer, path)
  return path !== '' && steps.split(sep)[0] !== '..' && !isAbsolute(steps)
}

export const hostHome = (): string => expandPath(process.env.DSH_HOME?.trim() || '~/.dsh')

/** Outside `stateDir`, so that the locks that protect session logs survive its deletion. */
export const getHostLockDirectory = (): string => join(hostHome(), '.huddle-locks')

export const defaultStateDir = (): string => join(hostHome(), 'huddle')

// Whether two spellings name one path. The host stores a conversation's `cwd` as it was typed.
import { realpathSync } from 'node:fs'
import nativePath from 'node:path'

/** Resolves symbolic links and letter case. A missing path is returned unchanged. */
export function resolveRealPath(path: string): string {
  try {
    return path && realpathSync.native(path)
  } catch {
    return path
  }
}

/** Without disk access. Ignores trailing separators and, on Windows, letter case and the kind of separator. */
export function normalizePath(path: string, platformPath = nativePath): string {
  const resolved = platformPath.resolve(path)
  return platformPath.sep === '\\' ? resolved.toLowerCase() : resolved
}

/** Returns a predicate for the absolute paths that name the same file or directory as `path`. */
export function createPathMatcher(path: string, platformPath = nativePath): (other: string) => boolean {
  if (!platformPath.isAbsolute(path)) return (other) => other === path
  const toBasenameKey = (other: string) => platformPath.basename(other).normalize().toLowerCase()
  const realPath = resolveRealPath(path)
  const expected = normalizePath(realPath, platformPath)
  const basenameKeys = new Set([path, realPath].map(toBasenameKey))
  // Only a path with a matching basename is resolved: an unrelated one may be on a disconnected drive, which blocks.
  return (other) =>
    other === path ||
    (platformPath.isAbsolute(other) &&
      basenameKeys.has(toBasenameKey(other)) &&
      normalizePath(resolveRealPath(other), platformPath) === expected)
}

export const isSamePath = (a: string, b: string): boolean =>
  a === b || createPathMatcher(a)(b) || createPathMatcher(b)(a)

// Compares a name with a refspec pattern, or with a word of which only some parts are known.

import { UNKNOWN } from '../shell/options.ts'

const splitPattern = (pattern: string) => pattern.replaceAll(UNKNOWN, '*').split('*')

/** In `pattern`, `*` and UNKNOWN each stand for any text. Unlike a regex, this cannot backtrack. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const [prefix = '', ...parts] = splitPattern(pattern)
  const suffix = parts.pop()
  if (suffix === undefined) return pattern === name
  if (!name.startsWith(prefix)) return false
  let index = prefix.length
  for (const part of parts) {
    index = name.indexOf(part, index)
    if (index < 0) return false
    index += part.length
  }
  return name.slice(index).endsWith(suffix)
}

/** Whether some name matches both patterns. */
export function hasCommonMatch(first: string, second: string): boolean {
  const [firstParts, secondParts] = [splitPattern(first), splitPattern(second)]
  if (firstParts.length === 1) return matchesWildcard(second, first)
  if (secondParts.length === 1) return matchesWildcard(first, second)
  // The wildcards of each pattern absorb the inner parts of the other, so only the prefixes and suffixes can conflict.
  const [firstPrefix = '', secondPrefix = ''] = [firstParts[0], secondParts[0]]
  const [firstSuffix = '', secondSuffix = ''] = [firstParts.at(-1), secondParts.at(-1)]
  return (
    (firstPrefix.startsWith(secondPrefix) || secondPrefix.startsWith(firstPrefix)) &&
    (firstSuffix.endsWith(secondSuffix) || secondSuffix.endsWith(firstSuffix))
  )
}

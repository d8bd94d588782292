// Extracts the paths that an `apply_patch` call adds, updates, deletes or moves a file to.
const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/s
const LEADING_SPACE = /^\p{White_Space}+/u
const SPACE = /\p{White_Space}/u

export function listPatchPaths(patch: string): string[] {
  const paths = new Set<string>()
  let isInUpdate = false
  for (const line of patch.split('\n')) {
    // The host accepts an indented header, except inside an update, where indentation marks a context line.
    const [, operation, path]: (string | undefined)[] =
      HEADER.exec(isInUpdate ? line : line.replace(LEADING_SPACE, '')) ?? []
    if (!path) continue
    paths.add(trimEnd(path))
    isInUpdate = operation === 'Update File' || operation === 'Move to'
  }
  return [...paths].filter(Boolean)
}

/** The host trims Unicode White_Space, which differs from `String.trimEnd` in U+0085 and U+FEFF. */
function trimEnd(text: string): string {
  let end = text.length
  while (SPACE.test(text.charAt(end - 1))) end--
  return text.slice(0, end)
}

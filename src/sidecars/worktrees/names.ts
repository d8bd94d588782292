// Turns a sidecar's name into one that git and every file system accept.

const MAX_CHARACTERS = 40
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i

export function safeName(name: string): string {
  const dashed = name.normalize('NFKC').replace(/[^\p{L}\p{M}\p{N}_.]+|\.{2,}/gu, '-')
  const safe = [...dashed]
    .slice(0, MAX_CHARACTERS)
    .join('')
    .replace(/^[-.]+|[-.]+$/g, '')
    .replace(/\.(lock)$/i, '-$1')
    .replace(WINDOWS_DEVICE, '$1_')
  return safe || 'work'
}

/** Ignores case, as Windows and macOS do; a branch also cannot be the folder of another. */
export function freeBranch(name: string, branches: string[]): string {
  const taken = branches.map((branch) => `${branch.toLowerCase()}/`)
  const stem = `sidecar${taken.includes('sidecar/') ? '-' : '/'}${safeName(name)}`
  for (let count = 1; ; count++) {
    const branch = count === 1 ? stem : `${stem}-${count}`
    const folder = `${branch.toLowerCase()}/`
    if (!taken.some((other) => other.startsWith(folder))) return branch
  }
}

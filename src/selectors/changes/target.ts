// What a command says that it will change, before that is looked up on disk.

export interface Target {
  /** As written: relative or absolute, perhaps a glob. */
  path: string
  /** `write` changes one file, `rewrite` all below it too; `remove` takes a symlink itself, not where it leads. */
  effect: 'write' | 'rewrite' | 'remove'
  /** What is copied or moved there. If `path` is a folder, these land inside it. */
  sources?: string[]
}

const each =
  (effect: Target['effect']) =>
  (paths: string[]): Target[] =>
    paths.map((path) => ({ path, effect }))

export const written = each('write')
export const rewritten = each('rewrite')
export const removed = each('remove')

export function copied(sources: string[], path: string | undefined): Target[] {
  if (path === undefined) return []
  // `cp -r from/. to` copies what is in the folder.
  const inside = (source: string) => [`${source.slice(0, -1)}*`, `${source}*`]
  return [
    {
      path,
      effect: 'rewrite',
      sources: sources.flatMap((source) => (/(^|\/)\.$/.test(source) ? inside(source) : source)),
    },
  ]
}

export const moved = (sources: string[], path: string | undefined): Target[] =>
  removed(sources).concat(copied(sources, path))

/** The files that a unified diff names. */
export const patched = (diff: string): Target[] =>
  written([...diff.matchAll(/^(?:\+\+\+|---) (?:[ab]\/)?([^\t\n]+)/gm)].map(([, path = '']) => path))

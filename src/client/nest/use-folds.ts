// Which rows are collapsed and which hidden, remembered in the browser.
import { useState } from 'react'

const KEY = 'dsh-huddle:nest'
/** dsh-nest's, in the same format. It is read until we have our own, and never written. */
const INHERITED_KEY = 'dsh-nest:panel'

export type Folds = Record<'collapsed' | 'hidden', ReadonlySet<string>>

function recall(): Folds {
  const idsIn = (list: unknown) => new Set<string>(Array.isArray(list) ? list : [])
  try {
    const { collapsed, hidden } = JSON.parse(localStorage.getItem(KEY) ?? localStorage.getItem(INHERITED_KEY) ?? '{}')
    return { collapsed: idsIn(collapsed), hidden: idsIn(hidden) }
  } catch {
    return { collapsed: new Set(), hidden: new Set() }
  }
}

export function useFolds() {
  const [folds, setFolds] = useState(recall)
  function set(list: keyof Folds, ids: Iterable<string>): void {
    const next = { ...folds, [list]: new Set(ids) }
    setFolds(next)
    try {
      localStorage.setItem(KEY, JSON.stringify({ collapsed: [...next.collapsed], hidden: [...next.hidden] }))
    } catch {} // Storage is off or full: the choice lasts while the panel is open.
  }
  const toggle = (list: keyof Folds, id: string) =>
    set(list, folds[list].has(id) ? [...folds[list]].filter((other) => other !== id) : [...folds[list], id])
  return { ...folds, set, toggle }
}

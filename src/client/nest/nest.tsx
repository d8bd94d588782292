// The Nest tab: search, the tree, and the picker of parents.
import { useMemo, useState } from 'react'
import type { Peer } from '../../api/protocol.ts'
import { Button, Input, Pill } from '../dsh/primitives.tsx'
import { Action } from '../parts/action.tsx'
import { Icon } from '../parts/icon.tsx'
import { nameOf } from '../parts/peer.tsx'
import { Picker } from '../parts/picker.tsx'
import { isPresent } from '../parts/presence.ts'
import { Empty, Loaded } from '../parts/states.tsx'
import { matcherFor } from '../parts/text.ts'
import { shell } from '../shell.ts'
import { t } from '../words/index.ts'
import { type Family, possibleParents, rowsOf } from './tree.ts'
import { TreeView } from './tree-view.tsx'
import { useFamily } from './use-family.ts'
import { useFolds } from './use-folds.ts'

export function Nest() {
  return (
    <>
      <p className="hd-dim">{t('nest.intro')}</p>
      <Loaded live={useFamily()}>
        {(family) =>
          family.peers.size > 0 ? (
            <Editor family={family} />
          ) : (
            <Empty title={t('nest.empty')}>{t('nest.empty.next')}</Empty>
          )
        }
      </Loaded>
    </>
  )
}

function Editor({ family }: { family: Family }) {
  const { collapsed, hidden, set, toggle } = useFolds()
  const [query, setQuery] = useState('')
  const [showHidden, setShowHidden] = useState(false)
  const [adopted, setAdopted] = useState<Peer>()
  const rows = useMemo(
    () => rowsOf(family, { collapsed, hidden, showHidden, matches: matcherFor(query) }),
    [family, collapsed, hidden, showHidden, query],
  )
  const hiddenCount = [...hidden].filter((id) => family.peers.has(id)).length
  const canCollapse = [...family.children.keys()].some((id) => !collapsed.has(id))
  return (
    <>
      <div className="hd-line">
        <Input
          className="hd-grow"
          icon={<Icon name="search" />}
          aria-label={t('search')}
          placeholder={t('search')}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {family.children.size > 0 && (
          <Button size="sm" onClick={() => set('collapsed', canCollapse ? family.children.keys() : [])}>
            {t(canCollapse ? 'nest.collapseAll' : 'nest.expandAll')}
          </Button>
        )}
        {hiddenCount > 0 && (
          <Pill active={showHidden} aria-pressed={showHidden} onClick={() => setShowHidden(!showHidden)}>
            {t('nest.showHidden', { n: hiddenCount })}
          </Pill>
        )}
        <Action icon="refresh" label={t('nest.refresh')} run={() => shell.call('rescan', {})} />
      </div>
      {rows.length > 0 ? (
        <TreeView {...{ family, rows, query, hidden, toggle }} onAddParent={setAdopted} />
      ) : (
        <Empty title={t('noMatch')}>{t(hiddenCount > 0 && !showHidden ? 'nest.noMatch.next' : 'noMatch.next')}</Empty>
      )}
      {adopted && (
        <Picker
          title={t('nest.pick', { name: nameOf(adopted) })}
          hint={t('nest.pick.hint')}
          peers={possibleParents(family, adopted.id).filter(isPresent)}
          onPick={(parent) => shell.call('addParent', { child: adopted.id, parent: parent.id })}
          onClose={() => setAdopted(undefined)}
        />
      )}
    </>
  )
}

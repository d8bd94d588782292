// One conversation's place in the huddle: what it is tied to, and what binds it.
import type { ReactNode } from 'react'
import type { Overview, Peer } from '../../api/protocol.ts'
import { HeldList, useHeld } from '../activity/held.tsx'
import { Action } from '../parts/action.tsx'
import { Dot, nameOf, PeerLink } from '../parts/peer.tsx'
import { RulesOn } from '../rules/rules.tsx'
import { shell } from '../shell.ts'
import { SidecarsOf } from '../sidecars/sidecars.tsx'
import { t } from '../words/index.ts'
import { WatchesOf } from './watches.tsx'

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="hd-part" aria-label={title}>
    <h3>{title}</h3>
    {children}
  </section>
)

function Relation(props: { peer: Peer; as: string; note?: string; undo: string; run(): Promise<unknown> }) {
  return (
    <div>
      <div className="hd-line">
        <Dot peer={props.peer} />
        <PeerLink peer={props.peer} handle />
        <bdi className="hd-grow hd-dim hd-clip hd-right">{props.as}</bdi>
        <Action icon="close" label={props.undo} run={props.run} />
      </div>
      {props.note && <p className="hd-dim hd-note">{props.note}</p>}
    </div>
  )
}

export function Place({ self, links, linkedBy, parents, children, grants }: Overview) {
  const held = useHeld(self.id).value ?? []
  const unlinking = (owner: Peer, peer: Peer) => ({
    undo: t('link.remove', { name: nameOf(owner === self ? peer : owner) }),
    run: () => shell.call('unlink', { owner: owner.id, peer: peer.id }),
  })
  const unnesting = (parent: Peer, child: Peer) => ({
    undo: t('nest.remove', { parent: nameOf(parent), child: nameOf(child) }),
    run: () => shell.call('removeParent', { parent: parent.id, child: child.id }),
  })
  return (
    <>
      {held.length > 0 && (
        <Part title={t('held')}>
          <HeldList held={held} />
        </Part>
      )}
      <Part title={t('links')}>
        {links.map(({ peer, name, note }) => (
          <Relation
            key={peer.id}
            {...{ peer, note, ...unlinking(self, peer) }}
            as={[peer.handle, peer.title].includes(name) ? '' : t('link.called', { name })}
          />
        ))}
        {linkedBy.map((peer) => (
          <Relation key={peer.id} peer={peer} as={t('link.by')} {...unlinking(peer, self)} />
        ))}
        {links.length + linkedBy.length === 0 && <p className="hd-dim">{t('links.none')}</p>}
      </Part>
      <Part title={t('nest')}>
        {parents.map((peer) => (
          <Relation key={peer.id} peer={peer} as={t('nest.parent')} {...unnesting(peer, self)} />
        ))}
        {children.map((peer) => (
          <Relation key={peer.id} peer={peer} as={t('nest.child')} {...unnesting(self, peer)} />
        ))}
        {parents.length + children.length === 0 && <p className="hd-dim">{t('nest.none')}</p>}
      </Part>
      {grants.length > 0 && (
        <Part title={t('grants')}>
          {grants.map(({ sender, bases }) => (
            <Relation
              key={sender.id}
              peer={sender}
              as={bases.map((basis) => t(`grant.${basis}`)).join(' · ')}
              undo={t('grant.revoke', { name: nameOf(sender) })}
              run={() => shell.call('revoke', { sender: sender.id, target: self.id })}
            />
          ))}
        </Part>
      )}
      <Part title={t('rules')}>
        <RulesOn session={self.id} />
      </Part>
      <Part title={t('watches')}>
        <WatchesOf session={self.id} />
      </Part>
      <Part title={t('sidecars')}>
        <SidecarsOf session={self.id} />
      </Part>
    </>
  )
}

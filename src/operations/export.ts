// Everything that the person and their conversations have set up, as plain data that `import` reads back.
import type { Conversation } from '../directory/conversations.ts'
import type { Link } from '../directory/links.ts'
import { EXPORT_HEADER, type Holdings } from '../importers/holdings.ts'
import type { Basis } from '../mail/consent.ts'
import type { Core } from '../mail/core.ts'
import { findRecordedSource } from '../rules/forks.ts'
import { allRules } from '../rules/records.ts'
import { watchesWhere } from '../watches/watches.ts'

/** An import grants both directions, so a pair with a revoked direction is exported without consent. */
const selectMutualGrant = (a: string, b: string, basis: Basis) =>
  `(SELECT count(*) = 2 FROM allowances
    WHERE basis = '${basis}' AND (sender, target) IN (VALUES (${a}, ${b}), (${b}, ${a}))) AS consent`

/** In one transaction, so that its parts agree. */
export const exportAll = ({ store }: Core): Promise<typeof EXPORT_HEADER & Holdings> =>
  store.write(() => {
    const aliases = Map.groupBy(
      store.all<{ handle: string; conversation: string }>('SELECT * FROM aliases'),
      ({ conversation }) => conversation,
    )
    // Those elsewhere introduce themselves again, and matter only where something points at them.
    const conversations = store.all<Conversation>(
      `SELECT * FROM conversations WHERE kind = 'local' OR id IN (
         SELECT owner FROM links UNION SELECT peer FROM links UNION SELECT child FROM nest UNION SELECT parent FROM nest)
       ORDER BY id`,
    )
    const links = store.all<Link & { consent: number }>(
      `SELECT owner, peer, name, note, createdAt, ${selectMutualGrant('owner', 'peer', 'import')} FROM links ORDER BY rowid`,
    )
    const nest = store.all<{ parent: string; child: string; consent: number }>(
      `SELECT parent, child, ${selectMutualGrant('parent', 'child', 'nest')} FROM nest ORDER BY rowid`,
    )
    return {
      ...EXPORT_HEADER,
      handles: conversations.map(({ id, handle, title, kind, spawnedBy }) => ({
        id,
        handle,
        title: title || undefined,
        aliases: aliases.get(id)?.map((alias) => alias.handle),
        kind: kind === 'local' ? undefined : kind,
        spawnedBy: spawnedBy ?? undefined,
        forkedFrom: findRecordedSource(store, id),
      })),
      links: links.map((link) => ({ ...link, consent: link.consent === 1 })),
      nest: nest.map(({ consent, ...edge }) => (consent ? edge : { ...edge, consent: false })),
      rules: allRules(store).map(({ hits: _hits, lastHitAt: _at, lastCall: _call, ...rule }) => rule),
      // A watcher on another machine keeps its own watches.
      watches: watchesWhere(store, "watcher NOT IN (SELECT id FROM conversations WHERE kind = 'remote')"),
    }
  })

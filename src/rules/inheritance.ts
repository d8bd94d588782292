// Which rules bind a conversation: its own, its workspace's, and those that it inherits from its spawners.
import type { Store } from '../store/store.ts'
import { rulesOn } from './records.ts'
import type { CountedRule, Rule } from './rule.ts'

/** At any depth. A fork has the spawners of its source. Links and the nest play no part, as a model can change them. */
const listSpawners = (store: Store, conversationId: string) =>
  store.all<{ id: string; cwd: string }>(
    `WITH RECURSIVE lineage (id, isSpawner) AS (
       SELECT ?, 0
       UNION SELECT spawnedBy, 1 FROM lineage JOIN conversations USING (id) WHERE spawnedBy IS NOT NULL
       UNION SELECT source, 0 FROM lineage JOIN forks USING (id))
     SELECT id, coalesce(cwd, '') AS cwd FROM lineage LEFT JOIN conversations USING (id) WHERE isSpawner`,
    conversationId,
  )

/** Oldest first. `directories` are those that the conversation works in. */
export const listBindingRules = (store: Store, conversationId: string, directories: string[]): CountedRule[] =>
  rulesOn(store, { id: conversationId, directories }, listSpawners(store, conversationId))

/** Whether a rule that binds the conversation belongs to one of its spawners. */
export const isInherited = ({ scope, owner }: Rule, conversationId: string): boolean =>
  scope === 'conversation' && owner !== conversationId

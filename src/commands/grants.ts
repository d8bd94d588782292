// The grants that /huddle lists.
import { labelOf } from '../directory/conversations.ts'
import type { Allowance, Basis } from '../mail/consent.ts'
import { listGrants } from '../operations/grants.ts'
import type { Section } from './huddle.ts'
import { listOf } from './sections.ts'

const BASIS_LABELS: Record<Basis, string> = {
  person: 'allowed by you',
  nest: 'nested',
  import: 'imported link',
  wrote: 'this conversation wrote first',
}

const formatGrant = ({ basis, senderMode, targetMode }: Allowance) =>
  BASIS_LABELS[basis] + (senderMode && targetMode ? ` (${senderMode} → ${targetMode})` : '')

export const formatGrantsSection: Section = (huddle, { self }) =>
  listOf(
    'Allowed senders (/huddle revoke <sender> undoes it)',
    listGrants(huddle, self).map(({ sender, grants }) => `${labelOf(sender)}: ${grants.map(formatGrant).join(', ')}`),
  )

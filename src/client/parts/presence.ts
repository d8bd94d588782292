// Whether the sidebar shows a conversation.
import type { Peer } from '../../api/protocol.ts'

export const isPresent = ({ state }: Peer): boolean => !['archived', 'deleted', 'blank'].includes(state)

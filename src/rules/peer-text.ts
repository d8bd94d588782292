// Whether a turn has taken text that another conversation or a subagent could have written. Every tool and every
// message of ours counts unless it is exempted here, so a new route needs no change to be covered.
import type { Entry, Log } from '../ports/log.ts'
import type { ToolFacts } from '../ports/tool-gate.ts'
import { getRunNoticeId } from '../sidecars/notice.ts'
import { clip } from '../text.ts'
import { isRuleStatement } from './restater.ts'
import { RULE_TOOL } from './rule.ts'

/** Their results hold only handles and states. Their errors can quote titles. */
const ACKNOWLEDGING_TOOLS = new Set([
  'conversation_send',
  'conversation_spawn',
  'conversation_link',
  'conversation_unlink',
])
/** Our CLI with a subcommand. Its output holds answers and transcripts. */
const CLI_INVOCATION = /\bdsh-huddle(?:[@.][\w.-]+)?[\\"']*(?:\s|\\[nt])+[\\"']*[\w-]/

export interface PeerTextContext {
  getToolFacts(tool: string): ToolFacts
  isRelayed(messageId: string): boolean
  /** Rules that another conversation's model wrote bind this one, so rule listings and statements hold its text. */
  hasPeerRules: boolean
}

/** Names the latest source of such text in the log's current turn, for an error message. */
export function findPeerTextSource(log: Log, context: PeerTextContext): string | undefined {
  const results = new Map<string, { failed: boolean }>()
  for (const entry of log.newestFirst()) {
    if (entry.type === 'turn-start') break
    if (entry.type === 'result') results.set(entry.call, entry)
    if (entry.type === 'input' && isPeerInput(entry, context)) return 'a message'
    if (entry.type === 'call' && isPeerCall(entry, results.get(entry.id), context)) return clip(entry.tool, 60)
  }
  return undefined
}

function isPeerInput({ id, from }: Entry & { type: 'input' }, { isRelayed, hasPeerRules }: PeerTextContext): boolean {
  if (from !== 'huddle') return isRelayed(id)
  if (isRuleStatement(id)) return hasPeerRules
  // The notice that a sidecar has ended holds nothing that the sidecar wrote.
  return !id.startsWith(getRunNoticeId(''))
}

function isPeerCall(
  { tool, args, program }: Entry & { type: 'call' },
  result: { failed: boolean } | undefined,
  { getToolFacts, hasPeerRules }: PeerTextContext,
): boolean {
  // A program's calls have entries of their own.
  if (program) return false
  if (tool === RULE_TOOL) return hasPeerRules && result?.failed === false
  if (ACKNOWLEDGING_TOOLS.has(tool)) return result?.failed === true
  const { runs, isLocal } = getToolFacts(tool)
  return !isLocal || (runs && CLI_INVOCATION.test(typeof args === 'string' ? args : JSON.stringify(args)))
}

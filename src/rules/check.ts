// Refuses a rule that cannot work, with the reason.
import { HuddleError } from '../errors.ts'
import type { ToolFacts } from '../ports/tool-gate.ts'
import type { Selector } from '../selectors/index.ts'
import { clip } from '../text.ts'
import { RULE_TOOL, SELECTORS, type Terms } from './rule.ts'

const MAX_BYTES = { tool: 200, reason: 2048, text: 8192 }
const UNFIT = { before: ['matchResult', 'text'], after: ['text'], input: ['command', 'path', 'matchResult'] } as const
const FITS = { command: 'before or after', path: 'before or after', matchResult: 'after', text: 'input' }

type Checked = Terms & { imported?: boolean }

const invalid = (why: string) => new HuddleError('invalid', why)

/** The parsers behind selectors are slow to load, so only a process that meets a rule loads them. */
export const loadSelectors = () => import('../selectors/index.ts')

export async function compile({ match, matchResult, command, path, imported }: Checked): Promise<Selector> {
  const { compileSelector } = await loadSelectors()
  return compileSelector({ match, matchResult, command: command || undefined, path: path || undefined, imported })
}

/** An imported rule is held only to what it takes to enforce it, so that it blocks all that it did. */
export async function checkRule(rule: Checked, facts?: ToolFacts): Promise<void> {
  if (rule.stage === 'input' && !rule.text) throw invalid('An input rule needs text: what to restate.')
  if (rule.stage !== 'input' && rule.tool.toLowerCase() === RULE_TOOL) {
    throw invalid(`No rule can block ${RULE_TOOL}. The user can lock a rule with /huddle rule lock.`)
  }
  if (!rule.imported) {
    checkSizes(rule)
    checkStage(rule)
    if (rule.tool !== '*') checkTool(rule, facts)
  }
  await compile(rule)
}

function checkSizes(rule: Terms): void {
  for (const field of ['tool', 'reason', 'text'] as const) {
    const bytes = Buffer.byteLength(rule[field])
    if (bytes > MAX_BYTES[field])
      throw new HuddleError('limit', `${field} is ${bytes} bytes; the limit is ${MAX_BYTES[field]}. Shorten it.`)
  }
}

function checkStage(rule: Terms): void {
  const unfit = UNFIT[rule.stage].find((field) => rule[field])
  if (unfit) throw invalid(`${unfit} does not fit stage ${rule.stage}. Drop it, or use stage ${FITS[unfit]}.`)
  if (rule.stage === 'input') {
    if (rule.tool !== '*') throw invalid('tool does not fit stage input. Drop it, or use stage before or after.')
  } else if (rule.tool === '*' && !SELECTORS.some((field) => rule[field])) {
    throw invalid(
      'This rule has no selector and no tool, so it would stop every call. Give command, path, match or tool.',
    )
  }
}

function checkTool({ tool, command, path }: Terms, facts?: ToolFacts): void {
  if (!/^[\w.:/-]+$/.test(tool)) {
    throw invalid(`tool "${clip(tool, 60)}" is not one tool's name. Add a rule for each tool, or drop it for all.`)
  }
  if (!facts) return
  if (command && !facts.runs) throw invalid(`${tool} runs no commands, so command would never match. Drop tool.`)
  if (path && !facts.runs && !facts.writes) {
    throw invalid(`path matches changes to files, and ${tool} makes none that can be seen. Drop tool, or use match.`)
  }
}

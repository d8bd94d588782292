// What a rule is, as it is asked for and as it is kept.
import * as z from 'zod'
import { clip } from '../text.ts'

/** No rule applies to this tool, so that a conversation can always see its rules. */
export const RULE_TOOL = 'conversation_rule'

export const SELECTORS = ['command', 'path', 'match', 'matchResult'] as const

const text = z.string().optional()

/** What a model, a command or the page may give. */
export const RULE_FIELDS = {
  stage: z.enum(['before', 'after', 'input']).optional(),
  command: text,
  path: text,
  tool: text,
  match: text,
  matchResult: text,
  text,
  once: z.enum(['turn', 'session']).optional(),
  reason: text,
  notify: z.enum(['self', 'off']).optional(),
  inherit: z.boolean().optional(),
}

export type Draft = z.output<z.ZodObject<typeof RULE_FIELDS>>

/** A draft with its defaults filled in. Texts that it lacks are empty, and `tool` is `*` for any. */
export type Terms = { [Field in keyof Draft]-?: NonNullable<Draft[Field]> }

export interface Owner {
  scope: 'conversation' | 'workspace'
  /** The conversation's id, or the workspace's folder. */
  owner: string
}

/** Plain JSON: all that it takes to put a rule into another store. */
export interface Rule extends Terms, Owner {
  id: string
  /** From dsh-conversation-link: its patterns are also tried against JSON, as they were there. */
  imported: boolean
  addedBy: 'model' | 'person'
  /** Only the person can remove it. */
  locked: boolean
  createdAt: number
}

export interface CountedRule extends Rule {
  /** How many calls it has stopped, or how often it has been stated. */
  hits: number
  lastHitAt: number | null
  /** The last call that it stopped, on one line. */
  lastCall: string | null
}

export function termsOf(draft: Draft): Terms {
  const given = (value = '') => (value.trim() ? value : '')
  return {
    stage: draft.stage ?? 'before',
    tool: draft.tool?.trim() || '*',
    command: given(draft.command),
    path: given(draft.path),
    match: given(draft.match),
    matchResult: given(draft.matchResult),
    text: given(draft.text),
    once: draft.once ?? 'turn',
    reason: given(draft.reason),
    notify: draft.notify ?? 'self',
    inherit: draft.inherit ?? true,
  }
}

/** What a rule applies to, such as `tool bash, command "git push"`. */
export function selectorOf(terms: Terms): string {
  const parts = SELECTORS.filter((field) => terms[field]).map((field) => `${field} "${clip(terms[field], 120)}"`)
  return [...(terms.tool === '*' ? [] : [`tool ${terms.tool}`]), ...parts].join(', ')
}

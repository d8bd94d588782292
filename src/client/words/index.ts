// Everything that the page says, in English and Chinese side by side so that neither can lack a line.
import { shell } from '../shell.ts'
import { ACTIVITY } from './activity.ts'
import { COMMON } from './common.ts'
import { CONVERSATION } from './conversation.ts'
import { NEST } from './nest.ts'
import { RULES } from './rules.ts'
import { SIDECARS } from './sidecars.ts'
import { TOOLS } from './tools.ts'

/** A key that ends in `.one` is the form for `n` = 1. */
export const WORDS = {
  ...COMMON,
  ...CONVERSATION,
  ...TOOLS,
  ...NEST,
  ...ACTIVITY,
  ...RULES,
  ...SIDECARS,
} satisfies Record<string, readonly [english: string, chinese: string]>

const language = (index: 0 | 1) => Object.fromEntries(Object.entries(WORDS).map(([key, both]) => [key, both[index]]))

export const dictionaries = { en: language(0), zh: language(1) }

export const t = (key: keyof typeof WORDS, values?: Record<string, string | number>): string =>
  shell.translate(values?.n === 1 && `${key}.one` in WORDS ? `${key}.one` : key, values)

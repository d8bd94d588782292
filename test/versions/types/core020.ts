// What the adapter expects of 0.2 alone. The controller and the web profile's other services are not published for it.
import type { Context } from '@deepseek-ai/cordis'
import type { Session } from '@deepseek-ai/dsh-session'
import type { Fits, Undeclared } from './shared.ts'

/** Declared by packages that are not published for this line. */
type Elsewhere = 'permission/preset' | 'agent-preset/selected' | 'compaction/end'

export type Checks = [
  Fits<'observeSession', keyof Context['sessionQuery']>,
  Fits<'open', keyof Context['sessionPersistence']>,
  Fits<Undeclared, Elsewhere | 'assistant/chunk' | 'tool/code-dispatch-start' | 'tool/code-dispatch'>,
  // @ts-expect-error: the adapter must not count on it.
  Session['events'],
]

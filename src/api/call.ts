// What every call of the page is made of: a check of its arguments, and the work.
import * as z from 'zod'
import { conversationOf } from '../directory/conversations.ts'
import { HuddleError } from '../errors.ts'
import { newChain } from '../mail/chains.ts'
import type { Caller } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { Adapter } from '../ports/adapter.ts'
import { explainIssues } from '../validation.ts'
import type { Args, CallName, Result } from './protocol.ts'

export interface Handler<Name extends CallName> {
  takes: z.ZodType<Args<Name>>
  run(
    args: Args<Name>,
    huddle: Huddle,
    context: Adapter & { signal: AbortSignal },
  ): Result<Name> | Promise<Result<Name>>
}

export type Handlers<Names extends CallName> = { [Name in Names]: Handler<Name> }

export const id = z.string().min(1).max(2048)
export const cursor = z.int().min(0).optional()

export function checked<Value>(schema: z.ZodType<Value>, given: unknown, hint = ''): Value {
  const parsed = schema.safeParse(given)
  if (parsed.success) return parsed.data
  throw new HuddleError('invalid', `${explainIssues(parsed.error)}. ${hint}`.trim())
}

/** The person, acting from the page on a conversation that need not be open. */
export const personAt = ({ store }: Huddle, session: string): Caller => ({
  self: conversationOf(store, session),
  cause: { chain: newChain(session), hops: 0 },
  sandbox: 'read-only',
  isPerson: true,
})

/** For a call that only acts. */
export const done = (work: Promise<unknown>): Promise<null> => work.then(() => null)

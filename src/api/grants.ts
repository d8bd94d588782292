// The calls behind the page's Allow, Reject and Revoke.
import * as z from 'zod'
import { type Conversation, conversationOf } from '../directory/conversations.ts'
import { rejectHeldMessages, revokeGrants } from '../operations/grants.ts'
import type { Huddle } from '../operations/huddle.ts'
import { allowPair } from '../operations/relate.ts'
import { done, type Handlers, id } from './call.ts'
import type { Args } from './protocol.ts'

type PairOperation = (huddle: Huddle, sender: Conversation, target: Conversation) => Promise<unknown>

const toHandler = (operation: PairOperation) => ({
  takes: z.strictObject({ sender: id, target: id }),
  run: ({ sender, target }: Args<'allow'>, huddle: Huddle) =>
    done(operation(huddle, conversationOf(huddle.store, sender), conversationOf(huddle.store, target))),
})

export const GRANTS: Handlers<'allow' | 'reject' | 'revoke'> = {
  allow: toHandler(allowPair),
  reject: toHandler(rejectHeldMessages),
  revoke: toHandler(revokeGrants),
}

// The page's one endpoint: picks the call, checks its arguments and runs it.

import * as z from 'zod'
import { getChangeSeq } from '../mail/event-order.ts'
import { changesAfter, nextChange } from '../operations/changes.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { Adapter } from '../ports/adapter.ts'
import type { Channel } from '../ports/routes.ts'
import { ACTIVITY } from './activity.ts'
import { checked, cursor, type Handler, type Handlers } from './call.ts'
import { CONVERSATION } from './conversation.ts'
import { GRANTS } from './grants.ts'
import { NEST } from './nest.ts'
import type { CallName } from './protocol.ts'
import { RULES } from './rules.ts'
import { SIDECARS } from './sidecars.ts'
import { WATCHES } from './watches.ts'

const HANDLERS: Handlers<CallName> = {
  changes: {
    takes: z.strictObject({ after: cursor, wait: z.boolean().optional() }),
    async run({ after, wait = true }, huddle, { signal }) {
      if (wait) await nextChange(huddle, after, signal)
      const changed = changesAfter(huddle.store, after)?.map(({ topic, key }) => `${topic}:${key}`)
      return { cursor: getChangeSeq(huddle.store), changed: changed ?? null }
    },
  },
  ...CONVERSATION,
  ...NEST,
  ...ACTIVITY,
  ...GRANTS,
  ...RULES,
  ...WATCHES,
  ...SIDECARS,
}

export const CALL_NAMES = Object.keys(HANDLERS) as CallName[]

const REQUEST = z.strictObject({ call: z.enum(CALL_NAMES), args: z.unknown() })

export const channel =
  (ready: () => Huddle, ports: Adapter): Channel =>
  async (request, signal) => {
    const { call, args } = checked(REQUEST, request, 'If the plugin was updated, reload the page.')
    const { takes, run } = HANDLERS[call] as Handler<CallName>
    const huddle = ready()
    return huddle.track(Promise.resolve(run(checked(takes, args), huddle, { ...ports, signal })))
  }

// The calls behind the watches under a conversation's header.
import * as z from 'zod'
import { removeWatches } from '../operations/watch.ts'
import { EVERYONE, watchesOf } from '../watches/watches.ts'
import { done, type Handlers, id, personAt } from './call.ts'
import { peerWithId } from './views.ts'

export const WATCHES: Handlers<'watches' | 'removeWatch'> = {
  watches: {
    takes: z.strictObject({ session: id }),
    run: ({ session }, { store }) =>
      watchesOf(store, session).map(({ id, target, events, command, path, wake, once }) => ({
        ...{ id, events, wake, once },
        target: target === EVERYONE ? null : peerWithId(store, target),
        selectors: [command, path].flatMap((selector) => selector ?? []),
      })),
  },
  removeWatch: {
    takes: z.strictObject({ session: id, id }),
    run: ({ session, id }, huddle) => done(removeWatches(huddle, personAt(huddle, session), { id })),
  },
}

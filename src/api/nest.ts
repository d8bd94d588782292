// The calls behind the page's Nest.
import * as z from 'zod'
import { nest, unnest } from '../operations/relate.ts'
import { byId, nestAfter } from '../operations/whole-nest.ts'
import { cursor, done, type Handlers, id } from './call.ts'
import { peerOf } from './views.ts'

const relation = z.strictObject({ child: id, parent: id })

export const NEST: Handlers<'nest' | 'rescan' | 'addParent' | 'removeParent'> = {
  nest: {
    takes: z.strictObject({ after: cursor }),
    async run({ after }, huddle) {
      const { conversations, ...update } = await nestAfter(huddle, after)
      return { ...update, peers: conversations.map(peerOf) }
    },
  },
  rescan: { takes: z.strictObject({}), run: (_args, { indexer }) => done(indexer.reconcile()) },
  addParent: {
    takes: relation,
    run: async ({ child, parent }, huddle) => done(nest(huddle, await byId(huddle, parent), await byId(huddle, child))),
  },
  removeParent: {
    takes: relation,
    run: ({ child, parent }, { store }) => done(unnest(store, parent, child)),
  },
}

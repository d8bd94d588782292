// The HTTP routes that dsh-nest documented, for scripts that use them.
import * as z from 'zod'
import { conversationOf } from '../directory/conversations.ts'
import { parentsOf } from '../directory/nest.ts'
import type { Huddle } from '../operations/huddle.ts'
import { nest, setParents, unnest } from '../operations/relate.ts'
import { byId, everyConversation, nestUpdatedAt, parentsByChild } from '../operations/whole-nest.ts'
import type { Bundle, Route } from '../ports/routes.ts'
import { checked, id } from './call.ts'

const CHANGE = z
  .object({
    child: id,
    parents: z.array(id).optional(),
    parent: id.nullable().optional(),
    action: z.enum(['add', 'remove']).optional(),
  })
  .refine(({ parents, parent }) => parents || parent !== undefined, 'Neither parent nor parents is given')

const USAGE = 'Send {child, parents: [...]}, or {child, parent} with an optional action of "add" or "remove".'

export function nestRoutes(ready: () => Huddle, bundle: () => Bundle): Route[] {
  const tracked = (work: (huddle: Huddle) => Promise<object>) => ready().track(work(ready()))
  return [
    {
      path: '/api/dsh-nest/relations',
      get: () => tracked(listing),
      post: (body) =>
        tracked(async (huddle) => {
          await change(huddle, checked(CHANGE, body, USAGE))
          const payload = await listing(huddle)
          return { ok: true, relations: payload.relations, updatedAt: payload.updatedAt, payload }
        }),
    },
    { path: '/api/dsh-nest/client-status', get: async () => bundle() },
  ]
}

async function listing(huddle: Huddle) {
  const conversations = await everyConversation(huddle)
  const relations = parentsByChild(huddle.store)
  const sessions = conversations
    .filter(({ kind, gone }) => kind === 'local' && !gone)
    .sort((one, other) => other.createdAt - one.createdAt)
    .map(({ id, title, createdAt, cwd, status }) => ({
      ...{ id, title: title || null, createdAt, cwd: cwd || null, live: status !== 'inactive' },
      ...{ origin: null, headerParent: null, parents: relations[id] ?? [] },
    }))
  return { sessions, relations, updatedAt: nestUpdatedAt(huddle.store) }
}

/** Removing needs no look-up, so that a relation to a deleted conversation can go. */
async function change(huddle: Huddle, { child, parents, parent, action }: z.output<typeof CHANGE>): Promise<unknown> {
  if (!parents && parent) {
    if (action === 'remove') return unnest(huddle.store, parent, child)
    return nest(huddle, await byId(huddle, parent), await byId(huddle, child))
  }
  const present = parentsOf(huddle.store, child)
  const wanted = []
  for (const one of new Set(parents)) wanted.push(present.find(({ id }) => id === one) ?? (await byId(huddle, one)))
  const isOnlyRemoving = present.length > 0 && wanted.every((one) => present.includes(one))
  return setParents(huddle, isOnlyRemoving ? conversationOf(huddle.store, child) : await byId(huddle, child), wanted)
}

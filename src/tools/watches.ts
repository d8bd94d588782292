// The conversation_watch tool. Every word here is in every model request.
import * as z from 'zod'
import { addWatch, listWatches, removeWatches } from '../operations/watch.ts'
import { WATCH_EVENTS } from '../watches/watches.ts'
import { defineTool } from './tool.ts'

const [text, flag] = [z.string().optional(), z.boolean().optional()]

export const conversationWatch = defineTool({
  name: 'conversation_watch',
  description:
    'Get notices of a linked conversation\'s events (target "*": all linked). events default: done (a turn ends), error. ' +
    'command or path (glob) narrows event tool. Set wake to be woken, then end your turn. once: only the first.',
  parameters: {
    action: z.enum(['add', 'remove', 'list']),
    target: text,
    events: z.array(z.enum(WATCH_EVENTS)).optional(),
    command: text,
    path: text,
    wake: flag,
    once: flag,
    id: text,
  },
  async run({ action, ...args }, { huddle, caller }) {
    if (action === 'list') return { ok: true, watches: listWatches(huddle, caller.self.id) }
    return action === 'add' ? addWatch(huddle, caller, args) : removeWatches(huddle, caller, args)
  },
})

// The conversation_* tools for finding, messaging and creating colleagues. Every word here is in every model request.
import * as z from 'zod'
import { linkTo, unlinkFrom } from '../operations/link.ts'
import { list } from '../operations/list.ts'
import { readConversation } from '../operations/read.ts'
import { SEND_MODES, send } from '../operations/send.ts'
import { spawn } from '../operations/spawn.ts'
import { status } from '../operations/status.ts'
import { MAX_RESULT_BYTES } from './result-limit.ts'
import { defineTool } from './tool.ts'

const text = z.string()

export const conversationList = defineTool({
  name: 'conversation_list',
  description:
    "Find the user's other conversations, your colleagues. query searches all workspaces. " +
    'Any tool takes a nickname, handle or title as target.',
  parameters: { query: text.optional(), scope: z.enum(['workspace', 'all']).optional(), limit: z.number().optional() },
  parallel: true,
  run: (args, { huddle, caller }) => list(huddle, caller, { ...args, maxBytes: MAX_RESULT_BYTES }),
})

export const conversationLink = defineTool({
  name: 'conversation_link',
  description: 'Nickname a conversation (name). Needed only for a watch or another workspace.',
  parameters: { target: text, name: text, note: text.optional() },
  run: (args, { huddle, caller }) => linkTo(huddle, caller, args),
})

export const conversationUnlink = defineTool({
  name: 'conversation_unlink',
  description: 'Remove your link.',
  parameters: { target: text },
  run: (args, { huddle, caller }) => unlinkFrom(huddle, caller, args),
})

export const conversationSend = defineTool({
  name: 'conversation_send',
  description:
    'Tell a conversation something, without waiting. To hand out work set report: its result wakes you, so end your turn. ' +
    'mode: auto (default) or steer joins its running turn, queue waits for the next, inject never wakes it. ' +
    'name: your nickname for it.',
  parameters: {
    target: text,
    message: text,
    report: z.boolean().optional(),
    mode: z.enum(SEND_MODES).optional(),
    name: text.optional(),
  },
  run: (args, { huddle, caller }) => send(huddle, caller, args),
})

export const conversationStatus = defineTool({
  name: 'conversation_status',
  description: "See a conversation's progress. Never poll. recent: how many messages.",
  parameters: { target: text, recent: z.number().optional() },
  parallel: true,
  run: (args, { huddle, caller }) => status(huddle, caller, args),
})

export const conversationRead = defineTool({
  name: 'conversation_read',
  description: 'Read a conversation, or its turn for messageId. offset<0: from the end.',
  parameters: { target: text, messageId: text.optional(), offset: z.number().optional() },
  parallel: true,
  run: (args, { huddle, caller }) => readConversation(huddle, caller, args),
})

export const conversationSpawn = defineTool({
  name: 'conversation_spawn',
  description:
    'Start a lasting colleague conversation, nicknamed name. It sees none of your history. ' +
    'prompt: its first work; the result wakes you, so end your turn.',
  parameters: {
    name: text.optional(),
    prompt: text.optional(),
    title: text.optional(),
    cwd: text.optional(),
    preset: text.optional(),
  },
  run: (args, { huddle, caller }) => spawn(huddle, caller, args),
})

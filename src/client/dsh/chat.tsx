// Draws our messages and tool calls in the host's chat.
import type { FC } from 'react'
import { Card } from '../conversation/card.tsx'
import { type Received, unframe } from '../conversation/framing.ts'
import { TOOL_NAMES } from '../conversation/sentences.ts'
import { ToolRow } from '../conversation/tool-row.tsx'
import { type Block, type Context, fill, textOf } from './context.ts'

const NODE_SLOT = 'conversation.chat.node'
const NODE_KIND = 'huddle-message'

interface Logged {
  content: Block[]
  source?: { form?: string }
}

interface LogEvent {
  type: string
  seq: number
  surfaceOp?: unknown
  data: Logged & { id: string }
}

interface NodeContext {
  key: string
  id: string
  state?: { seq: number; received: Received }
  start?: { location: object }
}

interface ToolProps {
  sessionId: string
  toolName: string
  /** Running, or settled with `content`. On 0.2 a call that is still being written has no `argsRaw`. */
  block: { time: number; argsRaw?: string; call?: { argsRaw: string } | null; content?: Block[]; isError?: boolean }
}

/** The host's own messages between sessions have the same source as ours, so the id decides. */
const receivedIn = (id: string, { content }: Logged) =>
  String(id).startsWith('huddle-') ? unframe(id, textOf(content)) : undefined

export function drawInChat(ctx: Context): void {
  ctx.inject(['conversationEvents'], replaceContextRows)
  ctx.inject(['uiConversation'], addNodes)
  for (const key of TOOL_NAMES) fill(ctx, { name: 'tool.call.toolview', key }, ToolView)
}

/** rc.8 draws every message as a context row. We take that seat, and hand back the rows that are not ours. */
function replaceContextRows(ctx: Context): void {
  type Props = { node: { id: string; data: Logged } }
  function ContextRow(props: Props) {
    const { id, data } = props.node
    const received = receivedIn(id, data)
    // With `messageForm: notice` the person has asked for the host's own row.
    if (received && (received.kind === 'notice' || data.source?.form === 'relay')) return <Card {...received} />
    const seats = ctx.slots.entries(NODE_SLOT).filter(({ options }) => options.key === 'context')
    // Only a later seat, or two plugins that both do this would hand a row back and forth.
    const Next = seats[seats.findIndex(({ component }) => component === ContextRow) + 1]?.component as FC<Props>
    return Next ? <Next {...props} /> : null
  }
  fill(ctx, { name: NODE_SLOT, key: 'context', priority: -7, locale: 'conversation' }, ContextRow)
}

/**
 * On 0.2, each of our messages gets a chat node. `exclusive` removes the host's row for the same event, and `groupTree`
 * keeps the node out of the turn's collapsed steps. 0.2.0 ignores both fields.
 */
function addNodes(ctx: Context): void {
  ctx.uiConversation.events.register({
    kind: NODE_KIND,
    target: 'chat',
    match: ({ type, surfaceOp = 'append', data }: LogEvent) =>
      type === 'user/message' && surfaceOp === 'append' && receivedIn(data.id, data)
        ? { id: data.id, role: 'start', exclusive: true }
        : null,
    start: (_context: unknown, { event }: { event: LogEvent }) => ({
      seq: event.seq,
      received: receivedIn(event.data.id, event.data),
    }),
    update: ({ state }: NodeContext) => state,
    buildViewNode: ({ key, id, state, start }: NodeContext) =>
      state
        ? {
            ...{ key, id, kind: NODE_KIND, target: 'chat', visibility: 'visible', groupTree: 'input' },
            // After the host's own row for the same event, where that remains.
            anchorSeq: state.seq + 0.01,
            location: start?.location ?? { kind: 'unresolved' },
            data: state.received,
          }
        : null,
  })
  fill(ctx, { name: NODE_SLOT, key: NODE_KIND }, ({ node }: { node: { data: Received } }) => <Card {...node.data} />)
}

function ToolView({ sessionId, toolName, block }: ToolProps) {
  const result = block.content && { text: textOf(block.content), failed: block.isError === true }
  const args = block.argsRaw ?? block.call?.argsRaw ?? ''
  return <ToolRow session={sessionId} tool={toolName} startedAt={block.time} args={args} result={result} />
}

// From dsh's log events to our entries, and from our messages to dsh's.
import { MESSAGE_ID_PREFIX, type Outgoing } from '../ports/host.ts'
import type { Ending, Entry, Input } from '../ports/log.ts'
import type { Block, DshEvent, DshMessage, EndReason, Header, Streamed } from './dsh.ts'
import { PROGRAM_TOOL } from './tool-registry.ts'

const PLUGIN = 'dsh-huddle'

export const textOf = (content: readonly Block[], type = 'text'): string =>
  content.flatMap((block) => (block.type === type ? [block.text] : [])).join('\n')

export const isOurs = ({ id }: DshMessage): boolean => id.startsWith(MESSAGE_ID_PREFIX)

export function inputOf(message: DshMessage): Input {
  const from = isOurs(message) ? 'huddle' : message.source.kind === 'user' ? 'person' : 'context'
  return { id: message.id, from, text: textOf(message.content), sourceId: findSourceId(message) }
}

/** The session or background job that one of dsh's own messages comes from. A job's id is only in the text. */
export function findSourceId(message: DshMessage): string | undefined {
  const { kind, plugin, senderSessionId } = message.source
  if (isOurs(message)) return undefined
  if (typeof senderSessionId === 'string') return senderSessionId
  return (plugin ?? kind) === 'tool-jobs' ? /^background job (\S+)/.exec(textOf(message.content))?.[1] : undefined
}

/** dsh's markers, at the end of a shell's output, for a command that the sandbox denied or that could not be run. */
const BLOCKED_COMMAND = /^\[(?:sandbox: file access denied .*|exit code: 12[67])\]$/m
const MAX_MARKER_LENGTH = 1000

function toResultEntry(call: string, content: readonly Block[], failed: boolean): Entry {
  const text = textOf(content)
  return {
    type: 'result',
    call,
    text,
    failed,
    ...(BLOCKED_COMMAND.test(text.slice(-MAX_MARKER_LENGTH)) && { blocked: true }),
  }
}

/** These three sources, with exactly these keys, are the only ones that survive the host's upgrades of its log format. */
export function toDsh({ id, text, relayedFrom, summary }: Outgoing, header: Header): DshMessage {
  const notice = header.version >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = relayedFrom
    ? { kind: 'agent-message', form: 'relay', senderSessionId: relayedFrom }
    : { ...notice, form: 'notice', summary }
  return { id, role: 'user', content: [{ type: 'text', text }], source }
}

function endingOf({ kind, error, reason }: EndReason): Ending {
  if (kind === 'completed') return { kind }
  if (kind === 'aborted' && reason?.kind === 'user') return { kind: 'stopped', cause: 'The user stopped its turn.' }
  const causes: Record<string, string> = {
    error: `Its turn failed: ${error?.message}`,
    'max-tokens': 'Its model ran out of output tokens.',
    interrupted: 'Its turn was interrupted: the dsh process ended.',
    aborted: reason?.kind === 'disposed' ? 'Its turn was interrupted: dsh shut down.' : 'Its turn was cancelled.',
    blocked: 'The host refused to run its turn.',
  }
  return { kind: 'failed', cause: causes[kind] ?? `Its turn ended early (${kind}).` }
}

/** Why the model stopped writing ends its stream: inside its message on 0.2, and the event before it on rc.8. */
function ranOutOfTokens(stream: readonly Streamed[] | undefined, previous: DshEvent | undefined): boolean {
  const last = previous?.type === 'assistant/chunk' ? previous.data : stream?.at(-1)
  return last?.chunk?.reason?.kind === 'max-tokens'
}

export function entryOf({ type, data }: DshEvent, previous?: DshEvent): Entry | undefined {
  switch (type) {
    case 'turn/start':
      return { type: 'turn-start', turn: data.turn }
    case 'step/start':
      return { type: 'step', turn: data.turn, step: data.step }
    case 'user/message':
      return { type: 'input', ...inputOf(data) }
    case 'assistant/message': {
      const { content } = data.message
      const tools = content.flatMap((block) => (block.type === 'tool-call' ? [block.name ?? ''] : []))
      return {
        type: 'output',
        text: textOf(content),
        thinking: textOf(content, 'reasoning'),
        tools: tools.filter((tool) => tool !== PROGRAM_TOOL),
        closing: tools.length === 0 && !data.interrupted && !ranOutOfTokens(data.stream, previous),
      }
    }
    case 'tool/call':
      return {
        type: 'call',
        id: data.callId,
        tool: data.name,
        args: data.arguments,
        nested: false,
        program: data.name === PROGRAM_TOOL,
      }
    case 'tool/code-dispatch-start':
    case 'tool/ptc-dispatch-start':
      return { type: 'call', id: data.subCallId, tool: data.name, args: data.arguments, nested: true, program: false }
    case 'tool/result': {
      // On 0.2 the result is the message itself; before that it is the message's one block.
      const result = data.message.role === 'tool' ? data.message : data.message.content[0]
      return toResultEntry(data.message.source.callId ?? '', result?.content ?? [], result?.isError === true)
    }
    case 'tool/code-dispatch':
    case 'tool/ptc-dispatch':
      return toResultEntry(data.subCallId, data.content, data.isError)
    case 'approval/asked':
    case 'approval/decided':
      return { type: 'approval', waiting: type === 'approval/asked' }
    case 'turn/end':
      return { type: 'turn-end', ending: endingOf(data.reason) }
    case 'session/title':
      return { type: 'title', title: data.title }
    case 'sandbox/mode':
    case 'permission/preset':
    case 'agent-preset/selected':
      return { type: 'permissions' }
    case 'compaction/end':
      return data.error ? undefined : { type: 'compacted' }
    default:
      return undefined
  }
}

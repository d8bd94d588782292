// dsh 0.2 and later speak the Messages API. This converts it from and to the chat completions of the scripted model.

export function toChatBody({ messages, tools, ...rest }) {
  const toChatMessages = ({ role, content }) => {
    if (role !== 'user' || typeof content === 'string') return [{ role, content }]
    return content.map((block) =>
      block.type === 'tool_result' ? { role: 'tool', content: block.content } : { role, content: [block] },
    )
  }
  return { ...rest, messages: messages.flatMap(toChatMessages), tools: tools?.map((tool) => ({ function: tool })) }
}

const STOP_REASONS = { stop: 'end_turn', tool_calls: 'tool_use', length: 'max_tokens' }

/** Returns a function that writes one chat completion chunk as Messages events. */
export function createMessagesWriter(response) {
  const write = (type, fields) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  let index = -1
  const startBlock = (content_block) => {
    if (index >= 0) write('content_block_stop', { index })
    write('content_block_start', { index: ++index, content_block })
  }
  const usage = { input_tokens: 10, output_tokens: 0 }
  write('message_start', { message: { id: 'scripted', type: 'message', role: 'assistant', content: [], usage } })

  return ({ delta, finish_reason }) => {
    if (delta?.content) {
      if (index < 0) startBlock({ type: 'text', text: '' })
      write('content_block_delta', { index, delta: { type: 'text_delta', text: delta.content } })
    }
    for (const { id, function: call } of delta?.tool_calls ?? []) {
      startBlock({ type: 'tool_use', id, name: call.name, input: {} })
      write('content_block_delta', { index, delta: { type: 'input_json_delta', partial_json: call.arguments } })
    }
    if (!finish_reason) return
    if (index >= 0) write('content_block_stop', { index })
    write('message_delta', { delta: { stop_reason: STOP_REASONS[finish_reason] }, usage: { output_tokens: 1 } })
    write('message_stop')
  }
}

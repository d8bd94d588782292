// What the scripted model does when no hook answers: it obeys whole lines of the newest user messages.
//
//   SAY some text      answer with that text
//   CALL tool {"a":1}  call a tool; several such lines make one step
//   SLEEP 500          wait that many milliseconds first
//   FAIL 400           refuse with that HTTP status (the host does not retry a 400)
//   STALL some text    stream that text, then hang until the host gives up
//   BREAK some text    stream that text, then fail
//
// With no such line it says "RESULT <tool output>" after a tool call, and otherwise "ok".

export interface Reply {
  text?: string
  /** `args` as a string is sent untouched. */
  calls?: { name: string; args?: unknown }[]
  /** Wait before the first byte. */
  delayMs?: number
  /** An HTTP error in place of a stream. */
  status?: number
  /** How many deltas carry `text`. */
  chunks?: number
  /** The finish reason, such as 'length' for running out of tokens. */
  finish?: string
  /** After `text`, hang until this settles (`true`: until the host leaves). */
  stall?: true | Promise<unknown>
  /** After `text` and `stall`, fail: 'garble' sends a broken event, 'drop' cuts the connection. */
  fail?: 'garble' | 'drop'
}

export function obey(request): Reply {
  const calls = []
  const reply: Reply = { calls }
  for (const line of request.userTexts.flatMap((text) => text.split('\n'))) {
    const [, verb, rest] = /^([A-Z]+) (.+)$/s.exec(line) ?? []
    if (verb === 'SAY') reply.text = rest
    else if (verb === 'SLEEP') reply.delayMs = Number(rest)
    else if (verb === 'FAIL') reply.status = Number(rest)
    else if (verb === 'STALL') Object.assign(reply, { text: rest, stall: true })
    else if (verb === 'BREAK') Object.assign(reply, { text: rest, fail: 'garble' })
    else if (verb === 'CALL') {
      const [, name, args] = /^(\S+)\s*(.*)$/s.exec(rest)
      calls.push({ name, args: args || '{}' })
    }
  }
  if (reply.text === undefined && calls.length === 0) {
    reply.text = request.toolResults.length > 0 ? `RESULT ${request.toolResults.join('\n')}` : 'ok'
  }
  return reply
}

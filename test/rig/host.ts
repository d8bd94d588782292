// A running host, used as a person uses its page.
import { mkdirSync } from 'node:fs'
import { textOf } from './content.ts'
import { HostProcess } from './process.ts'
import { until } from './until.ts'

const RUNNING_POLL_MS = 300

export class Host extends HostProcess {
  // Who is running comes from an event stream, as the listing takes a second at 2,000 sessions.
  #running
  #caughtUp

  async start() {
    await super.start()
    const running = new Map()
    this.#running = running
    this.#caughtUp = undefined
    await this.subscribe('host', ({ payload }) => {
      if (payload.type === 'host/session-status') running.set(payload.sessionId, payload.running)
      if (payload.type === 'host/session-removed') running.set(payload.sessionId, false)
    })
    return this
  }

  /** A session in the workspace for `cwd`. It is blank until its first turn. */
  async createSession(cwd = this.work, title?, { preset } = {}) {
    mkdirSync(cwd, { recursive: true })
    const { workspace } = await this.rpc('workspace.create', { path: cwd })
    const { sessionId } = await this.rpc('session.create', { workspaceId: workspace.workspaceId, agentPreset: preset })
    if (title !== undefined) await this.rename(sessionId, title)
    return sessionId
  }

  /** The id of a new conversation that the sidebar shows. It has had one turn, and so one model request. */
  async conversation(title, { cwd, preset, permission } = {}) {
    const sessionId = await this.createSession(cwd, title, { preset })
    if (permission) {
      const { kind, text } = await this.command(sessionId, `/permission ${permission}`)
      if (kind !== 'success') throw new Error(text)
    }
    await this.prompt(sessionId, 'Hello')
    return sessionId
  }

  rename(sessionId, title) {
    return this.rpc('session.rename', { sessionId, title })
  }

  archive(sessionId) {
    return this.rpc('workspace.archiveSession', { sessionId })
  }

  /** Presses Stop. */
  cancel(sessionId) {
    return this.rpc('session.cancel', { sessionId })
  }

  /** The host's rows, with `title` and `archived` added. */
  async list() {
    const [sessions, workspaces] = await Promise.all([this.rpc('session.list'), this.rpc('workspace.list')])
    return sessions.items.map((row) => ({
      ...row,
      title: row.projections?.values.title ?? null,
      archived: workspaces.archivedSessionIds.includes(row.sessionId),
    }))
  }

  /** Types a prompt and returns at once. `mode` is 'queue' or 'steer'. */
  send(sessionId, text, mode = 'queue') {
    return this.rpc('session.prompt', { sessionId, mode, content: [{ type: 'text', text }] })
  }

  /** Types a prompt and waits for the turn that takes it. `reason.kind` is 'unlogged' if the host logs no end. */
  async prompt(sessionId, text, { mode, timeoutMs } = {}) {
    const after = (await this.history(sessionId, { maxMessages: 1 })).at(-1)?.seq ?? -1
    await this.send(sessionId, text, mode)
    const what = `the end of the turn for ${JSON.stringify(text.slice(0, 200))}`
    let readAt = Date.now()
    const findEndedTurn = () => {
      // Reading the log is most of a host's work in a test, and the turn is unlikely to be over while the session runs.
      if (this.#running.get(sessionId) && Date.now() - readAt < RUNNING_POLL_MS) return undefined
      readAt = Date.now()
      return this.#endedTurn(sessionId, after, text)
    }
    const events = await until(findEndedTurn, { timeoutMs, what })
    const answers = events.filter(({ type }) => type === 'assistant/message')
    return {
      text: answers.map(({ data }) => textOf(data.message.content)).findLast(Boolean) ?? '',
      reason: events.find(({ type }) => type === 'turn/end')?.data.reason ?? { kind: 'unlogged' },
      events,
    }
  }

  async #endedTurn(sessionId, after, text) {
    const tail = await this.history(sessionId, { after })
    const from = tail.findIndex(
      ({ type, data }) => type === 'user/message' && data.source.kind === 'user' && textOf(data.content) === text,
    )
    if (from < 0) return
    const turn = tail.slice(from)
    const edge = turn.findIndex(({ type }) => type === 'turn/end' || type === 'turn/start')
    if (edge >= 0) return turn.slice(0, turn[edge].type === 'turn/end' ? edge + 1 : edge)
    // A turn stopped before the model's first byte logs no end. The stream may lag, so the listing confirms it.
    if (this.#running.get(sessionId) || turn.findLast(({ type }) => type.startsWith('step/'))?.type !== 'step/end')
      return
    if ((await this.list()).some((row) => row.sessionId === sessionId && row.running)) return
    return (await this.history(sessionId, { after })).length === tail.length && turn
  }

  /** Has the session's model call one tool, and returns its { text, isError, meta, json }. */
  async callTool(sessionId, name, args = {}, options?) {
    const { events, reason } = await this.prompt(sessionId, `CALL ${name} ${JSON.stringify(args)}`, options)
    const callId = events.find(({ type, data }) => type === 'tool/call' && data.name === name)?.data.callId
    const result = events.find(({ type, data }) => type === 'tool/result' && data.message.source.callId === callId)
    if (!result) throw new Error(`${name} gave no result. The turn ended with ${JSON.stringify(reason)}`)
    const [block] = result.data.message.content
    const text = textOf(block.content)
    return { text, isError: block.isError === true, meta: result.data.meta, json: jsonIn(text) }
  }

  /** Runs a slash command and returns its { kind: 'success' | 'error', text }. */
  async command(sessionId, line) {
    const outcome = await this.rpc('commands/execute', { args: { agentId: sessionId, line, images: [] } })
    if (!outcome) throw new Error(`unknown command: ${line}`)
    return outcome.result
  }

  /** The log, oldest first: whole, past the seq `after`, or its last `maxMessages`. It wakes nobody. */
  async history(sessionId, { after = -1, maxMessages } = {}) {
    const events = []
    const pageSize = maxMessages ?? (after < 0 ? 500 : 20)
    for (;;) {
      const page = await this.rpc('session.history', { sessionId, beforeSeq: events[0]?.seq, maxMessages: pageSize })
      events.unshift(...page.events.map(({ event }) => event))
      if (maxMessages || !page.hasMore || events[0].seq <= after + 1) return events.filter(({ seq }) => seq > after)
    }
  }

  /** Waits until the session, or with none named every session, has been idle for `quietMs`. */
  async waitIdle(sessionId?, { quietMs = 100, timeoutMs } = {}) {
    const running = this.#running
    // One listing per boot finds the turns that began before the stream was open.
    this.#caughtUp ??= this.list().then((rows) => {
      for (const row of rows) if (row.running && !running.has(row.sessionId)) running.set(row.sessionId, true)
    })
    await this.#caughtUp
    let since = Date.now()
    const isBusy = () => (sessionId ? running.get(sessionId) : [...running.values()].includes(true))
    const isQuiet = async () => {
      // The round trip shows that the host is responsive, and not merely late with its events.
      const asked = Date.now()
      if (!isBusy() && asked - since >= quietMs) await this.rpc('workspace.list')
      if (isBusy()) since = Date.now()
      return asked - since >= quietMs && !isBusy()
    }
    await until(isQuiet, { timeoutMs, what: `${sessionId ?? 'every session'} to be idle` })
  }

  /** Attaches like a browser tab: { frames, approve(frame, outcome), close() }. */
  async watch() {
    const frames = []
    const socket = await this.subscribe('mux', (frame) => frames.push(frame))
    const approve = ({ rpcId, payload: { sessionId, approvalId } }, outcome = 'allowed-once') => {
      const result = { ok: true, value: { sessionId, approvalId, outcome } }
      return this.post('/api/respond', { type: 'client-response', rpcId, result })
    }
    return { frames, approve, close: () => socket.close() }
  }
}

function jsonIn(text) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

// STAND-IN for the 0.2 agent loop. It logs and announces through the real core, but when it does so proves nothing.
import { randomUUID } from 'node:crypto'
import { agentEvents, assembleContextFor } from '@deepseek-ai/dsh-agent'
import { createAssistantMessage, createToolResultMessage } from '@deepseek-ai/dsh-llm'
import { createScope } from '@deepseek-ai/dsh-scope'
import { textOf } from '../../../rig/content.ts'
import { assertSameSelection, createAgentModel, DEFAULT_EFFORT } from './model.ts'

const SHOWN = { surfaceOp: 'append' }

export class Agent {
  status = 'idle'
  /** As on 0.2, input waits, with the agent idle, until every listener of `agent/created` has returned. */
  isPublished = false
  isClosed = false
  working = Promise.resolve()
  inbox = {
    nextTurn: [],
    nextStep: [],
    remove: (id) => {
      const lane = [this.inbox.nextTurn, this.inbox.nextStep].find((messages) => messages.some((m) => m.id === id))
      const [message] =
        lane?.splice(
          lane.findIndex((m) => m.id === id),
          1,
        ) ?? []
      if (message) this.events.emit('agent/inbox/discarded', { message })
      return message !== undefined
    },
  }

  constructor(ctx, session, options, { model, release }) {
    Object.assign(this, { id: session.id, session, options, release, scriptedModel: model, host: ctx })
    if (release.hasAgentModel) this.model = createAgentModel(session, options)
    this.events = agentEvents(ctx, this)
    this.scope = createScope(ctx, this)
    this.ctx = this.scope.ctx
  }

  followup(message) {
    this.take('nextTurn', message)
  }

  steer(message) {
    this.take('nextStep', message)
  }

  inject(message) {
    this.take('nextStep', message, { wakes: false })
  }

  cancel(cause) {
    this.abort?.abort(cause)
  }

  whenIdle() {
    return this.working
  }

  take(lane, message, { wakes = true } = {}) {
    if (this.isClosed) throw Object.assign(new Error('The agent is closed'), { code: 'AGENT_CLOSED' })
    this.inbox[lane].push(message)
    this.events.emit('agent/inbox/inserted', { message })
    if (wakes) this.wake()
  }

  wake() {
    if (this.isPublished && this.status === 'idle') this.working = this.work()
  }

  async work() {
    const become = (status) => {
      this.status = status
      this.events.emit('agent/status', { status })
    }
    const hasInput = () => this.inbox.nextTurn.length + this.inbox.nextStep.length > 0
    if (!hasInput()) return
    become('running')
    while (hasInput() && (await this.turn()).kind === 'completed');
    become('idle')
  }

  async turn() {
    const turn = this.session.snapshotEvents().filter(({ type }) => type === 'turn/start').length + 1
    this.abort = new AbortController()
    const { signal } = this.abort
    this.session.append('turn/start', { turn })
    const reason = await this.steps(turn, signal).catch((error) => {
      if (this.release.returnsClaimedInput) this.inbox.nextTurn.unshift(...this.claimed)
      return signal.aborted
        ? { kind: 'aborted', reason: { kind: signal.reason.kind } }
        : { kind: 'error', error: { code: 'UNKNOWN', message: error.message } }
    })
    this.session.append('turn/end', { turn, reason })
    return reason
  }

  async steps(turn, signal) {
    let toolResults = []
    for (let step = 1; step === 1 || toolResults.length + this.inbox.nextStep.length > 0; step++) {
      const at = { turn, step }
      const messages = [...this.inbox.nextStep.splice(0), ...this.inbox.nextTurn.splice(0, step === 1 ? 1 : 0)]
      this.claimed = messages
      const selection = this.model?.current()
      await this.host.systemPrompt.assemble(assembleContextFor(this, signal))
      const enter = async () => ({ kind: 'enter', messages })
      const decision = await this.events.waterfall('agent/pre-step', { ...at, messages, signal }, enter)
      signal.throwIfAborted()
      this.claimed = []
      if (decision.kind === 'reject') return { kind: 'blocked' }
      if (decision.messages.length + toolResults.length === 0) break
      this.session.append('step/start', at)
      for (const message of decision.messages) this.session.append('user/message', message, SHOWN)
      const userTexts = decision.messages.map(({ content }) => textOf(content))
      try {
        const calls = await this.request(at, signal, selection, { userTexts, toolResults })
        toolResults = []
        for (const call of calls) toolResults.push(await this.run(at, signal, call))
        signal.throwIfAborted()
      } finally {
        this.session.append('step/end', at)
      }
    }
    return { kind: 'completed' }
  }

  /** Tries again after a 429, as the host does. Returns the reply's tool calls. */
  async request(at, signal, selection, seen) {
    const proposed = await this.events.waterfall(
      'agent/request',
      { ...at, signal },
      async () => selection ?? this.options,
    )
    if (selection) assertSameSelection(proposed, selection)
    const config = { ...proposed, reasoningEffort: proposed.reasoningEffort ?? DEFAULT_EFFORT }
    const defaults = proposed.reasoningEffort ? {} : { adapterDefaults: { reasoningEffort: true } }
    this.session.append('request/header', { header: { config, ...defaults }, reason: 'change' })
    const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
    const toolNames = this.host.tools.schemas(this).map(({ name }) => name)
    const reply = await Promise.race([
      this.scriptedModel.reply({ sessionId: this.id, config, toolNames, ...seen }),
      stopped,
    ])
    if (reply.status === 429) return this.request(at, signal, selection, seen)
    if (reply.status) throw new Error('scripted failure')
    const calls = (reply.calls ?? []).map(({ name, args }) => ({ id: randomUUID(), name, arguments: args }))
    const content = [
      ...(reply.text ? [{ type: 'text', text: reply.text }] : []),
      ...calls.map((call) => ({ type: 'tool-call', ...call })),
    ]
    const message = createAssistantMessage({ content, source: { provider: config.provider, model: config.model } })
    const reason = { kind: reply.finish === 'length' ? 'max-tokens' : 'stop' }
    const stream = [{ type: 'chunk', time: Date.now(), chunk: { type: 'finish', reason } }]
    this.session.append('assistant/message', { ...at, message, stream }, SHOWN)
    return calls
  }

  async run(at, signal, { id: callId, name, arguments: raw }) {
    const { seq } = this.session.append('tool/call', { ...at, callId, name, arguments: raw })
    const call = { callId, name, arguments: JSON.parse(raw), agent: this, signal }
    const { content, isError } = await this.host.tools.execute(call)
    const message = createToolResultMessage({ callId, content, isError })
    this.session.append('tool/result', { ...at, message }, { ...SHOWN, sourceEventSeqs: [seq] })
    return textOf(content)
  }
}

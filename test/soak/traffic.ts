// Has conversations send each other numbered messages through the real tool, in whichever host holds them.
import { until } from '../rig/index.ts'

const BATCH = 20
const SENDERS = 3
const MODES = ['auto', 'auto', 'steer', 'queue', 'inject']

export class Traffic {
  /** Messages whose receipts a model has seen. A kill can hide some, so the logs may hold more. */
  sent = 0
  #written = 0
  #batches = 0
  /** Sessions whose batch has no receipts yet. */
  #sending = new Set()

  constructor(model, hosts, sessions) {
    Object.assign(this, { hosts, sessions })
    model.use((request) => {
      // The rig keeps every request, and needs only each session's latest.
      const earlier = model.requests.findIndex(({ sessionId }) => sessionId === request.sessionId)
      if (model.requests[earlier] !== request) model.requests.splice(earlier, 1)
      if (request.userTexts.includes('Send a batch.')) return { calls: this.#batchFrom(request.sessionId) }
      if (request.toolResults.length > 0 && this.#sending.delete(request.sessionId))
        this.sent += request.toolResults.filter((text) => text.includes('"messageId"')).length
      // Long enough for mail to pile up behind the turn, where a kill can strand it.
      return { text: 'ok', delayMs: 300 }
    })
  }

  /** Each batch goes to two others, so that there are streams whose order can be told. */
  #batchFrom(sender) {
    const others = this.sessions.filter((id) => id !== sender)
    const first = ++this.#batches * 7
    return Array.from({ length: BATCH }, (_, at) => {
      const [target, mode] = [others[(first + (at % 2)) % others.length], MODES[at % MODES.length]]
      return { name: 'conversation_send', args: { target, mode, message: `soak ${sender} ${mode} ${++this.#written}` } }
    })
  }

  /** Types a prompt in the host that will have it, and returns that host. */
  prompt(session, text) {
    const tryEach = async () => {
      const first = this.sessions.indexOf(session) % 2
      for (const host of [this.hosts[first], this.hosts[1 - first]]) {
        if (
          await host.send(session, text).then(
            () => true,
            () => false,
          )
        )
          return host
      }
    }
    return until(tryEach, { timeoutMs: 300_000, everyMs: 200, what: `a host to open ${session}` })
  }

  async runWhile(goesOn) {
    let next = 0
    const sender = async () => {
      while (goesOn()) {
        const session = this.sessions[next++ % this.sessions.length]
        if (this.#sending.has(session)) continue
        this.#sending.add(session)
        const host = await this.prompt(session, 'Send a batch.')
        const { pid } = host
        await until(() => !this.#sending.has(session) || !pid || host.pid !== pid, { timeoutMs: 300_000 })
        this.#sending.delete(session)
      }
    }
    await Promise.all(Array.from({ length: SENDERS }, sender))
  }
}

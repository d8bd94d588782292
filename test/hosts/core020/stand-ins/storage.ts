// STAND-IN for the 0.2 storage backend: logs in memory, one writer each, and format 4's rule for sources.
import { KNOWN_SESSION_EVENT_TYPES } from '@deepseek-ai/dsh-session'
import {
  SessionAlreadyOwnedError,
  SessionPersistence,
  SessionPersistenceNotFoundError,
} from '@deepseek-ai/dsh-session-persistence'

export class Storage extends SessionPersistence {
  /** `disk.logs` outlives a restart. `disk.refused` gathers what a real backend would refuse. */
  constructor(ctx, disk) {
    super(ctx)
    this.disk = disk
    ctx.on('session/event', ({ id }, event) => {
      const isRetired = event.type === 'user/message' && event.data.source.kind === 'plugin'
      if (isRetired || !KNOWN_SESSION_EVENT_TYPES.has(event.type)) disk.refused.push(event)
      disk.logs.get(id).events[event.seq] = event
    })
  }

  async create(header) {
    this.disk.logs.set(header.id, { header, events: [], isOwned: false })
    return this.open(header.id, 'write')
  }

  async open(id, access) {
    const log = this.disk.logs.get(id)
    if (!log) throw new SessionPersistenceNotFoundError(id)
    if (access === 'read') this.disk.reads.push(id)
    if (access === 'write' && log.isOwned) throw new SessionAlreadyOwnedError(id)
    log.isOwned ||= access === 'write'
    return {
      header: log.header,
      inheritedEventCount: Math.max(
        log.events.findLastIndex(({ type, data }) => type === 'session/end-seed' && data.inherited),
        0,
      ),
      read: async () => ({ eventState: 'detached', events: structuredClone(log.events) }),
      append: async (events) => void Object.assign(log.events, Object.fromEntries(events.map((e) => [e.seq, e]))),
      async close() {
        if (access === 'write') log.isOwned = false
      },
    }
  }

  async stat(id) {
    const log = this.disk.logs.get(id)
    return log && { header: log.header, revision: String(log.events.length) }
  }

  list() {
    this.disk.listings++
    return Promise.all([...this.disk.logs.keys()].map((id) => this.stat(id)))
  }

  async flush() {}
}

// What the tests on the real host share: one host per file, and ways to read what a conversation was told.
import { randomUUID } from 'node:crypto'
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { gate, launch, textOf, until } from '../rig/index.ts'

/** A directive that has the scripted model call a tool. */
export const call = (tool, args = {}) => `CALL ${tool} ${JSON.stringify(args)}`

/** Helpers bound to a rig. `host` may be replaced by another host of the same rig. */
export function using(rig, host = rig.host) {
  const { model } = rig
  const helpers = {
    rig,
    host,
    model,

    /** Conversations with these titles in a workspace of their own, so that tests cannot see each other's. */
    async team(...members) {
      const cwd = join(rig.work, randomUUID().slice(0, 8))
      const ids = []
      for (const member of members) {
        const { title, ...options } = typeof member === 'string' ? { title: member } : member
        ids.push(await host.conversation(title, { cwd, ...options }))
      }
      return ids
    },

    /** The JSON result of a call that must succeed. */
    async tool(session, name, args = {}) {
      const { isError, text, json } = await host.callTool(session, name, args)
      expect(isError, text).toBe(false)
      return json ?? text
    },

    /** The text of a call that must fail. */
    async refusal(session, name, args = {}) {
      const { isError, text } = await host.callTool(session, name, args)
      expect(isError, text).toBe(true)
      return text
    },

    /** The text of a command that must succeed. */
    async command(session, line) {
      const { kind, text } = await host.command(session, line)
      expect(kind, text).toBe('success')
      return text
    },

    /** Our messages in the host's log of a session: { id, text, source }. */
    async received(session, containing = '') {
      return (await host.history(session))
        .filter(({ type, data }) => type === 'user/message' && data.id.startsWith('huddle-'))
        .map(({ data }) => ({ id: data.id, text: textOf(data.content), source: data.source }))
        .filter(({ text }) => text.includes(containing))
    },

    /** Waits for a message with this text, and then for quiet. Returns every such message. */
    async arrival(session, containing) {
      await until(async () => (await helpers.received(session, containing)).length > 0, {
        what: `"${containing}" to arrive`,
      })
      await host.waitIdle(session)
      return helpers.received(session, containing)
    },

    turnsOf: async (session) => (await host.history(session)).filter(({ type }) => type === 'turn/start').length,

    /** Starts a turn that stays in its model request until `finish(reply)`. */
    async occupy(session) {
      const marker = `busy ${randomUUID()}`
      const [begun, finished] = [gate(), Promise.withResolvers()]
      const remove = model.use((request) => {
        if (!request.userTexts.includes(marker)) return undefined
        remove()
        begun.open()
        return finished.promise
      })
      await host.send(session, marker)
      await begun
      return { finish: (reply = 'done') => finished.resolve(reply) }
    },

    /** Saves the plugin's row as the person would, until `isApplied`: rc.8 can miss a save, and 0.4 waits for saves to stop. */
    reconfigure(row, isApplied) {
      let savedAt = 0
      const save = () => {
        savedAt = Date.now()
        writeFileSync(join(rig.home, 'next.yml'), JSON.stringify([{ id: 'huddle', ...row }]))
        renameSync(join(rig.home, 'next.yml'), join(rig.home, 'profiles/web/cordis.patch.yml'))
      }
      save()
      return until(async () => (await isApplied()) || (Date.now() - savedAt > 4000 && save()), {
        what: `${JSON.stringify(row)} to apply`,
      })
    },

    isLoaded: (session) =>
      host.command(session, '/huddle').then(
        ({ kind }) => kind === 'success',
        () => false,
      ),

    /** Rows of our store, read as another process would. */
    rows(sql, ...values) {
      const db = new DatabaseSync(join(rig.home, 'huddle', 'huddle.db'), { readOnly: true, timeout: 5000 })
      try {
        return db.prepare(sql).all(...values)
      } finally {
        db.close()
      }
    },

    handleOf: (session) => helpers.rows('SELECT handle FROM conversations WHERE id = ?', session)[0].handle,
    stateOf: (messageId) => helpers.rows('SELECT state FROM messages WHERE id = ?', messageId)[0].state,
    reaches: (messageId, state) =>
      until(() => helpers.stateOf(messageId) === state, { what: `${messageId} to be ${state}` }),

    /** Waits until `count` messages stand in the host's own queue of a session. Returns their ids. */
    queued: (session, count = 1) =>
      until(
        () => {
          const rows = helpers.rows(
            "SELECT id FROM messages WHERE target = ? AND state = 'queued' AND route IS NOT NULL ORDER BY seq",
            session,
          )
          return rows.length >= count && rows.map(({ id }) => id)
        },
        { what: `${count} messages to be queued` },
      ),
  }
  return helpers
}

/** One host for all tests of a file. A test fails if the plugin reports a fault that `expected` does not match. */
export function sharedHost(options = {}, expected = /$^/) {
  const shared = {}
  let readUpTo = 0
  beforeAll(async () => Object.assign(shared, using(await launch(options))))
  afterEach(() => {
    const output = shared.host.output.slice(readUpTo)
    readUpTo += output.length
    expect(output.split('\n').filter((line) => line.startsWith('[huddle]') && !expected.test(line))).toEqual([])
  })
  afterAll(() => shared.rig?.close())
  return shared
}

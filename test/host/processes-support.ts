// Two real hosts on one home, shared by the tests of a file.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest'
import { launch, until } from '../rig/index.ts'
import { using } from './support.ts'

/** { a, b }: the usual helpers, each bound to one host. A host that a test ended is started again for the next. */
export function twoHosts(options = {}, expected = /$^/) {
  const on = {
    /** Conversations in one new workspace, each given as [helpers of its host, title, options]. */
    async team(...members) {
      const cwd = join(on.rig.work, randomUUID().slice(0, 8))
      const ids = []
      for (const [{ host }, title, more] of members) ids.push(await host.conversation(title, { cwd, ...more }))
      return ids
    },
    holderOf: (session) =>
      on.a.rows('SELECT pid FROM holds JOIN processes p ON p.id = process WHERE session = ?', session)[0]?.pid,
    /** Changes the store behind the hosts' backs. */
    write(sql) {
      const db = new DatabaseSync(join(on.rig.home, 'huddle/huddle.db'), { timeout: 5000 })
      db.exec(sql)
      db.close()
    },
    /** Starts the hosts that are down, and waits until each of the two delivers mail. */
    async revive() {
      const hosts = [on.a.host, on.b.host]
      await Promise.all(hosts.filter(({ pid }) => !pid).map((host) => host.start()))
      const isUp = ({ pid }) => on.a.rows("SELECT 1 FROM processes WHERE role = 'web' AND pid = ?", pid).length > 0
      await until(() => hosts.every(isUp))
    },
  }
  beforeAll(async () => {
    const rig = await launch(options)
    Object.assign(on, { rig, model: rig.model, a: using(rig), b: using(rig, await rig.addHost()) })
  })
  beforeEach(on.revive)
  afterEach(() => {
    const lines = [on.a.host, on.b.host].flatMap((host) => {
      const { output } = host
      host.output = ''
      return output.split('\n')
    })
    expect(lines.filter((line) => line.startsWith('[huddle]') && !expected.test(line))).toEqual([])
  })
  afterAll(() => on.rig?.close())
  return on
}

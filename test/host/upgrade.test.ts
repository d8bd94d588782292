// Logs written on rc.8 with every feature in use, opened by the real storage of a later dsh.
import { cpSync, globSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { openStorage } from '../hosts/storage015/index.ts'
import { scratchFolder } from '../rig/cleanup.ts'
import { launch, textOf } from '../rig/index.ts'
import { startNats } from '../rig/nats.ts'
import { decodeLog, encodeLog } from '../rig/seed.ts'
import { machine } from './remote-support.ts'
import { tour } from './tour.ts'

const used = {}
beforeAll(async () => {
  used.rig = await launch()
  const other = await used.rig.host.conversation('delegator')
  await used.rig.host.callTool(other, 'subagent', { description: 'Own', prompt: 'SAY ok', run_in_background: false })
  Object.assign(used, await tour(used.rig), { other })
})
afterAll(() => used.rig?.close())

/** The later storage, over a copy of the logs in which `edit` has changed the text of those named. */
async function storageWith(ids = [], edit?) {
  const folder = scratchFolder('upgrade')
  cpSync(join(used.rig.home, 'sessions'), folder.path, { recursive: true })
  for (const id of ids) {
    const file = join(folder.path, globSync(`*/${id}/session.jsonl.zstd`, { cwd: folder.path })[0])
    writeFileSync(file, encodeLog(decodeLog(readFileSync(file)).map((text) => edit(text))))
  }
  const storage = await openStorage(folder.path)
  onTestFinished(() => storage.close().finally(folder.remove))
  return storage
}

const oursIn = (events) =>
  events
    .filter(({ type, data }) => type === 'user/message' && data.id.startsWith('huddle-'))
    .map(({ data }) => ({ id: data.id, text: textOf(data.content), source: data.source }))

test('the tour left every kind of message behind, and met no fault', () => {
  const all = [...used.received.values()].flat()
  const kindOf = (words) => all.find(({ text }) => text.includes(words))?.source.kind
  const relayed = ['SAY an answer', 'a quiet word', 'a steer', 'SAY a report', 'SAY spawned work', 'from a shell']
  const noticed = ['a standing rule', 'conversation_send target=', 'echo hunter2', '[sidecar]', 'as a notice']
  expect(relayed.map(kindOf)).toEqual(relayed.map(() => 'agent-message'))
  expect(noticed.map(kindOf)).toEqual(noticed.map(() => 'plugin'))
  expect(used.output).not.toContain('[huddle]')
})

test('every conversation opens, with each message of ours as it was', async () => {
  const storage = await storageWith()
  const conversations = (await storage.headers()).filter(({ origin }) => origin !== 'subagent')
  expect(conversations).toHaveLength(4)
  for (const { id } of conversations) expect(oursIn(await storage.upgrade(id))).toEqual(used.received.get(id) ?? [])
})

test('so does one that heard from another machine', async () => {
  const server = await startNats()
  onTestFinished(() => server.close())
  const [desk, lab] = await Promise.all(['desk', 'lab'].map((name) => machine(server, name)))
  onTestFinished(() => Promise.all([desk.close(), lab.close()]))
  const [lead, api] = await Promise.all([desk.member('lead', [lab]), lab.member('api', [desk])])
  await desk.tool(lead.id, 'nest_ask_session', { session: api.address, message: 'SAY from afar' })
  const received = await lab.arrival(api.id, 'from afar')
  await lab.host.stop()
  const storage = await openStorage(join(lab.rig.home, 'sessions'))
  onTestFinished(() => storage.close())
  expect(oursIn(await storage.upgrade(api.id)).at(-1)).toEqual(received[0])
})

// rc.8 lists a subagent only by version 2 of this event, and the upgrade takes only version 3.
test("a sidecar's log is refused as the host's own subagents' are, and for nothing else", async () => {
  const storage = await storageWith()
  const own = (await storage.headers()).find(({ parentSession }) => parentSession === used.other)
  for (const id of [own.id, ...used.sidecars]) {
    await expect(storage.upgrade(id)).rejects.toThrow('unsupported descriptor version 2')
  }
  const mended = await storageWith(used.sidecars, (text) => text.replace('{"version":2,"mode"', '{"version":3,"mode"'))
  for (const id of used.sidecars) expect(JSON.stringify(await mended.upgrade(id))).toContain('SAY done')
})

test('so its transcript does not depend on that log', async () => {
  const { home, host } = used.rig
  const [id] = used.sidecars
  const log = join(home, globSync(`sessions/*/${id}`, { cwd: home })[0])
  renameSync(log, join(home, 'set-aside'))
  onTestFinished(() => host.stop().then(() => renameSync(join(home, 'set-aside'), log)))
  await host.start()
  expect((await host.command(used.lead, `/sidecar log ${id}`)).text).toMatch(/SAY done.*\[assistant\]\s+done/s)
})

test.each([
  ['a relay with one more key', '"form":"relay"', '"form":"relay","handle":"amber-otter"'],
  ['a relay from a plugin', '"kind":"agent-message"', '"kind":"plugin","plugin":"dsh-huddle"'],
  ["a notice in 0.2's form", '"kind":"plugin","plugin":"dsh-huddle"', '"kind":"plugin:dsh-huddle"'],
])('%s would have cost the whole conversation', async (_, good, bad) => {
  const storage = await storageWith([used.api], (text) => text.replaceAll(good, bad))
  await expect(storage.upgrade(used.api)).rejects.toThrow(/source/)
  expect(await storage.upgrade(used.lead)).not.toEqual([])
})

test('the later storage refuses a second writer by the name that the adapter knows', async () => {
  const storage = await storageWith()
  const writer = await storage.own(used.api)
  await expect(storage.own(used.api)).rejects.toMatchObject({ name: 'SessionAlreadyOwnedError' })
  await writer.close()
})

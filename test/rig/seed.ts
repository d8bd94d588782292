// Fills a stopped host's home with stored conversations, copied from one that a host really wrote.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'

const LOG = 'session.jsonl.zstd'
const TIMESTAMP = /(?<="(?:time0?|createdAt|lastPromptAt)":)\d+/g
const FRAME_OPTIONS = { params: { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_compressionLevel]: 1 } }

/** Has `host` write the conversation to copy, and stops it. */
export async function recordOriginal(host, cwd) {
  const title = randomUUID()
  const id = await host.conversation(title, { cwd })
  await host.prompt(id, 'CALL glob {"pattern":"*.md"}')
  await host.prompt(id, 'SAY The work is done and the tests pass.')
  await host.stop()
  return { id, title }
}

/** Replaces `original` with one copy per title, a second apart and oldest first. Returns their ids. */
export function multiply(home, original, titles) {
  const folder = readdirSync(join(home, 'sessions'))
    .map((name) => join(home, 'sessions', name))
    .find((path) => readdirSync(path).includes(original.id))
  const log = decodeLog(readFileSync(join(folder, original.id, LOG)))
  const ids = titles.map(() => `session-${randomUUID()}`)
  const asCopy = (json, index) =>
    json
      .replace(TIMESTAMP, (time) => Number(time) - (titles.length - index) * 1000)
      .replaceAll(original.id, ids[index])
      .replaceAll(`"${original.title}"`, () => JSON.stringify(titles[index]))

  for (const [index, id] of ids.entries()) {
    mkdirSync(join(folder, id))
    writeFileSync(join(folder, id, LOG), encodeLog(log.map((text) => asCopy(text, index))))
  }
  rmSync(join(folder, original.id), { recursive: true })

  editTables(home, 'session_projcache', ({ sessions }) => {
    const cached = JSON.stringify(sessions[original.id])
    delete sessions[original.id]
    for (const [index, id] of ids.entries()) sessions[id] = JSON.parse(asCopy(cached, index))
  })
  editTables(home, 'workspace', ({ workspaces }) => {
    for (const workspace of Object.values(workspaces)) {
      workspace.sessionIds = workspace.sessionIds.flatMap((id) => (id === original.id ? ids.toReversed() : id))
    }
  })
  return ids
}

/** Returns the header line and the event lines of a compressed log. */
export function decodeLog(bytes) {
  const text = zstdDecompressSync(bytes).toString()
  const headerLength = text.indexOf('\n') + 1
  return [text.slice(0, headerLength), text.slice(headerLength)]
}

/** The host reads the header from a frame of its own. */
export const encodeLog = (headerAndEvents) =>
  Buffer.concat(headerAndEvents.map((text) => zstdCompressSync(text, FRAME_OPTIONS)))

function editTables(home, name, edit) {
  const file = join(home, 'storages', `${name}.json`)
  const storage = JSON.parse(readFileSync(file, 'utf8'))
  edit(storage.tables)
  writeFileSync(file, JSON.stringify(storage))
}

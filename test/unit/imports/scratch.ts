// A scratch home with an invented sample of an older plugin's state, and a huddle without a host to import it into.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { exportAll } from '../../../src/operations/export.ts'
import { importFile, takeOverDirectory, takeOverSidecars } from '../../../src/operations/import.ts'
import { openShell } from '../../../src/operations/shell.ts'
import { scratchFolder } from '../../rig/cleanup.ts'
import { SAMPLES, shortened } from './samples.ts'

export async function scratch(sample?) {
  const folder = scratchFolder('imports')
  const [old, stateDir] = ['old', 'store'].map((name) => join(folder.path, name))
  mkdirSync(old)
  if (sample) cpSync(join(SAMPLES, sample), old, { recursive: true })
  const isSplit = existsSync(join(old, 'os-home'))
  const home = isSplit ? join(old, 'dsh-home') : old
  vi.stubEnv('DSH_HOME', home)
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(old, 'os-home'))
  const huddle = await openShell(stateDir)
  onTestFinished(async () => {
    vi.unstubAllEnvs()
    await huddle.close()
    folder.remove()
  })
  const { store } = huddle
  const files = () =>
    readdirSync(old, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))

  function write(name, content) {
    const path = join(home, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content))
    return path
  }

  return {
    huddle,
    store,
    home,
    files,
    write,
    bytes: () => Object.fromEntries(files().map((file) => [file, readFileSync(file, 'hex')])),
    importJson: (content, options?) => importFile(huddle, write('given.json', content), options),

    /** Returns the problems, and how many items were added. */
    async takeOver(options = {}) {
      const outcomes = [
        ...(await takeOverDirectory(huddle, options)),
        ...(await takeOverSidecars(huddle, { ...options, worktrees: true })),
      ]
      return {
        added: outcomes.flatMap(({ added }) => Object.values(added)).reduce((sum, count) => sum + count, 0),
        problems: outcomes.flatMap(({ path, problems }) => problems.map((text) => shortened(`${path}: ${text}`))),
      }
    },

    /** What the store holds, a line for each thing. */
    async state() {
      const { links, nest, rules } = await exportAll(huddle)
      const line = (...parts) => shortened(parts.filter(Boolean).join(' '))
      const handles = store.all(
        "SELECT id, handle FROM conversations JOIN imported ON item = id || ' ' || handle ORDER BY id",
      )
      const results = store.all(
        `SELECT parent, id, name, state, (SELECT count(*) FROM messages WHERE id = 'huddle-sidecar-' || session) AS owed
         FROM sidecars JOIN sidecar_runs ON sidecar = id WHERE unread ORDER BY id`,
      )
      const parts = {
        handles: handles.map(({ id, handle }) => line(id, handle)),
        links: links.map(({ owner, peer, name, note }) => line(`${owner}→${peer}`, name, note && `(${note})`)).sort(),
        nest: nest.map(({ parent, child }) => line(`${child}<${parent}`)),
        rules: rules
          .map((r) => line(r.id, r.owner, r.stage, r.tool, r.match, r.matchResult, r.text, r.once, r.notify, r.reason))
          .sort(),
        results: results.map(({ parent, id, name, state, owed }) => line(parent, id, name, state, owed && 'owed')),
      }
      return Object.fromEntries(Object.entries(parts).filter(([, lines]) => lines.length > 0))
    },
  }
}

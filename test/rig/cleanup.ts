// Leaves no process or scratch folder behind, even when the run is interrupted.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'

const pending = new Set<() => void>()

// Newest first, so that a host dies before its home is removed.
process.on('exit', () => {
  for (const undo of [...pending].reverse()) undo()
})
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]))
}

/** Runs `undo` once: when the returned function is called, or else at exit. */
export function atExit(undo: () => void) {
  pending.add(undo)
  return () => void (pending.delete(undo) && undo())
}

export function scratchFolder(prefix) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), `huddle-${prefix}-`)))
  return { path, remove: atExit(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 })) }
}

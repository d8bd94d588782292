// Taking over an older plugin's state: the first start, every later one, and how both grow with the file.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { takeOverDirectory } from '../../src/operations/import.ts'
import { openShell } from '../../src/operations/shell.ts'
import { scratchFolder } from '../../test/rig/cleanup.ts'
import { elapsed, figure, SIZES, target, time } from '../kit.ts'

function stateOf(size) {
  const ids = Array.from({ length: size }, (_, index) => `session-${index}`)
  const some = ids.slice(1, size / 10)
  return {
    version: 2,
    handles: Object.fromEntries(ids.map((id, index) => [id, `peer-${index}`])),
    links: some.map((peer, index) => ({ owner: ids[index], peer, name: 'next' })),
    rules: some.map((owner) => ({ id: `rule-${owner}`, owner, match: 'git push' })),
  }
}

async function measure(size) {
  const folder = scratchFolder('imports')
  const home = process.env.DSH_HOME
  process.env.DSH_HOME = folder.path
  writeFileSync(join(folder.path, 'state.json'), JSON.stringify(stateOf(size)))
  const huddle = await openShell(folder.path)
  try {
    const delays = monitorEventLoopDelay({ resolution: 1 })
    delays.enable()
    const first = await elapsed(() => takeOverDirectory(huddle))
    delays.disable()
    return { first, later: await time(() => takeOverDirectory(huddle)), held: delays.max / 1e6 }
  } finally {
    await huddle.close()
    folder.remove()
    if (home === undefined) delete process.env.DSH_HOME
    else process.env.DSH_HOME = home
  }
}

export async function run() {
  // The first run loads the selectors.
  await measure(SIZES[0])
  const [usual, large] = [await measure(SIZES[0]), await measure(SIZES[1])]
  figure(`First start, ${SIZES[0]} conversations`, usual.first)
  target('At ten times the size', large.first / usual.first, { atMost: 15 })
  figure('The longest hold of the event loop at that size', large.held)
  target('A later start, against the first', large.later / large.first, { atMost: 0.05 })
}

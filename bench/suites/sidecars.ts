// What a sidecar's start adds to git's own time, and whether reading one slows down as conversations pile up.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { bash, sidecarsOn } from '../../test/host/sidecars-support.ts'
import { using } from '../../test/host/support.ts'
import { launch } from '../../test/rig/index.ts'
import { elapsed, figure, median, middle, SIZES, stocked, target, time, toolMs } from '../kit.ts'

const [FILES, EVENTS, RUNS] = [500, 10_000, 11]
/** Two medians of the same thing differ by this much on a quiet machine. */
const NOISE = 1.25

export async function run() {
  const on = using(await launch())
  try {
    await starting(on)
  } finally {
    await on.rig.close()
  }
  await reading()
}

async function starting(on) {
  const sidecars = sidecarsOn(on)
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`src/${n % 20}/${n}.txt`, `${n}\n`]))
  const { parent, repo } = await sidecars.inRepository(files)
  const git = (...args) => promisify(execFile)('git', args, { cwd: repo })
  const startMs = async (options) => {
    let sidecar
    const ms = await elapsed(async () => (sidecar = await sidecars.start(parent, options, 'SAY done')))
    await sidecars.ended(sidecar)
    return ms
  }
  const samples = [[], [], [], [], []]
  for (let run = 0; run < RUNS; run++) {
    const round = [
      await elapsed(() => on.command(parent, '/sidecar help')),
      await startMs(''),
      await startMs('--worktree'),
      await elapsed(() => git('worktree', 'add', '-q', '-b', `by-hand-${run}`, join(on.rig.root, `by-hand-${run}`))),
      await elapsed(() => git('status', '--porcelain')),
    ]
    for (const [at, ms] of round.entries()) samples[at].push(ms)
  }
  const [trip, plain, isolated, add, status] = samples.map(middle)
  figure("A command's round trip", trip)
  figure(`git worktree add, ${FILES} files`, add)
  figure('git status, which finds uncommitted changes', status)
  target('A start without a worktree, beyond the round trip', plain - trip, { atMost: 20, unit: 'ms' })
  target('A start with one, beyond the round trip and git worktree add', isolated - trip - add, {
    atMost: 20,
    unit: 'ms',
  })
}

/** A child whose log has at least `EVENTS` events: 250 tool calls, and the rest streamed text. */
async function longRun(on, parent) {
  const remove = on.model.use(({ sessionId, toolResults }) =>
    sessionId !== parent && toolResults.length > 0 ? { text: 'word '.repeat(EVENTS), chunks: EVENTS } : undefined,
  )
  const calls = Array.from({ length: 249 }, (_, n) => `CALL read {"file_path":"missing-${n}.txt"}`)
  const { id } = await sidecarsOn(on).run(parent, '', bash('true'), ...calls)
  remove()
  const events = (await on.host.history(id, { maxMessages: 1 })).at(-1).seq + 1
  if (events < EVENTS) throw new Error(`The log has only ${events} events`)
  return id
}

async function reading() {
  const measured = []
  for (const size of SIZES) {
    const on = using((await stocked(size)).rig)
    const [parent] = await on.team('sidecar reader')
    const id = await longRun(on, parent)
    figure(
      `sidecar_result, ${size} conversations`,
      await median(() => toolMs(on.host, parent, 'sidecar_result', { id }), 5),
    )
    figure(`sidecar_log, ${size} conversations`, await median(() => toolMs(on.host, parent, 'sidecar_log', { id }), 5))
    const command = (verb) => () => on.command(parent, `/sidecar ${verb} ${id}`)
    measured.push({
      result: command('result'),
      log: command('log'),
      own: () => on.host.history(id, { maxMessages: 20 }),
    })
  }
  for (const verb of ['result', 'log']) {
    const samples = SIZES.map(() => [])
    for (let run = 0; run < 2 * RUNS; run++) {
      for (const [at, host] of measured.entries()) samples[at].push(await elapsed(host[verb]))
    }
    const [few, many] = samples.map((ms, at) => figure(`/sidecar ${verb}, ${SIZES[at]} conversations`, middle(ms)))
    target(`/sidecar ${verb} with ${SIZES[1]} conversations, against ${SIZES[0]}`, many / few, { atMost: NOISE })
  }
  figure(`The host's own history page of that log, ${SIZES[1]} conversations`, await time(measured[1].own, 3))
}

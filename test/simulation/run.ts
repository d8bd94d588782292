// One run: a stormy stretch, then a calm one in which all that is owed must arrive.
import './machine/sockets.ts'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SANDBOXES } from '../../src/ports/log.ts'
import { current, pass, resetClock, settle } from './machine/clock.ts'
import { below, chance, pick, seedWith, spread, weighted } from './machine/random.ts'
import { ACTIONS, command, prompt, visibleIn, visit, WEIGHTS } from './person.ts'
import { some, World } from './world.ts'

const ACTIONS_PER_RUN = 30

let world
const onEscape = (error) => current()?.dead || world.escaped(error)
process.on('unhandledRejection', onEscape)
console.error = (text) => current()?.dead || world.reports.push(text)

/** Runs that dwell on a corner which chance alone reaches once in hundreds. */
const FOCUS = {
  order: {
    mood: { talkative: 1, failing: 0.6, crashing: 0, slowMs: 300, modes: ['queue'], calls: { message: 1 } },
    weights: { prompt: 10, outage: 5 },
  },
  deletion: {
    mood: { talkative: 1, failing: 0, crashing: 0.01, slowMs: 5, modes: ['queue', 'steer'], calls: { message: 1 } },
    weights: { prompt: 10, delete: 20, reload: 5 },
  },
  takeover: {
    mood: { talkative: 1, failing: 0, crashing: 0, slowMs: 4000, modes: ['queue'], calls: { message: 1 } },
    weights: { prompt: 10, outage: 20, kill: 8, takeover: 3 },
  },
  stop: {
    mood: { talkative: 1, failing: 0.5, crashing: 0, slowMs: 20, modes: ['queue'], calls: { message: 1 } },
    weights: { prompt: 10, stop: 4, outage: 2 },
  },
  chain: {
    mood: { talkative: 1, failing: 0, crashing: 0, slowMs: 1000, modes: ['queue'], calls: { message: 1 } },
    weights: { prompt: 10, stopAll: 4 },
  },
}

export async function run(seed, focus) {
  if (focus && !Object.hasOwn(FOCUS, focus)) throw new Error(`--focus takes one of ${Object.keys(FOCUS).join(', ')}`)
  const stateDir = mkdtempSync(join(tmpdir(), 'huddle-sim-'))
  seedWith(seed)
  resetClock()
  world = new World(stateDir)
  try {
    await setUp()
    Object.assign(world.mood, FOCUS[focus]?.mood)
    await storm(FOCUS[focus]?.weights ?? some(WEIGHTS))
    await calm()
  } catch (error) {
    world.escaped(error)
    world.witness('awake')
  } finally {
    world.off = true
    for (const process of world.processes) process.kill('end')
    await settle()
    rmSync(stateDir, { recursive: true })
  }
  return world
}

async function setUp() {
  const mixed = chance(0.3)
  for (let left = 2 + below(4); left > 0; left--) {
    const firstTurn = [{ type: 'turn-start' }, { type: 'turn-end', ending: { kind: 'completed' } }]
    world.store(`c${left}`, mixed ? pick(SANDBOXES) : 'workspace-write', ...firstTurn)
  }
  for (let left = 1 + below(3); left > 0; left--) world.boot()
  await settle()
}

async function storm(weights) {
  for (let left = ACTIONS_PER_RUN; left > 0; left--) {
    await ACTIONS[weighted(weights)](world)
    await pass(spread(world.mood.slowMs * 3))
  }
  // The budgets alone must end whatever is still going on.
  world.mood.crashing = 0
  await settle()
}

async function calm() {
  world.calm()
  const isMixed = world.history.some(({ type, mode }) => type === 'permissions' && mode !== 'workspace-write')
  const everywhere = async (act) => {
    for (const id of visibleIn(world)) {
      visit(world, id, act)
      await settle()
    }
  }
  // An answer to what is released may be held in its turn, so the person goes round until nothing is.
  for (let released = true; released;) {
    released = false
    await everywhere(async (agent) => {
      const writers = world.history.filter(({ type, targets }) => type === 'letter' && targets.includes(agent.id))
      const senders = new Set(isMixed ? writers.map(({ session }) => session) : [])
      for (const line of [...[...senders].map((sender) => ['allow', sender]), ['resume']]) {
        const { text } = await command(agent, ...line)
        released ||= /Released [1-9]/.test(text)
      }
    })
  }
  world.witness('awake')
  await everywhere(prompt)
}

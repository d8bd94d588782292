// Simulated time. It replaces the timers, and knows which simulated process each piece of work belongs to.
import { AsyncLocalStorage } from 'node:async_hooks'
import { syncBuiltinESMExports } from 'node:module'
import timers from 'node:timers/promises'

const letPromisesSettle = timers.setImmediate
const owners = new AsyncLocalStorage()
const START = Date.UTC(2030, 0, 1)
const MAX_TASKS = 30_000

let now = START
/** Soonest first. */
let tasks = []

/** The simulated process whose code is running. */
export const current = () => owners.getStore()
export const within = (owner, work) => owners.run(owner, work)
export const elapsed = () => now - START

export function resetClock() {
  now = START
  tasks = []
}

/** The work is dropped if its owner has died by then. */
export function schedule(work, delayMs = 0, owner = current()) {
  const task = { at: now + Math.max(0, Math.ceil(delayMs)), work, owner, unref: () => task }
  tasks.splice(tasks.findLastIndex(({ at }) => at <= task.at) + 1, 0, task)
  return task
}

function cancel(task) {
  if (tasks.includes(task)) tasks.splice(tasks.indexOf(task), 1)
}

export const sleep = (ms) => new Promise((resolve) => schedule(resolve, ms))

async function runWhile(isDue) {
  await letPromisesSettle()
  for (let count = 0; tasks[0] && isDue(tasks[0].at); count++) {
    if (count === MAX_TASKS) throw new Error('The run never comes to rest.')
    const { at, work, owner } = tasks.shift()
    now = at
    if (owner?.dead) continue
    within(owner, work)
    await letPromisesSettle()
  }
}

export async function pass(ms) {
  const end = now + ms
  await runWhile((at) => at <= end)
  now = end
}

/** Runs until nothing is due for half an hour, which is longer than any wait. */
export const settle = () => runWhile((at) => at - now < 1_800_000)

Date.now = () => now
Object.assign(globalThis, {
  // As in Node, a timer takes at least a millisecond.
  setTimeout: (work, ms) => schedule(work, Math.max(1, ms ?? 1)),
  setImmediate: (work) => schedule(work),
  // The core's only interval is its daily tidying, and no run lasts long enough to need it.
  setInterval: () => ({ unref() {} }),
  clearTimeout: cancel,
  clearInterval: cancel,
})
Object.assign(timers, { setTimeout: sleep, setImmediate: () => sleep(0) })
syncBuiltinESMExports()

// A real nats-server for each test of the importing file, and machines that connect to it.
import { afterEach, beforeEach, expect, vi } from 'vitest'
import { startNats } from '../../rig/nats.ts'
import { until } from '../../rig/until.ts'
import { startNode } from './node.ts'

export let server
let nodes = []

beforeEach(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  server = await startNats()
})
afterEach(async () => {
  for (const node of nodes) await node.close()
  nodes = []
  await server.close()
  vi.restoreAllMocks()
})

export async function node(name) {
  nodes.push(await startNode(name))
  return nodes.at(-1)
}

/** Machines with one conversation each, `own`, which all the others can see. */
export async function machines(...names) {
  const all = []
  for (const name of names) {
    const one = await node(name)
    all.push(Object.assign(one, { own: await one.add() }))
    expect(await one.connect(server)).toMatchObject({ link: 'up' })
  }
  for (const one of all) for (const other of all) if (one !== other) await one.sees(other.own.far)
  return all
}

export const confirmed = (...all) => until(() => all.every(({ store }) => !store.get('SELECT 1 FROM packets_out')))
export const bodies = ({ store }) => store.column("SELECT body FROM messages WHERE kind = 'message' ORDER BY seq")

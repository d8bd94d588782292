// The part of the doctor about other machines, and /huddle claim.
import { claimName, type diagnoseMachines } from '../operations/remote.ts'
import { plural } from '../text.ts'
import type { Subcommand } from './huddle.ts'
import { listOf } from './sections.ts'

export function machinesSection(found: ReturnType<typeof diagnoseMachines>): string[] {
  if (!found) return []
  const { machine, pid, link, problem, share, machines } = found
  const state = { connecting: 'connecting', up: 'connected', down: `not connected (${problem})` }[link]
  return [
    `NATS: ${state}, as ${machine}, through pid ${pid}. Shared: ${share.join(', ') || 'nothing'}.`,
    ...listOf(
      'Other machines',
      machines.map(
        ({ name, online, conversations, unconfirmed }) =>
          `${name}: ${online ? 'online' : 'offline'} when last checked, ${plural(conversations, 'conversation')}, ` +
          `${plural(unconfirmed, 'item')} on the way to it`,
      ),
    ),
  ]
}

export const claim: Subcommand = {
  usage: 'claim',
  run: async (_input, { store }) =>
    `This machine takes the name ${await claimName(store)} at its next try, unless the other one is online.`,
}

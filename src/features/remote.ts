// Other machines. Without the `nats` setting no bridge is built, and NATS is never loaded.
import type { Section } from '../commands/huddle.ts'
import { claim, machinesSection } from '../commands/remote.ts'
import { causeOf } from '../errors.ts'
import { report } from '../faults.ts'
import { describeElsewhere, diagnoseMachines } from '../operations/remote.ts'
import type { Bridge } from '../remote/bridge.ts'
import { type NatsConfig, readNatsConfig } from '../remote/config.ts'
import type { Feature, Wiring } from './feature.ts'

const doctor: Section = ({ store }) => machinesSection(diagnoseMachines(store))

export function remote({ config }: Wiring): Feature {
  // Another process on this machine may be the bridge.
  if (config.nats === undefined || config.nats === false) return { doctor: [doctor] }
  let nats: NatsConfig
  try {
    nats = readNatsConfig(config.nats)
  } catch (error) {
    report(causeOf(error))
    return { doctor: [doctor] }
  }
  let bridge: Bridge | undefined
  return {
    doctor: [doctor],
    subcommands: [claim],
    async start(huddle) {
      const { Bridge } = await import('../remote/bridge.ts')
      bridge = new Bridge(huddle, nats, (shared, recent) => describeElsewhere(huddle, shared, recent))
      await bridge.start()
    },
    close: () => bridge?.close(),
  }
}

// The plugin's entry: configuration, wiring and disposal. Nothing here may throw into the host.
import { huddleCommand } from './commands/huddle.ts'
import { type Config, readConfig } from './config.ts'
import { causeOf } from './errors.ts'
import { contain, report } from './faults.ts'
import type { Feature, Ready } from './features/feature.ts'
import { featuresOf } from './features/index.ts'
import { adapt, booted, type Context } from './host/index.ts'
import { type Huddle, openHuddle } from './operations/huddle.ts'
import type { Surfaces } from './ports/surfaces.ts'
import { lastingPresence } from './processes/presence.ts'
import { watchRuntimeFiles } from './processes/runtime-files.ts'
import { lockOpenSessions } from './processes/session-locks.ts'
import { isBusy } from './store/failures.ts'
import { Store } from './store/store.ts'
import { offer } from './tools/tool.ts'

export const name = 'huddle'
export const inject = ['agents', 'tools']

export async function apply(ctx: Context, given: unknown): Promise<void> {
  await attempt('load', () => load(ctx, readConfig(given)))
}

async function load(ctx: Context, config: Config): Promise<void> {
  if (!config.enabled) return
  const adapter = adapt(ctx)
  // Before the store opens, and whether or not it does.
  lockOpenSessions(adapter.host)
  let huddle: Huddle | undefined
  let fault: unknown
  const ready = () => {
    if (!huddle) throw fault
    huddle.store.connection.assertFilesUnchanged()
    return huddle
  }
  const features = featuresOf({ ...adapter, config, ready })
  const each = async (stage: 'open' | 'start' | 'close') => {
    for (const feature of features) await attempt(`${stage} a feature`, () => huddle && feature[stage]?.(huddle))
  }

  let store: Store | undefined
  let closed = false
  ctx.effect(() => async () => {
    closed = true
    await each('close')
    await attempt('close', () => (huddle ?? store)?.close())
  })
  const open = async () => {
    try {
      store = await Store.open(config.stateDir)
      const presence = await lastingPresence(config.stateDir)
      if (closed) return store.close()
      huddle = await openHuddle(store, presence, adapter.host, config)
      watchRuntimeFiles(huddle.store, presence, huddle.closing)
      await each('open')
    } catch (error) {
      store?.close()
      fault = error
      if (!closed) report(causeOf(error))
    }
  }
  await open()

  contain('start', async () => {
    // A plugin that we replace may own one of our names, and whoever registers second must be the one that can cope.
    await booted(ctx)
    if (closed) return
    register(adapter.surfaces, features, ready)
    // Each try waits some seconds for the lock, which a paused process can keep for any time.
    while (!huddle && !closed && isBusy(fault)) await open()
    await huddle?.start()
    await each('start')
  })
}

function register(surfaces: Surfaces, features: Feature[], ready: Ready): void {
  const all = <Item>(pick: (feature: Feature) => Item[] | undefined) =>
    features.flatMap((feature) => pick(feature) ?? [])
  const parts = {
    subcommands: all((f) => f.subcommands),
    overview: all((f) => f.overview),
    doctor: all((f) => f.doctor),
  }
  for (const tool of all((f) => f.tools))
    contain(`add the tool ${tool.name}`, () => surfaces.addTool(offer(tool, ready)))
  for (const command of [huddleCommand(parts, ready), ...all((f) => f.commands)]) {
    contain(`add the command /${command.name}`, () => surfaces.addCommand(command))
  }
}

async function attempt(what: string, work: () => unknown): Promise<void> {
  try {
    await work()
  } catch (error) {
    report(`Could not ${what}: ${causeOf(error)}`)
  }
}

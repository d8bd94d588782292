// A scratch home with the plugin installed, the scripted model, and real hosts that use both.
import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { scratchFolder } from './cleanup.ts'
import { dshBin, externalDshBin, installPlugin, runDsh, searchPath } from './dsh.ts'
import { EXTERNAL_ROWS, ExternalHost } from './external/host.ts'
import { Host } from './host.ts'
import { startModel } from './model.ts'
import { multiply, recordOriginal } from './seed.ts'
import { cloneProfile, sharedTemplate, tarballOf } from './template.ts'

// The first two would leave the machine; the third costs a model request per conversation.
const QUIET = ['session-telemetry-otel', 'web-search-deepseek', 'session-title-llm'].map((id) => ({
  id,
  disabled: true,
}))

/** Other providers' SDKs are a sixth of a boot, and tests use none. Benchmarks boot the whole host. */
const UNUSED_ROWS = process.env.VITEST ? [{ id: 'llm-pi-ai', disabled: true }] : []

const HostClass = externalDshBin ? ExternalHost : Host

export interface HostOptions {
  /** The `huddle` row's config. */
  config?: object
  /** More overlay rows. */
  patch?: object[]
  /** More environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>
}

export interface LaunchOptions extends HostOptions {
  /** `true`: this checkout. `false`: none. Otherwise tarballs, folders or pnpm specs to install instead. */
  plugin?: boolean | string | string[]
  /** What new conversations get: 'read-only', 'workspace-write' or 'danger-full-access'. */
  permission?: string
  /** `false` leaves `rig.host` for the caller to start. */
  start?: boolean
  /** A folder to use and keep, instead of a scratch one. */
  root?: string
}

export async function launch(options: LaunchOptions = {}) {
  const { plugin = true, permission = 'workspace-write', start = true } = options
  const template = plugin === true ? await sharedTemplate() : undefined
  const folder = options.root ? { path: resolve(options.root), remove() {} } : scratchFolder('rig')
  const root = folder.path
  const [home, work, user] = ['home', 'work', 'user'].map((name) => join(root, name))
  for (const path of [home, work, user]) mkdirSync(path, { recursive: true })
  const provide = (profile) => template && cloneProfile(template, home, profile)
  provide('web')
  const model = await startModel()

  // Nothing is inherited, so that no real key, proxy or user file reaches a host.
  const hostEnv = {
    PATH: searchPath,
    HOME: user,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    DSH_PERMISSION_MODE: permission,
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    DEEPSEEK_API_KEY: 'scripted',
    ...options.env,
  }

  function settings({ config = options.config, patch = [], env }: HostOptions = {}) {
    const rows = [
      ...QUIET,
      ...UNUSED_ROWS,
      ...(externalDshBin ? EXTERNAL_ROWS : []),
      ...(config ? [{ id: 'huddle', config }] : []),
      ...(options.patch ?? []),
      ...patch,
    ]
    const patchFile = join(root, `overlay-${randomUUID()}.yml`)
    writeFileSync(patchFile, JSON.stringify(rows))
    return { work, patchFile, env: { ...hostEnv, ...env } }
  }

  const hosts = [new HostClass(settings())]
  const rig = {
    root,
    home,
    work,
    model,
    hostEnv,
    bin: dshBin,
    tarball: template && tarballOf(template),
    host: hosts[0],

    /** Starts another process on the same home. */
    addHost(own?: HostOptions) {
      hosts.push(new HostClass(settings(own)))
      return hosts.at(-1).start()
    },

    install: (spec, profile = 'web') => installPlugin(home, spec, profile),

    /** Runs one task in the headless profile and returns what it printed. */
    headless(task, own?: HostOptions) {
      provide('headless')
      const { patchFile, env } = settings(own)
      return runDsh(['--profile', 'headless', '--patch', patchFile, task], { cwd: work, env })
    },

    /** Stores `count` closed conversations that the plugin has never seen. Returns their ids, oldest first. */
    async seed(count, { title = (index) => `Stored conversation ${index}`, cwd = work } = {}) {
      if (hosts.some((host) => host.pid)) throw new Error('Stop every host before seeding')
      const recorder = await rig.addHost({ patch: template ? [{ id: 'huddle', disabled: true }] : [] })
      const titles = Array.from({ length: count }, (_, index) => title(index))
      return multiply(home, await recordOriginal(recorder, cwd), titles)
    },

    async close() {
      await Promise.all(hosts.map((host) => host.stop()))
      await model.close()
      folder.remove()
    },
  }

  try {
    if (typeof plugin !== 'boolean') for (const spec of [plugin].flat()) await rig.install(spec)
    if (start) await rig.host.start()
  } catch (error) {
    await rig.close()
    throw error
  }
  return rig
}

// FAKES of services that differ between releases. See ../releases.ts.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'

const findLast = (events, type) => events.findLast((event) => event.type === type)?.data

/** The real service logs a move. The 0.2.0-rc.2 session refuses that event, so `disk.directories` holds it. */
export const workingDirectory = {
  apply(ctx, { disk, release }) {
    const get = ({ id, header }) => disk.directories.get(id) ?? header.cwd
    ctx.provide('workingDirectory', {
      get,
      async set({ session }, path) {
        const directory = resolve(get(session), path)
        if (!statSync(directory).isDirectory()) throw new Error(`directory does not exist: ${path}`)
        disk.directories.set(session.id, directory)
        return directory
      },
    })
    const policy = ctx.get('sandboxPolicy')
    if (!release.movesWritableRoot || !policy) return
    const resolvePolicy = policy.resolve.bind(policy)
    policy.resolve = (request) => ({
      ...resolvePolicy(request),
      ...(request?.session && { workspaceRoot: get(request.session) }),
    })
  },
}

/** Records the calls that `auto` would review. interaction/permission-presets and experimental/auto-review */
export function autoReview(ctx, { disk }) {
  const permissionPresets = {
    registerAuto() {},
    current(session) {
      const events = session.snapshotEvents()
      const mode = findLast(events, 'sandbox/mode')?.mode
      return mode === 'danger-full-access' && findLast(events, 'permission/preset')?.preset === 'auto' ? 'auto' : mode
    },
  }
  ctx.provide('permissionPresets', permissionPresets)
  ctx.on('tools/pre-execute', ({ agent, name }, next) => {
    if (permissionPresets.current(agent.session) === 'auto') disk.reviews.push({ sessionId: agent.id, name })
    return next()
  })
}

/** Serves titles without opening a log, through the member that the release has. */
export const projectionCache = {
  inject: ['sessionProjections'],
  apply(ctx, { disk, release }) {
    const read = ({ id }) => {
      const { events } = disk.logs.get(id)
      const sessionListMetadata = { blank: !findLast(events, 'turn/start'), lastPromptAt: null }
      return { values: { title: findLast(events, 'session/title')?.title ?? null, sessionListMetadata } }
    }
    if (release.hasProjectionCacheReader) ctx.sessionProjections.getProjectionsFromCache = read
    ctx.provide('sessionProjectionCache', release.hasProjectionCacheReader ? {} : { cachedSnapshot: read })
  },
}

/** Validates as interaction/commands/src/index.ts does. */
export function commands(ctx) {
  const known = new Map()
  ctx.provide('commands', {
    known,
    register(command) {
      const { name, description, input, handler } = command
      if (!/^[a-z][a-z0-9_-]*$/.test(name)) throw new TypeError(`invalid command name "${name}"`)
      if (!description.trim() || input?.hint.trim() === '') throw new TypeError(`command "${name}" has empty metadata`)
      known.set(name, {
        async handler(invocation) {
          const result = await handler(invocation)
          if (result.kind === 'error' && !result.text.trim()) throw new TypeError(`command "${name}": empty error text`)
          return result
        },
      })
    },
  })
}

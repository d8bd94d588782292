// Serves the page's channel and our routes through whichever fenced carrier this version of dsh has.
import { causeOf } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Bundle, Channel, Route, Routes } from '../ports/routes.ts'
import type { Context } from './dsh.ts'
import { behindFence, type NodeHandler } from './routes-fence.ts'
import { checkSize, methodsOf, respond } from './routes-http.ts'

const PACKAGE = 'dsh-huddle'
const CHANNEL = `/${PACKAGE}`

interface Web {
  connection: {
    /** From 0.1.5 on. */
    fetch?: { register(route: { path: string; methods: string[]; requestBody: 'buffered'; fetch: Fetch }): unknown }
    rpc: { handle(channel: string, handler: RpcHandler, options: { authority: 'trusted-host' }): unknown }
  }
  webServer: { port?: number; register(route: { kind: 'exact'; path: string; handler: NodeHandler }): () => void }
  clientModules: { graph(): { entries: { id: string; url?: string }[] }; clientPath(id: string): string | undefined }
}

type Fetch = (request: Request) => Promise<Response>
type RpcHandler = (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<{ ok: true; value: object }>

interface WebContext extends Pick<Web, 'connection' | 'webServer'>, Pick<Context, 'effect'> {
  get<Name extends keyof Web>(name: Name): Web[Name] | undefined
  inject(services: (keyof Web)[], use: (ctx: WebContext) => void): unknown
}

export function createRoutes(root: Context, booted: () => Promise<void>): Routes {
  const ctx = root as unknown as WebContext
  let carrier = 'none in this profile'
  let unloaded = false
  ctx.effect(() => () => {
    unloaded = true
  })

  function viaFetch({ connection }: WebContext, channel: Channel, routes: Route[]): void {
    const page: Route = { path: `/api${CHANNEL}/call`, post: (body, signal) => answer(() => channel(body, signal)) }
    for (const route of [page, ...routes]) {
      contain(`serve ${route.path}`, () => {
        const fetch: Fetch = (request) => respond(route, request)
        connection.fetch?.register({ path: route.path, methods: methodsOf(route), requestBody: 'buffered', fetch })
        carrier = 'connection.fetch'
      })
    }
  }

  function viaRpc(web: WebContext, channel: Channel, routes: Route[]): void {
    const handler: RpcHandler = async (_endpoint, payload, signal) => ({
      ok: true,
      value: await answer(() => {
        checkSize(Buffer.byteLength(JSON.stringify(payload ?? null)))
        return channel(payload, signal)
      }),
    })
    // Should this throw, there is no fence to put the other routes behind, and they stay off too.
    carrier = 'none: connection.rpc failed'
    web.connection.rpc.handle(CHANNEL, handler, { authority: 'trusted-host' })
    carrier = 'connection.rpc'
    for (const route of routes) {
      const handler = behindFence(CHANNEL, (request) => respond(route, request))
      contain(`serve ${route.path}`, () =>
        web.effect(() => web.webServer.register({ kind: 'exact', path: route.path, handler })),
      )
    }
  }

  return {
    serve: (channel, routes) =>
      contain('serve the page', async () => {
        // dsh-nest may own the same paths, and would fail the boot if it came second.
        await booted()
        if (unloaded) return
        // Later hosts still have `rpc.handle`, but it throws for plugins.
        ctx.inject(['connection'], (web) => {
          if (web.connection.fetch?.register) viaFetch(web, channel, routes)
          else web.inject(['webServer'], (web) => contain('serve the page', () => viaRpc(web, channel, routes)))
        })
      }),
    carrier: () => carrier,
    bundle: () => bundleIn(ctx.get('clientModules')),
    getApiAddress: () => ({ port: ctx.get('webServer')?.port, variable: 'DSH_WEB_URL', path: `${CHANNEL}/call` }),
  }
}

/** The host's envelope admits only its own error codes, so ours travel as values. */
async function answer(work: () => Promise<unknown>): Promise<object> {
  try {
    return { value: (await work()) ?? null }
  } catch (error) {
    return { error: causeOf(error) }
  }
}

function bundleIn(modules: Web['clientModules'] | undefined): Bundle {
  const none = { hasService: Boolean(modules), present: false, clientPath: null, bundle: null, rows: [], errors: [] }
  try {
    const entries = modules?.graph().entries ?? []
    const ours = entries.find(({ id }) => id === PACKAGE)
    return {
      ...none,
      present: Boolean(ours),
      clientPath: modules?.clientPath(PACKAGE) ?? null,
      bundle: ours?.url ?? null,
      rows: entries.map(({ id }) => id),
    }
  } catch (error) {
    return { ...none, errors: [causeOf(error)] }
  }
}

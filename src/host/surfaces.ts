// Registers our tools and commands with dsh.
import { causeOf, HuddleError } from '../errors.ts'
import type { Host, Session } from '../ports/host.ts'
import type { Call, Surfaces } from '../ports/surfaces.ts'
import type { Agent, Context, Execution } from './dsh.ts'
import type { Sessions } from './session.ts'

/** The host's default limit on a whole run_code program. */
const PROGRAM_MS = 600_000
/** Time that a program keeps for itself after a wait ends. */
const PROGRAM_MARGIN_MS = 10_000

/** Adds the name of each registered tool to `toolNames`. */
export function createSurfaces(
  ctx: Context,
  sessions: Sessions,
  host: Pick<Host, 'on'>,
  toolNames: Set<string>,
): Surfaces {
  const rootCalls = followRootCalls(host)

  function callOf(exec: Execution, session: Session): Call {
    const root = rootCalls(session, exec.rootCallId)
    return {
      session,
      signal: exec.signal,
      stopped: () => exec.signal.aborted && exec.signal.reason?.kind !== 'disposed' && !sessions.isUnloading(),
      deadline: exec.parent ? programEnd(ctx, root) : Number.POSITIVE_INFINITY,
      async recorded() {
        if (root && !(await root.succeeded.promise)) return false
        return session.flush().then(
          () => true,
          () => false,
        )
      },
    }
  }

  return {
    addTool({ name, description, parameters, result, parallel, run }) {
      toolNames.add(name)
      ctx.tools.register({
        name,
        description,
        parameters,
        output: {
          schema: { type: result === 'json' ? 'object' : 'string' },
          render: (_args: unknown, value: unknown) => [
            { type: 'text', text: result === 'json' ? JSON.stringify(value) : value },
          ],
        },
        isConcurrencySafe: () => parallel,
        async execute(args: unknown, exec: Execution) {
          if (!exec.agent) throw new HuddleError('refused', `${name} works only inside a conversation.`)
          return run(args, callOf(exec, sessions.of(exec.agent)))
        },
      })
    },
    addCommand({ name, description, hint, run }) {
      ctx.get('commands')?.register({
        name,
        description,
        input: { hint },
        handler: ({ agent, rawInput }: { agent: Agent; rawInput: string }) =>
          run(rawInput, sessions.of(agent)).then(
            (text) => ({ kind: 'success', text }),
            (error) => ({ kind: 'error', text: causeOf(error) }),
          ),
      })
    },
  }
}

/** On 0.2 a program has a shorter limit by default, and may ask for another. */
function programEnd(ctx: Context, program: RootCall | undefined): number {
  const { defaultMs, maxMs = PROGRAM_MS } = ctx.get('ptcRuntime')?.timeout ?? {}
  const limitMs = defaultMs
    ? Math.min(JSON.parse(String(program?.args ?? '{}')).timeoutMs ?? defaultMs, maxMs)
    : (ctx.get('codeRuntime')?.config?.maxWallMs ?? PROGRAM_MS)
  return (program?.startedAt ?? Date.now()) + limitMs - Math.min(PROGRAM_MARGIN_MS, limitMs / 4)
}

interface RootCall {
  /** As the model wrote them. */
  args: unknown
  startedAt: number
  succeeded: PromiseWithResolvers<boolean>
}

/** The calls that each session's model has made and that have no result yet. */
function followRootCalls(host: Pick<Host, 'on'>): (session: Session, id: string) => RootCall | undefined {
  const open = new WeakMap<Session, Map<string, RootCall>>()
  host.on((event) => {
    if (event.type !== 'entry' && event.type !== 'running') return
    const calls = open.get(event.session) ?? new Map<string, RootCall>()
    open.set(event.session, calls)
    const finish = (id: string, succeeded: boolean) => {
      calls.get(id)?.succeeded.resolve(succeeded)
      calls.delete(id)
    }
    if (event.type === 'running') for (const id of calls.keys()) finish(id, false)
    else if (event.entry.type === 'result') finish(event.entry.call, !event.entry.failed)
    else if (event.entry.type === 'call' && !event.entry.nested) {
      calls.set(event.entry.id, { args: event.entry.args, startedAt: Date.now(), succeeded: Promise.withResolvers() })
    }
  })
  return (session, id) => open.get(session)?.get(id)
}

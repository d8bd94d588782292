// The hooks on dsh's tool calls. A fault of ours lets the call through, and is reported.
import { causeOf } from '../errors.ts'
import { contain, report } from '../faults.ts'
import type { Objection, Outcome, ToolCall, ToolGate, ToolUse } from '../ports/tool-gate.ts'
import { abilitiesOf, describeCall, shellCall } from './calls.ts'
import type { Agent, Block, Context, Execution } from './dsh.ts'
import { textOf } from './entries.ts'
import { findForkSource } from './forks.ts'
import { LastingShells } from './lasting-shells.ts'
import { isLocalTool } from './local-tools.ts'
import type { Sessions } from './session.ts'
import { hookStepInputs } from './step-inputs.ts'
import { isToolMissing } from './tool-registry.ts'

type Next = () => Promise<unknown>

export function gateTools(ctx: Context, sessions: Sessions): ToolGate {
  const before: Parameters<ToolGate['beforeTool']>[0][] = []
  const after: Parameters<ToolGate['afterTool']>[0][] = []
  const shells = new LastingShells(ctx)
  const uses = new WeakMap<Execution, ToolUse>()
  const begun = new WeakSet<Execution>()

  function useOf(exec: Execution, agent: Agent): ToolUse {
    const known = uses.get(exec)
    if (known) return known
    const session = sessions.of(agent)
    let call: ToolCall | undefined
    const use = {
      session,
      tool: exec.name,
      nested: Boolean(exec.parent),
      get call() {
        call ??= describeCall(exec.name, exec.arguments, session.getWorkingDirectory(), shells.of(exec, session))
        return call
      },
    }
    uses.set(exec, use)
    return use
  }

  async function ask({ name }: Execution, hook: () => Objection): Promise<string | undefined> {
    try {
      return await hook()
    } catch (error) {
      report(`Could not check a call of ${name}, so it was let through: ${causeOf(error)}`)
      return undefined
    }
  }

  // Both are outermost: nobody is asked to approve a denied call, and a rejected result is not copied to a file.
  ctx.on(
    'tools/pre-execute',
    async (exec: Execution, next: Next) => {
      const { agent } = exec
      if (!agent) return next()
      await sessions.of(agent).traced
      for (const hook of before) {
        const reason = await ask(exec, () => hook(useOf(exec, agent)))
        if (reason) return { kind: 'deny', reason }
      }
      return next()
    },
    { prepend: true },
  )

  ctx.on('tools/execute', (exec: Execution, next: Next) => {
    begun.add(exec)
    return next()
  })

  ctx.on(
    'tools/post-execute',
    async (exec: Execution, result: { content: Block[]; isError: boolean }, next: Next) => {
      const { agent } = exec
      if (!agent) return next()
      const outcome: Outcome = {
        ran: begun.has(exec),
        failed: result.isError,
        get text() {
          return textOf(result.content)
        },
      }
      let text: string | undefined
      for (const hook of after) {
        const objection = await ask(exec, () => hook(useOf(exec, agent), outcome))
        text ||= objection
      }
      if (outcome.ran) contain('follow a shell', () => shells.follow(exec, sessions.of(agent), outcome))
      return text ? { kind: 'block', feedback: [{ type: 'text', text }] } : next()
    },
    { prepend: true },
  )

  const { beforeLogging, isRelayed } = hookStepInputs(ctx, sessions)
  return {
    beforeLogging,
    provenance: {
      findForkSource: (id, listCandidates) => findForkSource(ctx, id, listCandidates),
      isSideChat: ({ id }) => ctx.agents.get(id)?.session.header.origin === 'side',
      isRelayed,
    },
    beforeTool: (hook) => void before.push(hook),
    afterTool: (hook) => void after.push(hook),
    factsOf(tool, session) {
      const agent = session && ctx.agents.get(session.id)
      const lacks = (name: string) => Boolean(agent && isToolMissing(ctx, name, agent))
      return {
        ...abilitiesOf(tool.toLowerCase()),
        isLocal: isLocalTool(tool),
        missing: lacks(tool) && lacks(tool.toLowerCase()),
      }
    },
    shellCall,
  }
}

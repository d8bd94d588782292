// The further parts of dsh that children touch, as plain shapes.
import type { Model } from '../ports/host.ts'
import type { Agent, Context } from './dsh.ts'

export interface ChildAgent extends Agent {
  options: Partial<Model> & { maxTokens?: number }
  whenIdle(): Promise<void>
}

export interface ChildContext {
  /** On 0.2 the agent is the second argument of `setup` instead. */
  agent: ChildAgent
}

export interface AgentFactory {
  create(options: {
    sessionId: string
    meta: object
    agentOptions: object
    setup(agentCtx: Context & ChildContext, agent?: ChildAgent): Promise<void>
  }): Promise<{ agent: ChildAgent; dispose(): Promise<void> }>
}

interface ChildServices {
  agentPresets: {
    composedPreset(agentCtx: Context): string | undefined
    /** The instance that the agent's preset mounts in place of the host's. */
    serviceFor?(agent: Agent, name: 'fs' | 'shell'): { sandboxMode?: string } | undefined
  }
  approval: object
  apiProxy: {
    sessions: {
      models(request: { rpcId: string; payload: { sessionId: string } }): Promise<{
        result: { value?: { current: Model } }
      }>
    }
  }
}

export const serviceOf = <Name extends keyof ChildServices>(ctx: Context, name: Name) =>
  (ctx as unknown as { get(name: Name): ChildServices[Name] | undefined }).get(name)

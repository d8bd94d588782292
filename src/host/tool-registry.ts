// Queries of dsh's tool registry. From 0.2.3-alpha.3 on, `get` and `getAll` see only `run_code` in PTC mode.
import type { Agent, Context, ToolDefinition } from './dsh.ts'

/** The tool that runs a program, whose own calls are logged one by one. */
export const PROGRAM_TOOL = 'run_code'

export const findTool = ({ tools }: Context, name: string, agent: Agent): ToolDefinition | undefined =>
  tools.getRegistration?.(name, agent) ?? tools.get(name, agent)

/** False if the host cannot tell, which is the case in PTC mode without `schemas` and `getRegistration`. */
export function isToolMissing(ctx: Context, name: string, agent: Agent): boolean {
  const { tools } = ctx
  const isRegistryOpaque = !tools.schemas && !tools.getRegistration && tools.get(PROGRAM_TOOL, agent)
  return !isRegistryOpaque && !findTool(ctx, name, agent)
}

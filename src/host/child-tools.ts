// The tools that a sidecar does not get.
import type { Agent, Context } from './dsh.ts'

/** Host tools that reach another agent or the user, leave the sidecar's directory, or start work that outlives it. */
const DENIED_HOST_TOOLS = [
  ...['subagent', 'subagent_fork', 'subagent_oar', 'list_subagent_models', 'workflow', 'ralph', 'report'],
  ...['send_message', 'session_send_message', 'followup_task', 'list_agents', 'interrupt_agent', 'wait_agent'],
  ...['spawn_teammate', 'team_task_create', 'team_task_get', 'team_task_list', 'team_task_update'],
  ...['ask_user_question', 'propose_action', 'exit_plan_mode', 'im_reply', 'im_send', 'im_send_file'],
  ...['create_goal', 'get_goal', 'update_goal', 'schedule_create', 'schedule_edit', 'schedule_list', 'schedule_view'],
  ...['working_directory', 'create_worktree', 'enter_worktree', 'exit_worktree', 'change_host'],
  ...['cordis_inspect', 'plugin_manager'],
]
const DENIED_PREFIX = /^(subagent|(conversation|nest|sidecar|team|schedule|cordis)_)/

const isDenied = (name: string) => DENIED_HOST_TOOLS.includes(name) || DENIED_PREFIX.test(name)

/** The restriction hides tools from the model. The guard also covers names that are registered later or cannot be listed. */
export function restrictChildTools({ tools }: Context, agent: Agent, pluginTools: Iterable<string>): void {
  // A host with `schemas` throws for an unknown name. One without it lists nothing in PTC mode, and accepts any name.
  const listed = (tools.schemas?.(agent) ?? tools.getAll?.(agent) ?? []).map(({ name }) => name)
  const deny = (tools.schemas ? listed : [...listed, ...pluginTools, ...DENIED_HOST_TOOLS]).filter(isDenied)
  if (deny.length > 0) tools.restrict({ deny })
  tools.guard(({ name }) => (isDenied(name) ? 'A sidecar works alone. Say what you need in your answer.' : undefined))
}

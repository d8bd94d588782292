// The tools of dsh whose results come from the workspace, the web or the user, and never from another session.

const LOCAL_TOOLS = new Set([
  ...['bash', 'pwsh', 'terminal_open', 'terminal_send', 'terminal_signal', 'terminal_close', 'terminal_list'],
  ...['read', 'read_image', 'glob', 'grep', 'lsp', 'write', 'edit', 'apply_patch', 'str_replace_editor'],
  ...['working_directory', 'create_worktree', 'enter_worktree', 'exit_worktree'],
  ...['ask_user_question', 'exit_plan_mode', 'todo_write', 'skill', 'present', 'web_fetch', 'web_search'],
  ...['create_goal', 'get_goal', 'update_goal'],
])

export const isLocalTool = (tool: string): boolean => LOCAL_TOOLS.has(tool)

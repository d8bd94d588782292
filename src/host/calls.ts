// Says what a call of one of dsh's own tools would run or write, in terms that know nothing of dsh.

import { resolve } from 'node:path'
import type { LastingShell, ToolCall } from '../ports/tool-gate.ts'
import { listPatchPaths } from './patch-paths.ts'

export function describeCall(tool: string, args: unknown, cwd: string, shell?: LastingShell): ToolCall {
  const call = { tool, args, cwd }
  // Hooks see arguments before the tool has checked them.
  const text = (name: string): string | undefined => {
    const value = (args as Record<string, unknown> | null | undefined)?.[name]
    return typeof value === 'string' ? value : undefined
  }
  const runs = (script: string | undefined, powershell: boolean): ToolCall =>
    script === undefined ? call : { ...call, script: { text: script, dialect: powershell ? 'powershell' : 'sh' } }
  const writes = (path: string | undefined): ToolCall => (path ? { ...call, writes: [path] } : call)

  switch (tool) {
    case 'bash':
    case 'pwsh': {
      const running = runs(text('command'), tool === 'pwsh')
      if (shell) return { ...running, shell }
      const workdir = text('workdir')
      return { ...running, cwd: workdir ? resolve(cwd, workdir) : cwd }
    }
    case 'terminal_send':
      // The call does not say which shell the terminal runs.
      return runs(text('text'), process.platform === 'win32')
    case 'write':
    case 'edit':
      return writes(text('file_path'))
    case 'str_replace_editor':
      return text('command') === 'view' ? call : writes(text('path'))
    case 'apply_patch':
      return { ...call, writes: listPatchPaths(text('input') ?? '') }
    default:
      return call
  }
}

export function abilitiesOf(tool: string): { runs: boolean; writes: boolean } {
  const { script, writes } = describeCall(tool, { command: 'x', text: 'x', file_path: 'x', path: 'x' }, '')
  return { runs: Boolean(script), writes: Boolean(writes) }
}

export const shellCall = (command: string, cwd: string): ToolCall =>
  describeCall(process.platform === 'win32' ? 'pwsh' : 'bash', { command }, cwd)

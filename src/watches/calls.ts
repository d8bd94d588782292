// Which watches a tool call fits, and how it is put to them.
import type { ToolUse } from '../ports/tool-gate.ts'
import { findMirror } from '../rules/mirror.ts'
import type { Selector } from '../selectors/index.ts'
import { lineOf, quote } from './lines.ts'
import type { Watch } from './watches.ts'

const MAX_COMPILED = 1000
const MAX_SELECTOR_SHOWN = 80

const compiled = new Map<string, Selector>()

const isNarrowed = ({ command, path }: Pick<Watch, 'command' | 'path'>) => command !== undefined || path !== undefined

/** Throws for a selector that cannot work. */
export async function checkSelector({ command, path }: Pick<Watch, 'command' | 'path'>): Promise<void> {
  if (isNarrowed({ command, path })) (await import('../selectors/index.ts')).compileSelector({ command, path })
}

/** Why one that can work may still never fit a call made in `root`. */
export const doubtAboutSelector = async (watch: Pick<Watch, 'command' | 'path'>, root?: string) =>
  isNarrowed(watch) ? (await import('../selectors/index.ts')).doubtAbout(watch, root) : undefined

/** Before the call runs, while the files that it will move or remove are still there. */
export async function fitting(watches: Watch[], use: ToolUse, root: string): Promise<Watch[]> {
  if (!watches.some(isNarrowed)) return watches
  const { CallView, compileSelector } = await import('../selectors/index.ts')
  const view = new CallView(use.call)
  const mirror = watches.some(({ path }) => path) ? await findMirror(use.session, root) : undefined
  if (compiled.size > MAX_COMPILED) compiled.clear()
  return watches.filter(({ command, path }) => {
    const key = `${command}\0${path}`
    const selector = compiled.get(key) ?? compileSelector({ command, path })
    compiled.set(key, selector)
    return selector.call(view, root, mirror)
  })
}

export function lineForCall({ tool, call }: ToolUse, failed: boolean, { command, path }: Watch): string {
  const deeds = [
    command && `ran ${quote(command, MAX_SELECTOR_SHOWN)}`,
    path && `touched ${quote(path, MAX_SELECTOR_SHOWN)}`,
  ].filter(Boolean)
  const what = call.script?.text ?? call.writes?.join(', ') ?? JSON.stringify(call.args) ?? ''
  return lineOf(`${deeds.join(' and ') || 'called a tool'}${failed ? ' (the call failed)' : ''}`, `${tool}: ${what}`)
}

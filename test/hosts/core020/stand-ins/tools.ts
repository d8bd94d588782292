// FAKES of the tool registry's later API and of the host's own tools. The real 0.2.0-rc.2 pipeline runs every call.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { scopeOf } from '@deepseek-ai/dsh-scope'
import Tools from '@deepseek-ai/dsh-tools'

const PROGRAM_TOOL = 'run_code'

export class ToolsWithDefinitions extends Tools {
  createExecution(input) {
    const prepared = super.createExecution(input)
    prepared.exec.definition = this.get(input.name, input.agent)
    return prepared
  }
}

/** `ctx.tools` as a plugin sees it in a release with `hasToolRoots`. */
export function createRootRegistry(ctx, release) {
  const { tools } = ctx
  const isDirect = (name, scope) => tools.modeFor(scope) !== 'ptc' || name === PROGRAM_TOOL
  return {
    register: (tool) => tools.register(tool),
    guard: (guard) => tools.guard(guard),
    get: (name, scope) => (isDirect(name, scope) ? tools.get(name, scope) : undefined),
    getAll: (scope) => [...tools.view(scope).visible.values()].filter(({ name }) => isDirect(name, scope)),
    restrict({ deny }) {
      if (deny.includes(PROGRAM_TOOL)) throw new Error(`tools.restrict() cannot name "${PROGRAM_TOOL}"`)
      const { restrictableNames } = tools.view(scopeOf(ctx))
      return tools.restrict({ deny: deny.filter((name) => restrictableNames.has(name)) })
    },
    ...(release.hasToolRegistrations && { getRegistration: (name, scope) => tools.get(name, scope) }),
  }
}

/** `write` writes its file. The others only echo their arguments. */
export const hostTools = {
  inject: ['tools'],
  apply(ctx, { release, persistentShell }) {
    const writeFile = ({ file_path, content }, { session }) => {
      const path = resolve(ctx.get('workingDirectory')?.get(session) ?? session.header.cwd, file_path)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
    }
    for (const name of ['bash', 'write', 'ask_user_question', ...(release.hasApplyPatch ? ['apply_patch'] : [])]) {
      ctx.tools.register({
        name,
        description: name,
        // The persistent shell has the same name and no `workdir`. shell/tool-bash-persistent/src/index.ts
        parameters: { type: 'object', properties: persistentShell ? {} : { workdir: { type: 'string' } } },
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        async execute(args, { agent }) {
          if (name === 'write' && args.content) writeFile(args, agent)
          return `ran ${Object.values(args)}`
        },
      })
    }
  },
}

/** A program is one directive per line: CALL tool {args}. It returns the last result. */
export const ptcRuntime = {
  language: 'typescript',
  timeout: { defaultMs: 400, maxMs: 600_000 },
  resolve: (request) => request,
  async run({ program, bindings }) {
    let value
    for (const [, name, args] of program.matchAll(/^CALL (\S+) (.*)$/gm)) {
      value = await bindings[0].functions[name](JSON.parse(args)).catch((error) => `failed: ${error.message}`)
    }
    return { logs: [], value }
  },
}

// dsh's published 0.2.0-rc.2 core in this process, with the plugin loaded. stand-ins/ fakes the rest of one release.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import Agents from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import SandboxPolicy from '@deepseek-ai/dsh-sandbox-policy'
import Sessions from '@deepseek-ai/dsh-session'
import Projections from '@deepseek-ai/dsh-session-projection'
import Query from '@deepseek-ai/dsh-session-query'
import Titles from '@deepseek-ai/dsh-session-title'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import Tools from '@deepseek-ai/dsh-tools'
import * as huddle from '../../../src/index.ts'
import { scratchFolder } from '../../rig/cleanup.ts'
import { obey, textOf, until } from '../../rig/index.ts'
import { createPluginContext } from './stand-ins/context.ts'
import { controller } from './stand-ins/controller.ts'
import { factory } from './stand-ins/factory.ts'
import { autoReview, commands, projectionCache, workingDirectory } from './stand-ins/services.ts'
import { Storage } from './stand-ins/storage.ts'
import { hostTools, ToolsWithDefinitions } from './stand-ins/tools.ts'

/** Has the shape of the rig's `launch`, as far as test/host/support.ts needs it. */
export async function launchCore(release, options = {}) {
  const folder = scratchFolder('core')
  const [home, work] = ['home', 'work'].map((name) => join(folder.path, name))
  const [requests, hooks] = [[], new Set()]
  const model = {
    requestsOf: (id) => requests.filter(({ sessionId }) => sessionId === id),
    use: (hook) => hooks.add(hook) && (() => hooks.delete(hook)),
    async reply(request) {
      requests.push(request)
      for (const hook of [...hooks]) {
        const reply = await hook(request)
        if (reply !== undefined) return typeof reply === 'string' ? { text: reply } : reply
      }
      return obey(request)
    },
  }
  const disk = {
    logs: new Map(),
    workspaces: new Map(),
    directories: new Map(),
    archived: [],
    refused: [],
    reads: [],
    reviews: [],
    listings: 0,
  }
  const host = await new Core({ disk, model, home, release }).start(options)
  return { home, work, model, disk, host, close: () => host.stop().finally(folder.remove) }
}

class Core {
  constructor(parts) {
    Object.assign(this, parts)
  }

  /** `without` leaves services out, `extend` adds some, and `plugin` is the module to load. */
  async start(options = this.options) {
    this.options = options
    const { without = [], extend, tools, persistentShell, config, plugin = huddle } = options
    const { disk, model, release } = this
    this.ctx = new Context()
    const plugins = {
      systemPrompt: [SystemPrompt],
      sessions: [Sessions],
      sessionProjections: [Projections],
      agents: [Agents],
      tools: [release.hasToolRoots ? ToolsWithDefinitions : Tools, tools],
      sandboxPolicy: [SandboxPolicy, { mode: 'workspace-write' }],
      sessionTitle: [Titles, { fallbackMaxWords: 5, fallbackMaxBytes: 40, maxTitleBytes: 80 }],
      sessionPersistence: [Storage, disk],
      sessionQuery: [Query],
      agentLoop: [factory, { model, release }],
      sessionController: [controller, { disk, release }],
      commands: [commands],
      hostTools: [hostTools, { release, persistentShell }],
      autoReview: [autoReview, { disk }],
      sessionProjectionCache: [projectionCache, { disk, release }],
      ...(release.hasWorkingDirectory && { workingDirectory: [workingDirectory, { disk, release }] }),
    }
    this.fibers = []
    for (const [name, service] of Object.entries(plugins)) {
      if (!without.includes(name)) this.fibers.push(await this.ctx.plugin(...service))
    }
    await extend?.(this.ctx)
    const apply = (ctx, given) => plugin.apply(createPluginContext(ctx, release), given)
    this.fibers.push(
      await this.ctx.plugin({ inject: plugin.inject, apply }, { stateDir: join(this.home, 'huddle'), ...config }),
    )
    await until(() => this.ctx.tools.get('nest_ask_session'))
    return this
  }

  async stop() {
    for (const fiber of this.fibers.splice(0).reverse()) await fiber.dispose()
  }

  async restart(options) {
    await this.stop()
    return this.start(options)
  }

  async agent(id) {
    const found = this.ctx.agents.get(id) ?? (await this.ctx.get('sessionController').resolveAgent(id)).agent
    if (!found) throw new Error(`${id} did not open`)
    return found
  }

  async conversation(title, { cwd, permission } = {}) {
    mkdirSync(cwd, { recursive: true })
    if (!this.disk.workspaces.has(cwd)) this.disk.workspaces.set(cwd, [])
    const { sessionId } = await this.ctx.get('sessionController').create({ workspaceId: cwd })
    const { session } = await this.agent(sessionId)
    this.ctx.sessionTitle.rename(session, title)
    if (permission) session.append('sandbox/mode', { mode: permission })
    await this.prompt(sessionId, 'Hello')
    return sessionId
  }

  async send(id, text) {
    const message = createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user', rpcId: 'page' } })
    ;(await this.agent(id)).followup(message)
    return message.id
  }

  /** Returns the events of the turn that takes the prompt. */
  async prompt(id, text) {
    const messageId = await this.send(id, text)
    return until(() => {
      const log = this.history(id)
      const from = log.findIndex(({ data }) => data.id === messageId)
      const to = log.findIndex(({ type }, at) => at > from && type === 'turn/end')
      return from >= 0 && to >= 0 && log.slice(from, to + 1)
    })
  }

  async callTool(id, name, args = {}) {
    const events = await this.prompt(id, `CALL ${name} ${JSON.stringify(args)}`)
    const result = events.find(({ type }) => type === 'tool/result')
    if (!result) throw new Error(`${name} gave no result: ${JSON.stringify(events.at(-1))}`)
    const { content, isError } = result.data.message
    const text = textOf(content)
    return { text, isError, json: text.startsWith('{') ? JSON.parse(text) : undefined }
  }

  async command(id, line) {
    const [, name, rawInput] = /^\/(\S+)(.*)$/s.exec(line)
    const { handler } = this.ctx.get('commands').known.get(name)
    return handler({ agent: await this.agent(id), rawInput })
  }

  history(id) {
    return this.disk.logs.get(id).events
  }

  waitIdle(id) {
    return this.ctx.agents.get(id)?.whenIdle()
  }
}

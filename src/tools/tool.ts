// Turns one schema into a tool's definition, its check of the arguments, and its compact result.
import * as z from 'zod'
import { HuddleError } from '../errors.ts'
import { type Caller, modelOf } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { Call, ToolSpec } from '../ports/surfaces.ts'
import { explainIssues } from '../validation.ts'
import { limitError, limitResult, PageableText, type TextSections } from './result-limit.ts'

export interface ToolContext {
  huddle: Huddle
  caller: Caller
  call: Call
}

export interface Tool {
  name: string
  description: string
  schema: z.ZodObject
  result: ToolSpec['result']
  parallel: boolean
  run(args: unknown, context: ToolContext): Promise<object | string>
}

export function defineTool<Shape extends z.ZodRawShape>(tool: {
  name: string
  description: string
  parameters: Shape
  result?: ToolSpec['result']
  parallel?: boolean
  run(args: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<object | string | TextSections>
}): Tool {
  const schema = z.strictObject(tool.parameters)
  return {
    name: tool.name,
    description: tool.description,
    schema,
    result: tool.result ?? 'json',
    parallel: tool.parallel ?? false,
    async run(args, context) {
      // Models often write null for an argument that they mean to leave out.
      const isObject = typeof args === 'object' && args !== null && !Array.isArray(args)
      const parsed = schema.safeParse(
        isObject ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)) : args,
        { error: ({ code, input }) => (code === 'invalid_type' && input === undefined ? 'missing' : undefined) },
      )
      if (parsed.success) {
        return tool.run(parsed.data, context).then(
          (result) => limitResult(compact(result) as typeof result),
          (error) => Promise.reject(limitError(error)),
        )
      }
      const takes = Object.keys(tool.parameters).join(', ') || 'no arguments'
      throw new HuddleError('invalid', `${explainIssues(parsed.error)}. ${tool.name} takes ${takes}.`)
    },
  }
}

/** JSON Schema without the keys that would cost every request bytes and tell a model nothing. */
export function parametersOf({ schema }: Tool): object {
  const { $schema: _dialect, additionalProperties: _closed, ...parameters } = z.toJSONSchema(schema, { io: 'input' })
  return parameters
}

/** `ready` throws while the huddle is off, and each call then says why. */
export function offer(tool: Tool, ready: () => Huddle): ToolSpec {
  return {
    ...tool,
    parameters: parametersOf(tool),
    async run(args, call) {
      const huddle = ready()
      return huddle.track(modelOf(huddle, call.session).then((caller) => tool.run(args, { huddle, caller, call })))
    },
  }
}

/** Leaves out empty fields, at any depth. */
function compact(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(compact)
  if (typeof value !== 'object' || value === null || value instanceof PageableText) return value
  const isEmpty = (field: unknown) =>
    field === undefined || field === null || field === '' || (Array.isArray(field) && field.length === 0)
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, field]) => (isEmpty(field) ? [] : [[key, compact(field)]])),
  )
}

// Creating a conversation as the page would, with its creator's permissions.
import { randomUUID } from 'node:crypto'
import { causeOf, HuddleError } from '../errors.ts'
import type { Host, Session } from '../ports/host.ts'
import { type Context, type CreateRequest, lastOf } from './dsh.ts'
import { eventsOf } from './logs.ts'
import type { Sessions } from './session.ts'

async function createBlank(ctx: Context, payload: CreateRequest): Promise<{ sessionId: string }> {
  const controller = ctx.get('sessionController')
  if (controller) return controller.create(payload)
  const reply = await ctx.get('apiProxy')?.sessions.create({ rpcId: randomUUID(), payload })
  if (!reply) throw new Error('only the web and desktop apps can.')
  if (!reply.result.ok) throw new Error(reply.result.error.message)
  return reply.result.value
}

export async function create(
  ctx: Context,
  sessions: Sessions,
  request: Parameters<Host['create']>[0],
): Promise<Session> {
  const { creator, cwd, workingDirectory, title, preset } = request
  // Only a session created by workspace joins that workspace's group in the sidebar.
  const workspace = await ctx.get('workspaceRegistry')?.resolveByPath(cwd)
  const payload = {
    ...(workspace ? { workspaceId: workspace.id } : { cwd }),
    ...(preset ? { agentPreset: preset } : {}),
  }
  const { sessionId } = await createBlank(ctx, payload).catch((cause) => {
    throw new HuddleError('invalid', `The host could not create the conversation: ${causeOf(cause)}`, { cause })
  })
  const session = sessions.find(sessionId)
  if (!session) throw new HuddleError('refused', 'The new conversation closed at once. Try again.')

  if (workingDirectory !== cwd) await ctx.get('workingDirectory')?.set(session.agent, workingDirectory)

  // The three settings are copied one by one, since together they may match no named preset.
  const [theirs, ours] = await Promise.all([eventsOf(ctx, creator.id), eventsOf(ctx, session.id)])
  const settings = {
    'permission/preset': lastOf(theirs, 'permission/preset') && { preset: lastOf(theirs, 'permission/preset')?.preset },
    'sandbox/mode': { mode: creator.sandbox() },
    'approval/policy': lastOf(theirs, 'approval/policy') && { policy: lastOf(theirs, 'approval/policy')?.policy },
  }
  for (const type of ['permission/preset', 'sandbox/mode', 'approval/policy'] as const) {
    const data = settings[type]
    if (data && JSON.stringify(data) !== JSON.stringify(lastOf(ours, type))) session.agent.session.append(type, data)
  }
  if (title) ctx.get('sessionTitle')?.rename(session.agent.session, title)
  return session
}

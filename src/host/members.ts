// The members of dsh that the adapter calls, and the feature that each one is needed for.
import type { Context, Services } from './dsh.ts'

/** `a|b` means either name. `agent` is any open agent. A service that is absent as a whole is reported by probes.ts. */
const REQUIRED_MEMBERS: Record<string, string[]> = {
  'conversations have none of our tools': ['tools.register'],
  '/huddle and /sidecar are unavailable': ['commands.register'],
  'messages cannot be delivered': ['agents.get', 'agents.list', 'agent.followup', 'agent.steer', 'sessions.flush'],
  'queued messages cannot be withdrawn': ['agent.inbox.remove'],
  'turns cannot be stopped': ['agent.cancel'],
  'background work cannot be stopped': ['agent.inject', 'jobs.list', 'jobs.kill', 'jobs.events|onJobsChanged'],
  'closed conversations cannot be opened': ['agents.resume', 'sessionController.resolveAgent'],
  'closed conversations are not listed': ['sessionQuery.listSessions'],
  'conversations cannot be spawned': ['sessionController.create', 'workspaceRegistry.resolveByPath'],
  'sidecars cannot run': [
    ...['agents.create', 'agent.whenIdle', 'agentPresets.composedPreset', 'agentPresets.mount'],
    ...['tools.restrict', 'tools.guard', 'tools.schemas|getAll'],
  ],
  'sidecars and spawned conversations cannot start': [
    ...['agent.session.append', 'agent.session.requestHeader', 'agent.model.current', 'agent.model.select'],
    ...['sessionTitle.rename', 'sandboxPolicy.resolve', 'workingDirectory.set'],
  ],
  'permissions cannot be compared': [
    'sandboxPolicy.overrideOf',
    'agentPresets.serviceFor',
    'permissionPresets.current',
  ],
  'the task of a spawn on a wider agent preset is held': ['agentPresets.select|recompose'],
  'rules and watches cannot check calls': ['tools.get', 'workingDirectory.get'],
  "rules do not protect the host's port": ['webServer.port'],
  'archived conversations stay listed': ['workspaceRegistry.archivedSessionIds'],
}

type Members = Record<string, unknown> | undefined

function isMemberMissing(ctx: Context, path: string): boolean {
  const [service = '', ...keys] = path.split('.')
  const names = keys.pop()?.split('|') ?? []
  const root = service === 'agent' ? ctx.get('agents')?.list?.()[0] : ctx.get(service as keyof Services)
  const owner = keys.reduce((parent, key) => parent?.[key] as Members, root as Members)
  return owner !== undefined && names.every((name) => owner[name] === undefined)
}

/** Maps each missing member to what is lost without it. */
export function listMissingMembers(ctx: Context): [member: string, consequence: string][] {
  return Object.entries(REQUIRED_MEMBERS).flatMap(([consequence, paths]) =>
    paths.flatMap((path): [string, string][] => (isMemberMissing(ctx, path) ? [[path, consequence]] : [])),
  )
}

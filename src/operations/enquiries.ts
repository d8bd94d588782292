// What only a host knows and a shell may need: a session's log, its standing, and the host's own health.
import { HuddleError } from '../errors.ts'
import { recentFaults } from '../faults.ts'
import type { Core } from '../mail/core.ts'
import { getLogPage, type LogPageRequest } from '../mail/transcript.ts'
import type { Entry, Log } from '../ports/log.ts'
import { enquire, replyToEnquiries } from '../processes/enquiries.ts'
import { holderOf } from '../processes/holds.ts'
import { allProcesses, type Process } from '../processes/processes.ts'
import { redactLog } from '../rules/withheld-answers.ts'
import { modelOf } from './caller.ts'
import type { Huddle } from './huddle.ts'

/** Enough of a log's end for any status. */
const [MAX_ENTRIES, MAX_TEXTS, MAX_TEXT] = [2000, 40, 4000]

/** `withheldIds` are the questions whose answers the reader must not see. */
type TranscriptRequest = LogPageRequest & { withheldIds?: string[] }

const REPLIES = {
  async log({ host }: Huddle, id: string) {
    const log = await host.log(id)
    return { title: log.title, blank: log.blank, sandbox: log.sandbox, eventCount: log.eventCount, end: endOf(log) }
  },
  async transcript({ host }: Huddle, id: string, request: TranscriptRequest) {
    return getLogPage(redactLog(await host.log(id), request.withheldIds ?? []), request)
  },
  /** Whom an open session speaks as, and with what permissions and cause. */
  async standing(huddle: Huddle, id: string) {
    const session = huddle.host.session(id)
    if (!session) return undefined
    const { self, cause, sandbox } = await modelOf(huddle, session)
    return { speaksAs: self.id, cause, sandbox }
  },
  async health({ host }: Huddle) {
    return { probes: host.probes(), faults: recentFaults() }
  },
}

type Subject = keyof typeof REPLIES
type Reply<About extends Subject> = Awaited<ReturnType<(typeof REPLIES)[About]>>

/** Newest first, without the bulk: tools' arguments and results, thinking, and the host's own context. */
function endOf(log: Log): Entry[] {
  const entries: Entry[] = []
  let texts = 0
  const brief = (text: string) => (text.trim() && ++texts <= MAX_TEXTS ? text.slice(0, MAX_TEXT) : '')
  for (const entry of log.newestFirst()) {
    if (entry.type === 'call') entries.push({ ...entry, args: null })
    else if (entry.type === 'result') entries.push({ ...entry, text: '' })
    else if (entry.type === 'output') entries.push({ ...entry, text: brief(entry.text), thinking: '' })
    else if (entry.type === 'input') entries.push({ ...entry, text: entry.from === 'context' ? '' : brief(entry.text) })
    else entries.push(entry)
    if (entries.length === MAX_ENTRIES) break
  }
  return entries
}

export function serveShells(huddle: Huddle): void {
  replyToEnquiries(huddle.store, huddle.processes.self, async ({ about, session, args }) => {
    if (!Object.hasOwn(REPLIES, about)) throw new Error('dsh runs another version of dsh-huddle than this command.')
    return REPLIES[about as Subject](huddle, session, JSON.parse(args))
  })
}

export const askHost = <About extends Subject>(
  { store, processes }: Core,
  host: Process,
  about: About,
  session = '',
  args = {},
) => enquire(store, processes.self, host, { about, session, args: JSON.stringify(args) }) as Promise<Reply<About>>

/** Its holder, or else any host that stays. */
function getLogHost(core: Core, id: string): Process {
  const host =
    holderOf(core.store, id) ?? allProcesses(core.store).find(({ role }) => role === 'web' || role === 'host')
  if (!host || host.role === 'off')
    throw new HuddleError('unsupported', 'No dsh is running with the plugin, so its log cannot be read.')
  return host
}

/** The end of a log. */
export async function borrowLog(core: Core, id: string): Promise<Log> {
  const { end, ...facts } = await askHost(core, getLogHost(core, id), 'log', id)
  return { ...facts, newestFirst: () => end }
}

/** A CLI process has only the abridged end of a log, so a host computes its page. */
export const readLogPage = (huddle: Huddle, id: string, request: TranscriptRequest): Promise<Reply<'transcript'>> =>
  huddle.host.role === 'shell'
    ? askHost(huddle, getLogHost(huddle, id), 'transcript', id, request)
    : REPLIES.transcript(huddle, id, request)

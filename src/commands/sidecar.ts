// The /sidecar command, and the lines on sidecars in /huddle.
import { HuddleError } from '../errors.ts'
import { type Caller, personIn } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import { cancelSidecar, discardSidecar, mergeSidecar } from '../operations/sidecars/control.ts'
import { listSidecars, sidecarDiff, sidecarLog, sidecarResult } from '../operations/sidecars/read.ts'
import { continueSidecar, startSidecar } from '../operations/sidecars/start.ts'
import type { Session } from '../ports/host.ts'
import type { CommandSpec } from '../ports/surfaces.ts'
import { sidecarsCalled } from '../sidecars/names.ts'
import type { Runner } from '../sidecars/runner.ts'
import { pageText, resultText, typed } from '../tools/sidecar-texts.ts'
import { reachOf } from '../tools/sidecars.ts'
import type { Section } from './huddle.ts'
import { listOf } from './sections.ts'
import { readLine, USAGE } from './sidecar-line.ts'
import {
  cancelledText,
  diffText,
  discardText,
  listText,
  mergeText,
  startedText,
  summaryLine,
} from './sidecar-replies.ts'

const FINISHED_SHOWN = 10
const OVERVIEW_SHOWN = 20

export const sidecarCommand = (ready: () => Huddle, runnerOf: (huddle: Huddle) => Runner): CommandSpec => ({
  name: 'sidecar',
  description: 'Run a task in the background, then read, diff and merge its work',
  hint: '[--name N] [--cwd D] [--worktree] <task> | list|result|log|cancel|continue|diff|merge|discard',
  async run(input, session) {
    const huddle = ready()
    const runner = runnerOf(huddle)
    return huddle.track(personIn(huddle, session).then((caller) => obey(huddle, runner, caller, session, input)))
  },
})

async function obey(huddle: Huddle, runner: Runner, caller: Caller, session: Session, input: string): Promise<string> {
  const reach = reachOf(caller)
  const line = readLine(input, (text) => sidecarsCalled(huddle.store, text, reach).length > 0)
  switch (line.verb) {
    case 'help':
      return USAGE
    case 'list':
      return listText(listSidecars(huddle, reach, FINISHED_SHOWN))
    case 'start': {
      const overridden = line.worktree && line.cwd !== undefined && '--cwd is ignored: --worktree overrides it.'
      return startedText(await startSidecar(huddle, runner, session, line), overridden)
    }
    case 'continue':
      return startedText(await continueSidecar(huddle, runner, session, line))
    case 'result':
      return resultText(await sidecarResult(huddle, line.selector, reach))
    case 'log':
      return pageText(await sidecarLog(huddle, line, reach), (next) => `/sidecar log ${typed(line.selector)} ${next}`)
    case 'cancel':
      return cancelledText(await cancelSidecar(huddle, line.selector, reach))
    case 'diff':
      return diffText(await sidecarDiff(huddle, line.selector, reach))
    case 'discard':
      return discardText(await discardSidecar(huddle, line.selector, reach))
    case 'merge': {
      const merge = await mergeSidecar(huddle, line.selector, reach)
      if ('files' in merge) throw new HuddleError('refused', mergeText(merge))
      return mergeText(merge)
    }
  }
}

export const sidecarOverview: Section = (huddle, caller) => {
  const pending = listSidecars(huddle, reachOf(caller))
  return listOf(`Sidecars (${pending.length})`, pending.slice(0, OVERVIEW_SHOWN).map(summaryLine))
}

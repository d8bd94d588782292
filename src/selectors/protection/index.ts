// Detects a call that could remove or change rules without the user: through the host's API, or in the store.

import type { ApiAddress } from '../../ports/routes.ts'
import type { Run } from '../shell/script.ts'
import type { CallView } from '../view.ts'
import { containsApiAddress } from './address.ts'
import { StoreMatcher } from './store.ts'

export interface ProtectedResources {
  stateDir: string
  /** Called for each tool call, because the server starts listening after the plugin loads. */
  getApiAddress(): ApiAddress
}

export type ProtectedResource = 'api' | 'store'

/** Programs that open no connection, and whose file changes `CallView.changes` reports. */
const PASSIVE_PROGRAMS = new Set(
  (
    'echo printf printenv cat head tail grep rg ls stat du file wc sort uniq cut tr sed diff cmp cp tee find git cd ' +
    'pwd test [ true sha256sum lsof write-output write-host select-string get-content get-childitem'
  ).split(' '),
)
/** Arguments with these names hold code. Other text, such as a message or a search pattern, is only data. */
const CODE_ARGUMENT = /^(code|script|source|program|command|cmd|args|argv|expression|function|sql)$/i

const isPassive = ({ name, args }: Run): boolean => PASSIVE_PROGRAMS.has(name) || (name === 'env' && args.length === 0)

export function compileProtection(
  { stateDir, getApiAddress }: ProtectedResources,
  platform: NodeJS.Platform = process.platform,
): (view: CallView) => ProtectedResource | undefined {
  const store = new StoreMatcher(stateDir, platform)

  function inspectScript(view: CallView, text: string): ProtectedResource | undefined {
    const { runs = [], redirects = [] } = view.script ?? {}
    const activeRuns = runs.filter((run) => !isPassive(run))
    if (activeRuns.some((run) => store.isOpenedByRun(run, view.disk))) return 'store'
    const redirectPaths = redirects.map(({ path }) => path)
    if (activeRuns.length === 0 && !text.includes('/dev/tcp/')) return undefined
    // The whole script counts, because a pipe or a file can carry the address to the command that uses it.
    const expandedLines = activeRuns.map(({ args }) => args.join(' '))
    const searched = [text, ...expandedLines, ...redirectPaths].join('\n').toLowerCase()
    return containsApiAddress(searched, getApiAddress()) ? 'api' : undefined
  }

  function inspectArguments(view: CallView): ProtectedResource | undefined {
    const address = getApiAddress()
    const pending: [name: string, value: unknown, isCode: boolean][] = [['', view.call.args, false]]
    for (const [name, value, isCode] of pending) {
      if (typeof value === 'object') {
        for (const [key, child] of Object.entries(value ?? {}))
          pending.push([key, child, isCode || CODE_ARGUMENT.test(key)])
        continue
      }
      const text = String(value).trim()
      if (isCode && store.isNamedInCode(text, view.disk)) return 'store'
      const isUrl = /^(ur[li]|href|endpoint|address)$/i.test(name) || /^(https?|wss?):\S+$/i.test(text)
      const searched = /^port$/i.test(name) ? `port ${text}` : isCode || isUrl ? text : ''
      if (searched && containsApiAddress(searched.toLowerCase(), address)) return 'api'
    }
    return undefined
  }

  return (view) => {
    const { script, writes } = view.call
    if (store.isChangedByCall(view)) return 'store'
    if (script) return inspectScript(view, script.text)
    return writes ? undefined : inspectArguments(view)
  }
}

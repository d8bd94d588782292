// The cmdlets and .NET calls that change files, and which of their parameters they change.

import { cmdletPaths, LIST_SEPARATOR, readCmdlet } from '../shell/cmdlets.ts'
import { byName, type Options } from '../shell/options.ts'
import type { Run } from '../shell/script.ts'
import { copied, moved, removed, type Target, written } from './target.ts'

const destination = ({ values, operands }: Options) => values('destination destinationpath')[0] ?? operands[0] ?? '.'

const CMDLETS = byName<(paths: string[], cmdlet: Options) => Target[]>({
  'remove-item': (paths, { operands, values }) => {
    const names = values('filter include').slice(0, 16)
    const all = paths.concat(operands)
    return removed(
      names.length > 0
        ? all.flatMap((path) => names.map((name) => `${path.replace(/[/\\]?\*$/, '') || '.'}/**/${name}`))
        : all,
    )
  },
  'set-content add-content clear-content out-file tee-object export-csv set-itemproperty': written,
  'new-item': (paths, { values }) =>
    written((paths.length > 0 ? paths : ['.']).map((path) => [path, ...values('name')].join('/'))),
  'copy-item': (paths, cmdlet) => copied(paths, destination(cmdlet)),
  'move-item': (paths, cmdlet) => moved(paths, destination(cmdlet)),
  'rename-item': (paths, { values, operands }) =>
    removed(paths).concat(written(paths.map((path) => `${path}/../${values('newname')[0] ?? operands[0]}`))),
  'expand-archive compress-archive': (_, cmdlet) => written([destination(cmdlet)]),
  'invoke-webrequest invoke-restmethod': (_, { values }) => written(values('outfile')),
  'robocopy xcopy': (paths, cmdlet) =>
    copied(
      paths.map((path) => `${path}/.`),
      `${destination(cmdlet)}/`,
    ),
})

/** These take their paths from a pipeline when given none. */
const PIPED = /^(remove-item|clear-content|(copy|move|rename)-item)$/

export function cmdletTargets({ name, args, input }: Run): Target[] {
  const [, method] = /io\.(?:file|directory)\]::(write|append|create|delete|move|copy)/.exec(name) ?? []
  if (method) {
    const [first = '', second] = args[0]?.split(LIST_SEPARATOR) ?? []
    if (method === 'copy' || method === 'move') return (method === 'copy' ? copied : moved)([first], second)
    return (method === 'delete' ? removed : written)([first])
  }
  const targets = CMDLETS.get(name)
  if (!targets) return []
  const cmdlet = readCmdlet(args)
  if (cmdlet.values('whatif')[0] === 'true') return []
  const paths = cmdletPaths(cmdlet)
  return targets(paths.length === 0 && PIPED.test(name) ? input.split(LIST_SEPARATOR) : paths, cmdlet)
}

// PowerShell's aliases, and its way of passing parameters.

import { byName, isOption, type Options } from './options.ts'

export const CMDLET_OF = byName({
  'rm del erase rd rmdir ri': 'remove-item',
  'mv move mi': 'move-item',
  'cp copy cpi': 'copy-item',
  'ren rni': 'rename-item',
  'ni md': 'new-item',
  sc: 'set-content',
  ac: 'add-content',
  clc: 'clear-content',
  tee: 'tee-object',
  'ls dir gci': 'get-childitem',
  gi: 'get-item',
  where: 'where-object',
  select: 'select-object',
  iwr: 'invoke-webrequest',
  irm: 'invoke-restmethod',
})

const SWITCHES = 'recurse force rf whatif confirm append nonewline noclobber passthru verbose file directory wait'
const VALUED = 'path literalpath filepath destination destinationpath newname name value filter include outfile'
/** Any prefix names a parameter, and an ambiguous one is read as the first here. */
const PARAMETERS = `path ${SWITCHES} ${VALUED} notypeinformation nonewwindow usebasicparsing`.split(' ')

/** The items of a list such as `a, b` travel as one word, joined by this. */
export const LIST_SEPARATOR = '\n'

export function readCmdlet(args: string[]): Options {
  const given = new Map<string, string>()
  const operands: string[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? ''
    if (!isOption(arg)) {
      // del /s /q, from cmd.exe.
      if (!/^\/[a-z]$/i.test(arg)) operands.push(arg)
      continue
    }
    const [prefix = '', ...attached] = arg.slice(1).split(':')
    const lower = prefix.toLowerCase()
    const name = lower === 'name' ? lower : (PARAMETERS.find((known) => known.startsWith(lower)) ?? lower)
    const isSwitch = SWITCHES.split(' ').includes(name) || /^(no|use)/.test(name)
    given.set(name, attached.join(':') || (isSwitch ? 'true' : (args[++index] ?? '')))
  }
  const values = (names: string) => names.split(' ').flatMap((name) => given.get(name)?.split(LIST_SEPARATOR) ?? [])
  return { operands, values, has: (names) => values(names).length > 0 }
}

/** The paths that a cmdlet works on: named, or else its first operand, which is then used up. */
export function cmdletPaths(cmdlet: Options): string[] {
  const named = cmdlet.values('path literalpath filepath')
  return named.length > 0 ? named : (cmdlet.operands.shift()?.split(LIST_SEPARATOR) ?? [])
}

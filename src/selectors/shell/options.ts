// Reading a command line: the program's name, its options and its operands.

/** Stands for a part of a word that only running the script would tell. */
export const UNKNOWN = '\0'

export const isOption = (word: string): boolean => word.length > 1 && word.startsWith('-')

export const programName = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '')
    // Versions, as in `npx vercel@latest`, `pip3` and `python3.12`.
    .replace(/(?<=.)@[^@]*$|(?<=^pip)[\d.]+$|(?<=^python3)\.\d+$/, '')

/** A lookup table from rows whose keys list names, separated by spaces. */
export const byName = <T>(rows: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(rows).flatMap(([names, row]) => names.split(' ').map((name) => [name, row] as const)))

export interface Options {
  operands: string[]
  /** Whether any of these space-separated options was given. */
  has(names: string): boolean
  values(names: string): string[]
}

/**
 * Reads as getopt does. `valued` lists the options that take a value.
 * With `leading`, the first operand ends the options, as it does for a program that runs another.
 */
export function readOptions(args: string[], valued = '', leading = false): Options {
  const takesValue = valued.split(' ')
  const given: [name: string, value: string][] = []
  let operands: string[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? ''
    if (arg === '--' || (leading && !isOption(arg))) {
      operands = operands.concat(args.slice(arg === '--' ? index + 1 : index))
      break
    }
    if (!isOption(arg)) operands.push(arg)
    else if (takesValue.includes(arg)) given.push([arg, args[++index] ?? ''])
    else if (arg.startsWith('--')) {
      const [name = '', ...value] = arg.split('=')
      given.push([name, value.join('=')])
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`
        const hasValue = takesValue.includes(name)
        given.push([name, hasValue ? arg.slice(at + 1) || (args[++index] ?? '') : ''])
        if (hasValue) break
      }
    }
  }
  const values = (names: string): string[] => {
    const wanted = names.split(' ')
    return given.filter(([name]) => wanted.includes(name)).map(([, value]) => value)
  }
  return { operands, values, has: (names) => values(names).length > 0 }
}

/** Splits git's own options from its subcommand and the rest. */
export function gitCall(args: string[]): { folders: string[]; rest: string[]; options: Options } {
  const options = readOptions(args, '-C -c --git-dir --work-tree --namespace --config-env --attr-source', true)
  return { folders: options.values('-C --work-tree'), rest: options.operands, options }
}

// Compares a selector's subcommands and operands with those of a command.

import { byName, isOption } from './shell/options.ts'
import { mayBeOptionValue } from './synonyms.ts'

/** How many more subcommands follow the first one, by program, or by program and first subcommand. */
const NESTED_SUBCOMMAND_COUNTS = new Map([
  ...byName({ 'gh glab aws': 1, 'az gcloud': 4 }),
  ...Object.entries({
    'docker podman': 'builder buildx compose container context image network secret service stack system volume',
    'kubectl oc': 'auth certificate config rollout set',
    'terraform tofu': 'state workspace',
    'npm pnpm yarn bun': 'access cache config dist-tag owner run run-script token',
    git: 'bisect lfs notes reflog remote sparse-checkout submodule subtree worktree',
    helm: 'dependency plugin registry repo',
    uv: 'cache pip python tool',
  }).flatMap(([programs, groups]) =>
    programs.split(' ').flatMap((program) => groups.split(' ').map((group) => [`${program} ${group}`, 1] as const)),
  ),
])

export const normalizeOperand = (word: string): string =>
  word
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.\/(?=.)|(?<=.)\/$/g, '')

/**
 * The leading words of a selector that are subcommands, which have a fixed position. In an unknown program, a second
 * word may as well be an operand, as in `pip install requests`, which can come anywhere.
 */
export function listSubcommands(program: string, words: string[]): string[] {
  const start = words.findIndex((word) => !isOption(word))
  const [first = '', ...rest] = start < 0 ? [] : words.slice(start).map(normalizeOperand)
  const nestedCount = NESTED_SUBCOMMAND_COUNTS.get(program) ?? NESTED_SUBCOMMAND_COUNTS.get(`${program} ${first}`) ?? 0
  if (!(nestedCount > 0 ? /^[a-z][a-z\d:-]*$/ : /^[a-z][a-z:-]*$/).test(first)) return []
  const nested = rest.slice(0, nestedCount)
  const end = nested.findIndex((word) => !/^[a-z][a-z\d:-]*$/.test(word))
  return [first, ...(end < 0 ? nested : nested.slice(0, end))]
}

/** The index in `args` after the last of `subcommands`, or -1. Only options and their values may precede each. */
export function findSubcommandsEnd(program: string, args: string[], subcommands: string[]): number {
  // An unknown option may take a value, so this follows each reading: the counts of subcommands matched so far.
  let matchedCounts = [0]
  if (subcommands.length === 0) return 0
  for (const [index, arg] of args.entries()) {
    const word = normalizeOperand(arg)
    const advanced = matchedCounts.filter((count) => subcommands[count] === word).map((count) => count + 1)
    if (advanced.includes(subcommands.length)) return index + 1
    matchedCounts =
      mayBeOptionValue(program, args, index) || /^[-+]/.test(arg)
        ? [...new Set([...matchedCounts, ...advanced])]
        : advanced
    if (matchedCounts.length === 0) break
  }
  return -1
}

export function containsInOrder(words: string[], expected: string[], startIndex: number): boolean {
  let next = startIndex
  return expected.every((word) => {
    next = words.indexOf(word, next) + 1
    return next > 0
  })
}

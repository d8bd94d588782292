// What the person is told about the three plugins that this one replaces, and about their data.
import { keptProblems, takenOver } from '../importers/ledger.ts'
import { plural } from '../text.ts'
import type { Section } from './huddle.ts'
import { listOf } from './sections.ts'

export const clashWith = (plugin: string): string =>
  `${plugin} is still installed, and answers in place of dsh-huddle's tools of the same names. ` +
  `Run "dsh plugin --profile web remove ${plugin}" (likewise for any other profile), then restart dsh. Its data is kept.`

export const counted = (counts: [kind: string, count: number][]): string =>
  counts.map(([kind, count]) => plural(count, kind).replace(/watchs$/, 'watches')).join(', ')

export const importsDoctor =
  (installed: () => string[]): Section =>
  ({ store }) => {
    const taken = counted(takenOver(store).map(({ kind, count }) => [kind, count]))
    return listOf('Older plugins', [
      ...installed().map(clashWith),
      ...(taken ? [`Taken over: ${taken}.`] : []),
      ...keptProblems(store).flatMap(({ path, problems }) => problems.map((problem) => `${path}: ${problem}`)),
    ])
  }

export const importsOverview =
  (installed: () => string[]): Section =>
  ({ store }) => [
    ...installed().map(clashWith),
    ...(keptProblems(store).length > 0
      ? ["Some of an older plugin's data was not taken over. See /huddle doctor."]
      : []),
  ]

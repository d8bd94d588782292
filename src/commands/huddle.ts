// The /huddle command: picks the subcommand. Features add their own, and their own parts of the overview and the doctor.
import { HuddleError } from '../errors.ts'
import { type Caller, personIn } from '../operations/caller.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { CommandSpec } from '../ports/surfaces.ts'
import { clip, nameKey } from '../text.ts'
import { firstWord } from './words.ts'

export interface Subcommand {
  /** Its name, then its arguments. */
  usage: string
  run(input: string, huddle: Huddle, caller: Caller): Promise<string>
}

/** Lines for the person to read. */
export type Section = (huddle: Huddle, caller: Caller) => string[]

export interface HuddleParts {
  subcommands: Subcommand[]
  overview: Section[]
  doctor: Section[]
}

const nameOf = ({ usage }: Subcommand) => firstWord(usage).word

export function huddleCommand(parts: HuddleParts, ready: () => Huddle): CommandSpec {
  const show = (sections: Section[]) => async (_input: string, huddle: Huddle, caller: Caller) =>
    sections.flatMap((section) => section(huddle, caller)).join('\n')
  const subcommands = [...parts.subcommands, { usage: 'doctor', run: show(parts.doctor) }]
  return {
    name: 'huddle',
    description: 'See and steer how your conversations work together',
    hint: `[${subcommands.map(nameOf).join('|')}]`,
    async run(input, session) {
      const { word, rest } = firstWord(input)
      const run = word
        ? subcommands.find((subcommand) => nameOf(subcommand) === nameKey(word))?.run
        : show(parts.overview)
      if (!run) {
        const usages = subcommands.map(({ usage }) => `/huddle ${usage}`).join('\n')
        throw new HuddleError('invalid', `/huddle has no "${clip(word, 40)}". It has:\n${usages}`)
      }
      const huddle = ready()
      return huddle.track(personIn(huddle, session).then((caller) => run(rest, huddle, caller)))
    },
  }
}

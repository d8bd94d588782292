// The text of a notice: one line for each event. The text is all that travels, so merging reads it back.
import { clip } from '../text.ts'

const MAX_DETAIL = 240
const MAX_ALIKE = 3
export const MAX_LINES = 60

const LINE = /^(?<headline>.*?)(?<detail>: "(?:[^"\\]|\\.)*")?(?: \(\+(?<earlier>\d+) earlier\))?$/
const LEFT_OUT = /^\((\d+) earlier events left out\)$/

/** A peer's text as one quoted line, so that it cannot pass for an event. */
export const quote = (text: string, max = MAX_DETAIL): string =>
  JSON.stringify(
    clip(
      text
        .trimStart()
        .slice(0, max * 8)
        .replaceAll('\x85', ' '),
      max,
    ),
  )

/** `It` is the notice's sender. */
export const lineOf = (predicate: string, detail = ''): string =>
  `It ${predicate}${detail.trim() ? `: ${quote(detail)}` : ''}`

/** For a notice that has several origins, and so no sender. */
export const attribute = (body: string, name: string): string =>
  body.replace(/^It /gm, () => `${name.replaceAll('"', "'")} `)

/** Keeps the latest few lines of each origin and kind, and counts the rest. `bodies` come oldest first. */
export function mergeBodies(bodies: string[]): string {
  const lines = new Set<{ headline: string; text: string; earlier: number }>()
  const alike = new Map<string, { headline: string; text: string; earlier: number }[]>()
  let leftOut = 0
  for (const written of bodies.flatMap((body) => body.split('\n'))) {
    const count = LEFT_OUT.exec(written)?.[1]
    if (count) {
      leftOut += Number(count)
      continue
    }
    const { headline = written, detail = '', earlier = 0 } = LINE.exec(written)?.groups ?? {}
    const line = { headline, text: headline + detail, earlier: Number(earlier) }
    const kept = alike.get(headline) ?? []
    const replaced = kept.find(({ text }) => text === line.text) ?? (kept.length < MAX_ALIKE ? undefined : kept[0])
    if (replaced && lines.delete(replaced)) line.earlier += replaced.earlier + 1
    alike.set(headline, [...kept.filter((other) => other !== replaced), line])
    lines.add(line)
  }
  const all = [...lines]
  for (const { earlier } of all.slice(0, -MAX_LINES)) leftOut += earlier + 1
  return [
    ...(leftOut > 0 ? [`(${leftOut} earlier events left out)`] : []),
    ...all.slice(-MAX_LINES).map(({ text, earlier }) => (earlier > 0 ? `${text} (+${earlier} earlier)` : text)),
  ].join('\n')
}

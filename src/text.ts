// Small text helpers that every layer shares.

/** One line of at most `max` characters. */
export function clip(text: string, max: number): string {
  const line = text.trimStart().replace(/\s+/g, ' ').trimEnd()
  return line.length > max ? `${line.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…` : line
}

/** The form in which names are compared: case, full-width forms, spacing and a leading `@` make no difference. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^@ ?/, '')

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

// Shortens texts and lists to a size in bytes. Tool results and delivered messages both use it.

export type MeasureBytes = (text: string) => number

/** Returns the call that reads a text from `offset`, the index of its first omitted character. */
export type FormatReadCall = (offset: number) => string

export const getUtf8Bytes: MeasureBytes = (text) => Buffer.byteLength(text)

export const getJsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value))

export const sumValues = (values: number[]): number => values.reduce((total, value) => total + value, 0)

/** Whether cutting `text` before `index` would separate a surrogate pair. */
const splitsSurrogatePair = (text: string, index: number) => (text.codePointAt(index - 1) ?? 0) > 0xffff

/** `index`, or the one before it if `index` is inside a surrogate pair. */
export const floorToCodePoint = (text: string, index: number): number =>
  index - Number(splitsSurrogatePair(text, index))

/** The largest integer from 0 to `max` for which the monotonic `fits` holds, or 0 if there is none. */
export function findLargest(max: number, fits: (value: number) => boolean): number {
  let [low, high] = [0, max]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(middle)) low = middle
    else high = middle - 1
  }
  return low
}

/** The largest size limit per item that keeps the total within `maxBytes`: what short items do not use goes to long ones. */
export const getFairShare = (sizes: number[], maxBytes: number): number =>
  findLargest(maxBytes, (share) => sumValues(sizes.map((size) => Math.min(size, share))) <= maxBytes)

/** Replaces the middle of a text above `maxBytes` with a marker. The result is never shorter than the marker. */
export function truncateMiddle(
  text: string,
  maxBytes: number,
  {
    formatReadCall,
    measureBytes = getUtf8Bytes,
  }: { formatReadCall?: FormatReadCall; measureBytes?: MeasureBytes } = {},
): string {
  if (text.length <= maxBytes && measureBytes(text) <= maxBytes) return text
  const keepEnds = (length: number) => {
    const headEnd = floorToCodePoint(text, length)
    const tailStart = text.length - length + Number(splitsSurrogatePair(text, text.length - length))
    const hint = formatReadCall ? ` Read them with ${formatReadCall(headEnd)}` : ''
    // The ellipsis keeps the tail from starting a line, where it could imitate a message header.
    return `${text.slice(0, headEnd)}…\n[${tailStart - headEnd} characters omitted.${hint}]\n…${text.slice(tailStart)}`
  }
  const maxLength = Math.floor(Math.min(text.length - 1, maxBytes) / 2)
  return keepEnds(findLargest(maxLength, (length) => measureBytes(keepEnds(length)) <= maxBytes))
}

/** Removes rows from the end of the longest list until the JSON of all rows fits `maxBytes`. */
export function dropExcessRows(lists: unknown[][], maxBytes: number): void {
  const getRowBytes = (row: unknown) => getJsonBytes(row) + ','.length
  let bytes = sumValues(lists.flat().map(getRowBytes))
  while (bytes > Math.max(maxBytes, 0)) {
    bytes -= getRowBytes(lists.reduce((a, b) => (b.length > a.length ? b : a)).pop())
  }
}

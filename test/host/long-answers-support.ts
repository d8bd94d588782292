// Generates long texts, and restores truncated ones by making the call that their marker names.
import { expect } from 'vitest'

export const TRUNCATION_MARKER = /…\n\[(\d+) characters omitted\. Read them with (\w+) (\{.*\})\]\n…/

/** Numbered lines with Chinese, emoji and characters that JSON escapes, so that a wrong offset changes the text. */
export function createLongText(label, bytes) {
  let text = `${label} start`
  for (let line = 0, size = 0; size < bytes; line++) {
    const next = `\n${line} "金额" 😀 \\${label}`
    size += Buffer.byteLength(next)
    text += next
  }
  return `${text}\n${label} end`
}

/** `callTool(name, args)` returns a JSON result. Returns the text before the marker, followed by all further pages. */
export async function restoreText(truncatedText, callTool) {
  expect(truncatedText).toMatch(TRUNCATION_MARKER)
  const { index, 2: tool, 3: json } = TRUNCATION_MARKER.exec(truncatedText)
  const args = JSON.parse(json)
  let text = truncatedText.slice(0, index)
  for (let offset = args.offset; offset !== undefined;) {
    const page = await callTool(tool, { ...args, offset })
    text += page.messages.map((message) => message.text).join('')
    offset = page.next
  }
  return text
}

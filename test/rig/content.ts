// Reading message content, which is a string or a list of blocks.

export function textOf(content): string {
  if (typeof content === 'string') return content
  return (content ?? []).map((block) => (block.type === 'text' ? block.text : '')).join('')
}

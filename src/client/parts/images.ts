// Keeps a peer's Markdown from loading images: the request would carry whatever the peer put into the address.

const CODE_OR_IMAGE = /(`{1,3}).*?\1|!\[([^[\]]*)\]\(/gs
/** Every `![` but one whose bracket plainly closes with no address after it, as in `vec![1, 2]`. */
const MAY_OPEN_IMAGE = /!\[(?![^[\]`\\<$]*\](?!\())/g

/** An image becomes a link. The second pass trusts no guess at what is code, so nothing left can open an image. */
export function withoutImages(markdown: string): string {
  const linked = markdown.replace(CODE_OR_IMAGE, (whole, code, alt) => (code ? whole : `[${alt.trim() || 'image'}](`))
  // With a definition (`[name]: address`), a bare `![name]` is an image too.
  return linked.replace(linked.includes(']:') ? /!\[/g : MAY_OPEN_IMAGE, '! [')
}

// Finds the host's own HTTP address in text.

import { hostname, networkInterfaces } from 'node:os'
import type { ApiAddress } from '../../ports/routes.ts'

/** How far before a port number the host name is searched for. */
const LOOKBEHIND_LENGTH = 100
const LOCAL_HOSTNAME =
  /^(127\.|0\.0\.0\.0$|\[::(1|ffff:7f\w\w:\w+)?\]$)|(^|\.)(localhost|localdomain)$|^(ip6-(localhost|loopback)|host\.docker\.internal)$/

/** `text` is in lower case. */
export function containsApiAddress(text: string, { port, variable, path }: ApiAddress): boolean {
  if (text.includes(variable.toLowerCase()) || text.includes(path)) return true
  if (port === undefined || !text.includes(String(port))) return false
  const occurrences = text.matchAll(new RegExp(`(?<![\\w.])0*${port}(?!\\w)`, 'g'))
  const prefixes = Array.from(occurrences, ({ index }) => text.slice(Math.max(0, index - LOOKBEHIND_LENGTH), index))
  let localNames: string[] | undefined
  const isLocalHost = (word: string): boolean => {
    // The URL parser normalizes 127.1, 0x7f000001, 2130706433 and the long forms of ::1.
    const name = URL.parse(`http://${word}`)?.hostname.replace(/\.$/, '') ?? ''
    localNames ??= listLocalNames()
    return LOCAL_HOSTNAME.test(name) || localNames.includes(name)
  }
  return [...new Set(prefixes)].some((prefix) => {
    const words = prefix.split(/[^\w.:%[\]-]+/).filter(Boolean)
    const word = words.at(-1) ?? ''
    // A client that is given only a port, as in `{ port: 3080 }` and `http :3080`, connects to the loopback address.
    if (/^-*port:?$/.test(word) || /\s:$/.test(prefix)) return true
    if (prefix.endsWith(':')) return isLocalHost(word.replace(/^tcp\d?:|:$/g, ''))
    // As in `nc localhost 3080` and `/dev/tcp/127.0.0.1/3080`. A bare number is more often another argument.
    return !/^\d*$/.test(word) && isLocalHost(word.includes('::') && !word.includes('[') ? `[${word}]` : word)
  })
}

function listLocalNames(): string[] {
  const name = hostname().toLowerCase()
  try {
    const interfaces = Object.values(networkInterfaces()).flatMap((entries) => entries ?? [])
    return [
      name,
      `${name}.local`,
      ...interfaces.map(({ address, family }) => (family === 'IPv6' ? `[${address}]` : address)),
    ]
  } catch {
    // Some sandboxes forbid listing network interfaces.
    return [name]
  }
}

// Counts what became of each message, from the hosts' logs alone.
import { textOf } from '../rig/index.ts'

/** `logs` maps each session to its events. A message is accepted once its sender's log holds the tool's receipt. */
export function audit(logs) {
  const accepted = new Set()
  const arrivals = new Map()
  const latest = new Map()
  let outOfOrder = 0
  let refused = 0
  for (const [session, events] of logs) {
    for (const { type, data } of events) {
      if (type === 'tool/result') {
        const text = textOf(data.message.content[0].content)
        const id = /"messageId":"([^"]+)"/.exec(text)?.[1]
        if (id) accepted.add(id)
        else if (/Nothing was stored|already has/.test(text)) refused++
      }
      const [, stream, number] = (type === 'user/message' && /^soak (\S+ \S+) (\d+)$/m.exec(textOf(data.content))) || []
      if (!stream) continue
      arrivals.set(number, [...(arrivals.get(number) ?? []), data.id])
      if (Number(number) < latest.get(`${stream} ${session}`)) outOfOrder++
      latest.set(`${stream} ${session}`, Number(number))
    }
  }
  const arrived = new Set([...arrivals.values()].flat())
  const doubled = [...arrivals.values()].filter((copies) => copies.length > 1).length
  return {
    accepted: accepted.size,
    refused,
    arrived: arrived.size,
    lost: accepted.difference(arrived).size,
    doubled,
    outOfOrder,
  }
}

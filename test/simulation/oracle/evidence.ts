// What the oracle knows, sorted out of the history and the logs on disk. It never reads the store or calls the core.

const groupBy = (events, key) => Map.groupBy(events, (event) => event[key])

export function gather({ history, disk, archived, settings, reports }) {
  const byType = groupBy(history, 'type')
  const all = (type) => byType.get(type) ?? []
  const onDisk = new Set([...disk.values()].flat())
  const inputs = all('input').map((input) => ({ ...input, ...read(input), durable: onDisk.has(input) }))
  const steps = groupBy(inputs, 'step')
  for (const input of inputs) input.prompted = steps.get(input.step).some(({ from }) => from === 'person')
  const returns = groupBy(all('returned'), 'letter')
  const results = groupBy(all('result'), 'call')
  const byToken = groupBy(inputs, 'token')

  /** One for each target of each message that a model or the person tried to send. */
  const letters = all('letter').flatMap((letter) =>
    letter.targets.map((target) => {
      const [returned] = returns.get(letter.tick) ?? []
      const json = returned && !returned.failed ? JSON.parse(returned.text) : undefined
      const told = json?.answers?.find(({ sessionId }) => sessionId === target) ?? json
      const [result] = results.get(letter.call) ?? []
      const copies = (byToken.get(letter.token) ?? []).filter(({ session }) => session === target)
      const accepted = Boolean(told && (told.messageId || letter.byPerson))
      return {
        ...letter,
        target,
        name: `${letter.kind} ${letter.token} from ${letter.session} to ${target}`,
        id: told?.messageId ?? copies[0]?.id,
        returned,
        told,
        accepted,
        refused: Boolean(returned) && !accepted,
        /** The tool's result is in its sender's log. */
        receipted: Boolean(result && !result.failed && onDisk.has(result)),
        copies,
        arrivals: copies.filter(({ durable }) => durable),
      }
    }),
  )

  /** Whether the process lived to store what the person did, which a crash or an unloading during an outage prevents. */
  function wasStored({ process, tick, at }) {
    const end = [...all('exit'), ...all('unloaded')]
      .filter((event) => event.process === process && event.tick > tick)
      .reduce((first, event) => Math.min(first, event.at), Number.POSITIVE_INFINITY)
    // Writes are retried every half second.
    let writable = at
    for (const outage of all('outage')) if (outage.at <= writable) writable = Math.max(writable, outage.until + 501)
    return end > writable
  }

  /** Whether the person gave one of these commands between two ticks. */
  const commanded = (verbs, from, to) =>
    all('command').some(({ verb, tick, ended = to }) => verbs.includes(verb) && tick < to && ended >= from)

  return { history, all, onDisk, inputs, steps, letters, archived, settings, reports, wasStored, commanded }
}

/** What a message of ours says of itself. */
function read({ from, text }) {
  if (from !== 'huddle') return {}
  const [, second = ''] = text.split('\n')
  const [, no, answers] = /^\[(no )?answer to (\S+)\]$/.exec(second) ?? []
  if (answers) return { answers, failure: Boolean(no) }
  if (second === '[notice]' || text.startsWith('[notice from')) return { notice: true }
  return { token: /^m\d+\./m.exec(text)?.[0] }
}

// Guarantees 6 and 7: budgets and Stop. The oracle follows chains by itself, and judges only those that it is sure of.

/** Gives each letter its `chain` (when it began, as a tick) and its `hops`, and each command its `chain`. */
function traced({ history, steps, letters, commanded }) {
  const byTick = Map.groupBy(letters, ({ tick }) => tick)
  const byId = new Map(letters.map((letter) => [letter.id, letter]))
  const causes = new Map()
  const turns = new Map()
  const shellCalls = new Map()
  const completedCalls = new Set()

  function causeOf({ id, answers, notice, text, tick }) {
    // A notice that wakes does not say which chain it is on.
    if (notice) return /^\[notice from|" is held/.test(text) ? [] : [{}]
    const letter = byId.get(answers ?? id)
    if (letter?.mode === 'inject') return []
    const { chain, hops } = causes.get(letter) ?? {}
    return [{ chain, hops: answers || commanded(['resume', 'allow'], letter?.tick, tick) ? 0 : hops }]
  }

  for (const event of history) {
    const { type, session, tick } = event
    const turn = turns.get(session) ?? {}
    if (type === 'unloaded' || type === 'loaded') turns.clear()
    if (['unloaded', 'loaded', 'opened'].includes(type)) completedCalls.clear()
    if (type === 'command') event.chain = turn.chain
    if (type === 'turn-start') turn.worked = false
    if (type === 'call' && event.tool === 'bash') shellCalls.set(event.id, JSON.stringify(event.args))
    if (type === 'result' && !event.failed && shellCalls.has(event.call)) {
      const fingerprint = `${session} ${turn.chain?.tick} ${shellCalls.get(event.call)}`
      if (!turn.chain || !completedCalls.has(fingerprint)) Object.assign(turn, { worked: true, hasEverWorked: true })
      completedCalls.add(fingerprint)
    }
    if (type === 'step') {
      const inputs = steps.get(event.step) ?? []
      const taken = inputs[0]?.prompted ? [{ chain: event, hops: 0 }] : inputs.flatMap(causeOf)
      const isSure = event.hooked && taken.every(({ chain }) => chain === taken[0].chain)
      const hops = Math.min(...taken.map(({ hops }) => hops))
      // Work that followed a send counts for the next hop on the same chain.
      const worked = !turn.chain || (turn.hasEverWorked && turn.chain === taken[0]?.chain)
      if (taken.length > 0) turns.set(session, isSure ? { chain: taken[0].chain, hops, worked } : {})
    }
    const cause = event.byPerson
      ? { chain: event, hops: 0 }
      : { chain: turn.chain, hops: turn.worked ? 0 : turn.hops + 1 }
    for (const letter of byTick.get(tick) ?? []) causes.set(letter, cause)
  }
  return letters.map((letter) => ({ ...letter, ...causes.get(letter) }))
}

/** Each time that a waking message entered a log other than with the person's prompt. */
const wakesIn = (letters) =>
  letters.flatMap((letter) =>
    letter.mode === 'inject' ? [] : letter.copies.flatMap((copy) => (copy.prompted ? [] : [{ ...letter, copy }])),
  )

export function* noRunaway(evidence) {
  const { all, settings, commanded } = evidence
  if (all('runaway').length > 0) yield 'the conversations never stopped'
  const letters = traced(evidence)
  const wakes = wakesIn(letters).filter(({ chain, copy }) => chain && copy.durable)
  for (const { name, hops, tick, copy } of wakes) {
    if (hops > settings.maxIdleHops && !commanded(['resume'], tick, copy.tick)) yield `${name} is idle hop ${hops}`
  }
  const spawns = letters.filter(({ tool, accepted, chain }) => tool === 'conversation_spawn' && accepted && chain)
  for (const [spent, limit] of [
    [wakes, 'maxWakes'],
    [spawns, 'maxSpawns'],
  ]) {
    const unrenewed = spent.filter(
      ({ chain, copy, returned }) => !commanded(['resume'], chain.tick, (copy ?? returned).tick),
    )
    for (const [chain, { length }] of Map.groupBy(unrenewed, ({ chain }) => chain)) {
      if (length > settings[limit]) yield `the chain from tick ${chain.tick} spent ${length}, past ${limit}`
    }
  }
}

/** After /huddle stop, no waking message of the chain enters a log without a resume, even with a prompt. */
function* checkStoppedChains({ all, commanded }, letters) {
  for (const { verb, chain, tick, ended } of all('command')) {
    const reply = all('commanded').find((event) => event.tick === ended)
    // During an outage the command may not see the conversation's latest chain.
    const isOutage = all('outage').some((outage) => outage.tick < ended && outage.until + 501 >= reply?.at - 10_000)
    if (verb !== 'stop' || !chain || !reply || reply.failed || isOutage) continue
    for (const { name, copies } of letters.filter((letter) => letter.chain === chain && letter.mode !== 'inject')) {
      const isLate = (copy) =>
        copy.at > reply.at + 1000 &&
        !commanded(['resume'], tick, copy.tick) &&
        all('step').find(({ step }) => step === copy.step).hooked
      if (copies.some(isLate)) yield `${name} got past /huddle stop at tick ${tick}`
    }
  }
}

export function* stopMeansStop(evidence) {
  const { all, settings, commanded, wasStored } = evidence
  const stops = all('stop').filter((stop) => stop.byButton && wasStored(stop))
  const letters = traced(evidence)
  yield* checkStoppedChains(evidence, letters)
  for (const { name, chain, target, copy, tick, at } of wakesIn(letters)) {
    // Without the plugin, the host takes what is in its queue.
    if (!all('step').find(({ step }) => step === copy.step).hooked) continue
    const began = chain?.tick ?? tick
    const stop = stops.findLast((stop) => stop.session === target && began < stop.tick && stop.tick < copy.tick)
    if (stop && !commanded(['resume'], stop.tick, copy.tick)) yield `${name} got past the Stop at tick ${stop.tick}`
    const isStale = copy.at - at > settings.staleHours * 3_600_000 + 60_000
    if (isStale && !commanded(['resume', 'allow'], tick, copy.tick)) yield `${name} woke its target though stale`
  }
}

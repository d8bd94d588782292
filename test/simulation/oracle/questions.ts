// Guarantees 3, 4 and 5: questions, their answers and their waits.
import { askerStopped, isUndeliveredNotice } from './delivery.ts'

const questionsIn = ({ letters }) => letters.filter(({ kind, id }) => kind !== 'message' && id)

/** Each time that its asker was told how a question ended: { failure, text, tick }. */
function outcomesOf({ inputs }, { id, session, told, receipted, returned }) {
  const late = inputs.filter((input) => input.answers === id && input.session === session && input.durable)
  const isFinal = receipted && ['idle', 'error'].includes(told?.status)
  return [...(isFinal ? [{ failure: told.status === 'error', text: told.reply, tick: returned.tick }] : []), ...late]
}

/** The span in which the asker was certainly waiting. The result rounds it to a tenth of a second. */
function waitOf({ at, told }, { all }) {
  const delayed = all('outage').some((outage) => outage.at <= at && at <= outage.until + 501)
  return { from: at, to: delayed ? at : at + (told?.waitedSeconds ?? 0) * 1000 - 100 }
}

export function* answersBelong(evidence) {
  const { history, letters, onDisk } = evidence
  const turns = Map.groupBy(history, ({ turn }) => turn)
  for (const question of questionsIn(evidence)) {
    const { name, arrivals, session } = question
    const outcomes = outcomesOf(evidence, question)
    const [asked] = arrivals
    if (!asked) {
      if (outcomes.some(({ failure }) => !failure)) yield `${name} was answered, but never read`
      continue
    }
    const turn = turns.get(asked.turn)
    const company = letters.filter((other) => other !== question && other.arrivals[0]?.turn === asked.turn)
    if (turn.find(({ type }) => type === 'step').step !== asked.step || company.some(({ kind }) => kind !== 'message'))
      yield `${name} had no turn of its own`
    for (const {
      token,
      mode,
      session: sender,
      arrivals: [{ at, prompted }],
    } of company) {
      const cutIn = mode === 'auto' && sender !== session && !prompted && at < waitOf(question, evidence).to
      if (cutIn) yield `${token} joined the turn of ${name} while its asker waited`
    }

    const end = turn.find(({ type }) => type === 'turn-end')
    const outputs = turn.filter(({ type }) => type === 'output')
    // A text that would have ended the turn, had nobody else cut in, is an answer too.
    const cutsIn = (input) => input.type === 'input' && !input.text.startsWith(`[message from ${session} (`)
    const isComplete = (output) =>
      (output === outputs.at(-1) && end?.ending.kind === 'completed') ||
      (output.closing && turn.some((event) => event.tick > output.tick && cutsIn(event)))
    const finals = outputs.filter(isComplete)
    for (const { failure, text } of outcomes) {
      if (!failure && !finals.some((final) => text.includes(final.text))) yield `${name} got a wrong answer: ${text}`
      const completed = end?.ending.kind === 'completed' && onDisk.has(end)
      if (failure && completed && !evidence.archived.has(question.target))
        yield `${name} was answered, but its asker heard: ${text}`
    }
  }
}

/** Its target waited past the limit for an approval while answering, with nothing else amiss, and no word came. */
function approvalWentUntold(
  { all, inputs, archived, settings, reports },
  { id, session, target, told, arrivals: [asked] },
) {
  const isLong = (begun) => {
    const overdueAt = begun.at + settings.approvalSeconds * 1000 + 1000
    const ended = all('approval').find((event) => event.turn === begun.turn && event.tick > begun.tick)
    const troubles = ['outage', 'exit', 'unloaded', 'deleted'].flatMap(all)
    if (!(ended?.at > overdueAt)) return false
    // The answer withdraws an unread notice, so only an asker that could be woken at once must have read it.
    const lastEdge = [...all('turn-start'), ...all('turn-end')]
      .filter((event) => event.session === session && event.tick < ended.tick)
      .sort((a, b) => a.tick - b.tick)
      .at(-1)
    const isIdle = lastEdge?.type === 'turn-end' && lastEdge.at < overdueAt
    const mayBeHeld =
      [...all('stop'), ...all('command').filter(({ verb }) => verb === 'stop')].some(({ tick }) => tick < ended.tick) ||
      reports.some((text) => text.includes('held'))
    return isIdle && !mayBeHeld && !troubles.some(({ at, until = at }) => at < ended.at && until > asked.at - 1000)
  }
  const waited = all('approval').some((event) => event.turn === asked?.turn && event.waiting && isLong(event))
  const heard =
    told?.waitingOn === 'approval' ||
    inputs.some((input) => input.session === session && input.text.includes(`cannot answer ${id}`)) ||
    all('deleted').some(({ text }) => text.includes(`cannot answer ${id}`))
  return waited && told && !heard && !archived.has(target)
}

/** Whether the process that logged a message lived to store that. */
function wasMarked({ all, wasStored }, { session, tick, at }) {
  const { process } = all('opened').findLast((opened) => opened.session === session && opened.tick < tick)
  return wasStored({ process, tick, at })
}

/** Whether the host refused the asker three turns, after which an outcome no longer wakes it. */
const wasRefusedThrice = ({ all }, { session, tick }) =>
  all('turn-end').filter((end) => end.session === session && end.tick > tick && /refused/.test(end.ending.cause))
    .length >= 3

export function* askersHearBack(evidence) {
  const { all, archived, inputs } = evidence
  const [{ tick: awake }] = all('awake')
  for (const question of questionsIn(evidence)) {
    const { name, id, session, accepted, arrivals } = question
    const outcomes = outcomesOf(evidence, question)
    if (outcomes.length > 1) yield `the asker of ${name} heard back ${outcomes.length} times`
    if (outcomes[0]?.tick > awake && !wasRefusedThrice(evidence, question))
      yield `the outcome of ${name} woke nobody, and waited for a prompt`
    const excused =
      archived.has(session) ||
      all('deleted').some(({ text }) => text.includes(`answer to ${id}]`) || text.includes(`(${id})`)) ||
      inputs.some((input) => input.session === session && input.durable && isUndeliveredNotice(input, `(${id})`)) ||
      (askerStopped(evidence, question) && !arrivals.some((arrival) => wasMarked(evidence, arrival)))
    if (outcomes.length === 0 && (accepted || arrivals.length > 0) && !excused)
      yield `the asker of ${name} never heard back`
    if (!excused && approvalWentUntold(evidence, question)) yield `the asker of ${name} never heard of a long approval`
  }
}

export function* noDeadlock(evidence) {
  const waits = questionsIn(evidence)
    .filter(({ told }) => told?.status === 'running')
    .map((question) => ({ ...question, ...waitOf(question, evidence) }))
  for (const last of waits) {
    const meanwhile = waits.filter(({ from, to }) => from <= last.from && last.from < Math.min(to, last.to))
    const reached = new Set([last.target])
    for (const id of reached) for (const { session, target } of meanwhile) if (session === id) reached.add(target)
    if (reached.has(last.session)) yield `${last.name} closed a ring of waits`
  }
}

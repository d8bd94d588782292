// Guarantees 1, 2, 8, 9 and 10: what may, and what must, be in a log.
import { SANDBOXES } from '../../../src/ports/log.ts'

export function* hostDataIsSafe({ history, inputs }) {
  const writers = new Map()
  for (const { type, session, process } of history) {
    if (type === 'exit') for (const [id, writer] of writers) if (writer === process) writers.delete(id)
    if (type !== 'opened') continue
    if (writers.has(session)) yield `${session} is open in both ${writers.get(session)} and ${process}`
    writers.set(session, process)
  }
  const ids = new Set()
  for (const { id, session } of inputs.filter(({ durable }) => durable)) {
    if (ids.has(id)) yield `${id} is twice in the log of ${session}`
    ids.add(id)
  }
}

/** Its asker was stopped while it waited, which withdraws a question that is still queued. */
export const askerStopped = ({ all }, { kind, session, tick, returned }) =>
  kind === 'question' &&
  all('stop').some((stop) => stop.session === session && stop.tick > tick && stop.tick < (returned?.tick ?? 1 / 0))

/** A notice lists its first 20 messages and counts the rest. */
export const isUndeliveredNotice = ({ notice, text }, label) =>
  notice && /(was|were) not delivered/.test(text) && (text.includes(label) || /\nand \d+ more$/.test(text))

export function* deliveredOnce(evidence) {
  const { all, letters, inputs, archived, onDisk, wasStored } = evidence
  const [{ tick: awake }] = all('awake')
  const logged = inputs.filter(({ durable }) => durable)
  const results = all('result').filter((result) => onDisk.has(result))
  for (const letter of letters) {
    const { name, token, session, target, arrivals } = letter
    // What is sent to an asker may go with the answer instead.
    const carriers = [...logged.filter(({ answers }) => answers), ...results]
    const carried = carriers.filter((event) => event.session === target && event.text.includes(token))
    const count = arrivals.length + carried.length
    if (count > 1) yield `${name} arrived ${count} times`
    if (letter.refused && count > 0) yield `${name} was refused, yet arrived`
    if (letter.mode !== 'inject' && arrivals[0]?.tick > awake) yield `${name} woke nobody, and waited for a prompt`
    if (count > 0 || !letter.receipted || !letter.accepted || archived.has(session)) continue
    // What becomes of a question is the fourth guarantee's.
    if (letter.kind !== 'message' || letter.told.state === 'undeliverable') continue
    const isWord = (input) => input.session === session && isUndeliveredNotice(input, `"${token}`)
    const wentWithLostAnswer = letter.told.note?.includes('goes with that') && archived.has(target)
    const withDeleted = all('deleted').some(({ id, text }) => id !== letter.id && text.includes(token))
    if (!logged.some(isWord) && !withDeleted && !wentWithLostAnswer) yield `${name} was dropped silently`
  }
  for (const deletion of all('deleted').filter(wasStored)) {
    if (inputs.some(({ id, tick }) => id === deletion.id && tick > deletion.tick))
      yield `${deletion.id} was deleted, yet arrived`
  }
  yield* inOrder(evidence)
}

function* inOrder({ letters, commanded }) {
  // One that was held comes in with a prompt or after a release, and may have been overtaken. So may one that the person moved.
  const mayHaveBeenHeld = ({ tick, arrivals: [arrival] }) =>
    arrival.prompted || arrival.text.endsWith('(edited)') || commanded(['resume', 'allow'], tick, arrival.tick)
  const arrived = letters.filter((letter) => letter.arrivals.length > 0 && !mayHaveBeenHeld(letter))
  for (const stream of Map.groupBy(arrived, ({ session, target, mode }) => `${session} ${target} ${mode}`).values()) {
    for (const [at, later] of stream.entries()) {
      const overtaken = stream
        .slice(0, at)
        .find(({ returned, arrivals }) => returned?.tick < later.tick && arrivals[0].tick > later.arrivals[0].tick)
      if (overtaken) yield `${later.name} overtook ${overtaken.token}`
    }
  }
}

export function* quietIsFree({ all, steps, letters }) {
  const quiet = new Set(letters.flatMap(({ mode, token }) => (mode === 'inject' ? [token] : [])))
  const isQuiet = ({ token, text, notice }) => quiet.has(token) || (notice && /^\[notice from|" is held/.test(text))
  for (const { session, step, afterTools } of all('step')) {
    if (!afterTools && (steps.get(step) ?? []).every(isQuiet)) yield `${session} made a request for quiet mail alone`
  }
}

export function* peerIsNotUser({ all, letters, inputs }) {
  for (const { id, text } of inputs) if (/\n\[message from/.test(text)) yield `${id} holds a forged header`
  const rank = (mode) => SANDBOXES.indexOf(mode)
  for (const { name, session, target, sandbox, byPerson, copies } of letters) {
    for (const { text, tick } of copies) {
      if (!text.startsWith(`[message from ${session} (`)) yield `${name} does not name its sender`
      // A crash can undo a change of permissions, so only the stand-in's own note of the moment will do.
      const { mode } = all('step').findLast((step) => step.session === target && step.tick < tick)
      if (byPerson || rank(mode) <= rank(sandbox)) continue
      const allowed = all('command').some(
        (given) =>
          given.verb === 'allow' && given.session === target && given.argument === session && given.tick < tick,
      )
      const widerWroteFirst = letters.some(
        (back) => back.session === target && back.target === session && back.copies[0]?.tick < tick,
      )
      if (!allowed && !widerWroteFirst) yield `${name} crossed from ${sandbox} to ${mode} without consent`
    }
  }
}

const EXPECTED_REPORTS = /Messages between conversations are being held|huddle store|shutting down|another dsh process/i

export function* faultsStayOurs({ all, reports }) {
  for (const { text } of all('escaped')) yield `an error reached the host: ${text}`
  for (const { session, ms } of all('delayed')) yield `a step of ${session} was kept waiting for ${ms} ms`
  for (const text of reports) if (!EXPECTED_REPORTS.test(text)) yield `the core reported: ${text}`
}

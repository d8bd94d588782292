// The scene shown without an API key. The models' lines are scripted; the host and the tools are real.
import { textOf } from '../test/rig/index.ts'

const PROMPT = 'We release today. Bring in frontend, backend and tests, ask them all where they stand, and report.'
const QUESTION = 'Is your part ready for the release? Answer in one sentence.'

export const ANSWERS = {
  frontend: 'Ready: the new checkout page is merged.',
  backend: 'Ready, once the orders migration has run.',
  tests: 'Not yet: one refund test still fails.',
}

export const SCRIPTED_NOTICE =
  'The model in this demo is scripted, so it cannot answer that. Commands are real: try `/huddle` or `/huddle list`. ' +
  'For a real model, set DEEPSEEK_API_KEY and run `npm start` again.'

/** Plays the scene on `rig.host`, and returns the lead's id and its report. Later prompts get `SCRIPTED_NOTICE`. */
export async function playScene({ host, model, work }) {
  const lead = await host.createSession(work, 'Release lead')
  const titleOf = async (id) => (await host.list()).find((row) => row.sessionId === id)?.title

  async function report(answers) {
    const lines = answers.map(async ({ sessionId, handle, status, reply }) => {
      if (status !== 'idle') throw new Error(`${handle} did not answer: ${JSON.stringify(answers)}`)
      return `- **${await titleOf(sessionId)}** (${handle}): ${reply}`
    })
    return ['Here is where the release stands:', '', ...(await Promise.all(lines))].join('\n')
  }

  const leadSteps = [
    () => ({
      text: 'I will bring in three colleagues.',
      calls: Object.keys(ANSWERS).map((name) => ({ name: 'conversation_spawn', args: { name } })),
    }),
    () => ({
      text: 'Now I will ask all three at once.',
      calls: [{ name: 'nest_ask_session', args: { session: '*', message: QUESTION } }],
    }),
    ({ toolResults }) => report(JSON.parse(toolResults[0]).answers),
  ]

  model.use(() => SCRIPTED_NOTICE)
  const endScene = model.use(async (request) => {
    if (request.sessionId === lead) return leadSteps.shift()?.(request)
    if (request.userTexts.some((text) => text.includes(QUESTION))) return ANSWERS[await titleOf(request.sessionId)]
  })
  const { text, reason, events } = await host.prompt(lead, PROMPT).finally(endScene)

  const results = events.flatMap(({ type, data }) => (type === 'tool/result' ? data.message.content : []))
  const refusal = results.find(({ isError }) => isError)
  if (refusal) throw new Error(`A tool failed during the scene: ${textOf(refusal.content)}`)
  if (reason.kind !== 'completed') throw new Error(`The scene did not finish: ${JSON.stringify(reason)}`)
  return { lead, report: text }
}
